// Where to begin: after a reload where this tab was, or else at the link's time or event, or else
// where the visitor stopped, or else with the episode.

import { clockTime, fill, withStorage } from "../dom.js";
import { nextPlayed, parseTime, spansOf } from "./timeline.js";

const TOAST_MS = 8000;

const parameter = (name) => new URLSearchParams(location.search).get(name);
const linkedEvent = () => /^#event-(\d+)$/.exec(location.hash)?.[1];
const isLinked = () => parseTime(parameter("t")) !== null || Boolean(linkedEvent());
const keyOf = (root) => `wolfcast:place:${root.dataset.match}`;

/** A silent episode does not go before a replay that has a voice. */
export const episodeLeads = ({ episode, sound }) => Boolean(episode.sound.url || !sound.url);

/** `served` is the view that the page came in. `leading` is whether it may open on the episode unasked. */
export function openingView(root, replay, served, leading) {
  const asked = parameter("view");
  // An event is a place in the full replay.
  if (asked === "highlights" || (asked === "episode" && !linkedEvent())) return asked;
  if (asked || isLinked() || served !== "god" || !leading) return served;
  return (storedPlace(root)?.inEpisode ?? episodeLeads(replay)) ? "episode" : served;
}

export function mountResume(root, player, words) {
  const key = keyOf(root);
  const cuesOf = (event) => player.replay.cues.filter(({ seq }) => seq === event);
  const place = storedPlace(root);
  const resumed = place?.inEpisode === player.inEpisode && cuesOf(place.seq)[place.sentence]?.start;
  const time = parseTime(parameter("t"));
  // A time may be just before its highlight, or in a night that is skipped. The view is kept.
  const seek = (wanted) => player.seek(nextPlayed(spansOf(player.replay, player.view), wanted) ?? wanted);
  if (resumed) {
    seek(resumed);
    const toast = root.querySelector(".toast");
    toast.firstElementChild.textContent = fill(words.resumed, { time: clockTime(resumed) });
    toast.hidden = false;
    const hide = () => (toast.hidden = true);
    player.addEventListener("seek", hide);
    player.addEventListener("view", hide);
    setTimeout(hide, TOAST_MS);
  } else if (time !== null) seek(time);
  else if (linkedEvent()) player.seekEvent(Number(linkedEvent()));

  // Whoever follows a link to an event came to see it, not the play button that would cover it.
  root.classList.toggle("started", Boolean(linkedEvent()));
  player.addEventListener("seek", () => root.classList.add("started"));
  addEventListener("hashchange", () => linkedEvent() && player.seekEvent(Number(linkedEvent())));

  // A sentence of an event, not a time: the audio may arrive between two visits.
  const here = () => JSON.stringify([player.seq, cuesOf(player.seq).indexOf(player.cue), player.inEpisode]);
  player.on("cue", () => withStorage((storage) => storage.setItem(key, here()), "sessionStorage"));
  player.addEventListener("cue", () =>
    withStorage((storage) => (player.over || !player.seq ? storage.removeItem(key) : storage.setItem(key, here()))));
}

function storedPlace(root) {
  const read = (area) =>
    withStorage((storage) => {
      const [seq, sentence, inEpisode = false] = JSON.parse(storage.getItem(keyOf(root)));
      return { seq, sentence, inEpisode };
    }, area);
  const returned = ["reload", "back_forward"].includes(performance.getEntriesByType("navigation")[0]?.type);
  return (returned && read("sessionStorage")) || (isLinked() || parameter("view") === "highlights" ? null : read("localStorage"));
}

/** Make an address open on the player's view. A bare one may open on the episode, or for guessing. */
export function addView(url, { view, full }) {
  const wary = document.querySelector(".spoiler-choice[data-chosen]");
  const bare = view === "god" && !wary && (url.searchParams.has("t") || !episodeLeads(full));
  if (bare) url.searchParams.delete("view");
  else url.searchParams.set("view", view === "god" ? "full" : view);
  return url;
}
