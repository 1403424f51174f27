// Where to begin: at the link's time or event, or else where the visitor stopped.

import { clockTime, fill, withStorage } from "../dom.js";
import { nextPlayed, parseTime, spansOf, startOf } from "./timeline.js";

const TOAST_MS = 8000;

export function mountResume(root, player, words) {
  const key = `wolfcast:place:${root.dataset.match}`;
  const linked = linkedTime(player);
  const stopped = player.view === "highlights" ? null : storedTime(key, player.replay);
  if (linked !== null) player.seek(linked);
  else if (stopped) {
    player.seek(stopped);
    const toast = root.querySelector(".toast");
    toast.firstElementChild.textContent = fill(words.resumed, { time: clockTime(stopped) });
    toast.hidden = false;
    const hide = () => (toast.hidden = true);
    player.addEventListener("seek", hide);
    setTimeout(hide, TOAST_MS);
  }

  // Whoever follows a link to an event came to see it, not the play button that would cover it.
  root.classList.toggle("started", eventTime(player.replay) !== null);
  player.addEventListener("seek", () => root.classList.add("started"));
  addEventListener("hashchange", () => {
    const time = eventTime(player.replay);
    if (time !== null) player.seek(time);
  });

  // A sentence of an event, not a time: the audio may arrive between two visits.
  player.addEventListener("cue", () => {
    const sentence = player.replay.cues.filter(({ seq }) => seq === player.seq).indexOf(player.cue);
    withStorage((storage) => {
      if (player.over || !player.seq) storage.removeItem(key);
      else storage.setItem(key, JSON.stringify([player.seq, sentence]));
    });
  });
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

function storedTime(key, replay) {
  return withStorage((storage) => {
    const [seq, sentence] = JSON.parse(storage.getItem(key)) ?? [];
    return replay.cues.filter((cue) => cue.seq === seq)[sentence]?.start;
  });
}
