// Where to begin: after a reload where this tab was, or else at the link's time or event, or else
// where the visitor stopped.

import { clockTime, fill, withStorage } from "../dom.js";
import { nextPlayed, parseTime, spansOf, startOf } from "./timeline.js";

const TOAST_MS = 8000;

export function mountResume(root, player, words) {
  const key = `wolfcast:place:${root.dataset.match}`;
  const returned = ["reload", "back_forward"].includes(performance.getEntriesByType("navigation")[0]?.type);
  const [here, stopped] = ["sessionStorage", "localStorage"].map((area) =>
    withStorage((storage) => JSON.parse(storage.getItem(key)), area));
  const timeOf = (place) => place && player.replay.cues.filter(({ seq }) => seq === place[0])[place[1]]?.start;

  const linked = linkedTime(player);
  const resumed = (returned && timeOf(here)) || (linked === null && player.view !== "highlights" && timeOf(stopped));
  if (resumed) {
    player.seek(nextPlayed(spansOf(player.replay, player.view), resumed) ?? resumed);
    const toast = root.querySelector(".toast");
    toast.firstElementChild.textContent = fill(words.resumed, { time: clockTime(resumed) });
    toast.hidden = false;
    const hide = () => (toast.hidden = true);
    player.addEventListener("seek", hide);
    setTimeout(hide, TOAST_MS);
  } else if (linked !== null) player.seek(linked);

  // Whoever follows a link to an event came to see it, not the play button that would cover it.
  root.classList.toggle("started", eventTime(player.replay) !== null);
  player.addEventListener("seek", () => root.classList.add("started"));
  addEventListener("hashchange", () => {
    const time = eventTime(player.replay);
    if (time !== null) player.seek(time);
  });

  // A sentence of an event, not a time: the audio may arrive between two visits.
  const place = () => JSON.stringify([player.seq, player.replay.cues.filter(({ seq }) => seq === player.seq).indexOf(player.cue)]);
  player.on("cue", () => withStorage((storage) => storage.setItem(key, place()), "sessionStorage"));
  player.addEventListener("cue", () =>
    withStorage((storage) => (player.over || !player.seq ? storage.removeItem(key) : storage.setItem(key, place()))));
}

function linkedTime({ replay, view }) {
  const time = parseTime(new URLSearchParams(location.search).get("t"));
  if (time === null) return eventTime(replay);
  // A shared time is rounded down, perhaps to just before its highlight. The link keeps its view.
  return nextPlayed(spansOf(replay, view), time) ?? time;
}

function eventTime(replay) {
  const event = /^#event-(\d+)$/.exec(location.hash);
  return event && startOf(replay, Number(event[1]));
}
