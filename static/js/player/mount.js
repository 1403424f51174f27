// Bring templates/site/match/player.html to life. The match page and the embed share this.

import { dotted, fill, icon, setChildren } from "../dom.js";
import { Lecterns } from "../stage/lecterns.js";
import { Stage } from "../stage/stage.js";
import { mountControls } from "./controls.js";
import { Player } from "./player.js";
import { mountProgress } from "./progress.js";
import { mountResume, openingView } from "./resume.js";
import { mountSession } from "./session.js";

const POLL_MS = 4000;
// Each try for lost audio waits twice as long as the last.
const [FIRST_RETRY_MS, SLOWEST_RETRY_MS] = [1000, 30000];

export const words = JSON.parse(document.getElementById("words").textContent);

/**
 * `page` holds the player and carries `data-view`. Resolves to the player, or to null if the
 * replay cannot be had. `choice(player)` adds to what the stage draws, such as `chosen` seats.
 */
export async function mountPlayer(page, choice = () => ({})) {
  const root = page.querySelector(".player");
  const notify = (name) => {
    for (const notice of root.querySelectorAll("[data-notice]")) notice.hidden = notice.dataset.notice !== name;
  };
  const replay = await fetchReplay(root.dataset.replay);
  if (!replay) {
    notify("failed");
    return null;
  }

  const audio = root.querySelector("audio");
  const player = new Player(audio, replay, openingView(root, replay, page.dataset.view, page.matches(".watch")));
  const title = () => (player.guessing ? words.guessTitle : player.replay.title);
  player.on("view", () => {
    page.dataset.view = player.view;
    document.title = `${title()} · Wolfcast`;
  });
  player.on("load", () => {
    const { state } = player.replay.sound;
    notify(state === "none" && player.inEpisode && player.full.sound.url ? "unvoiced" : state);
  });
  mendAudio(root.dataset.replay, player, notify);

  mountStage(root, player, title, choice);
  mountFlag(root.querySelector(".mistake-flag"), player);
  mountProgress(root.querySelector(".progress"), player, words);
  mountControls(page, player, words);
  mountSession(player, title, root.dataset.artwork);
  mountResume(root, player, words);
  awaitAudio(root.dataset.replay, player);
  root.classList.add("ready");
  if (player.view === "highlights") player.play();
  return player;
}

function mountStage(root, player, title, choice) {
  const { players, events } = player.replay;
  const stage = new (player.replay.kind === "debate" ? Lecterns : Stage)(root.querySelector(".stage"), players, words);
  const roles = Object.fromEntries(players.map(({ seat, role }) => [seat, role]));
  player.on("cue view choice", () =>
    stage.draw({
      events: player.events,
      roles: player.guessing && !player.over ? {} : roles,
      when: events[player.seq - 1],
      phase: player.cue?.phase,
      line: player.cue ? { ...player.cue, aside: player.cue.thought && words.inPrivate } : { text: title(), untold: true },
      note: noteOf(player),
      ...choice(player),
    }));

  // A screen reader is told each sentence, unless the audio is saying it already.
  const announcer = root.querySelector(".announcer");
  player.addEventListener("cue", () => {
    const heard = player.clock.voiced && player.clock.playing && !root.querySelector("audio").muted;
    announcer.textContent = heard ? "" : (player.cue?.text ?? "");
  });
}

const mistakeIcon = ({ standing }) => (standing === "bluff" ? "mask" : "warning");

/** Names a mistake even while a vote or a highlight takes up the table. */
function mountFlag(flag, player) {
  player.on("cue view", () => {
    const [first, ...more] = player.mistakes;
    flag.hidden = !first;
    if (!first) return;
    flag.dataset.standing = first.standing;
    setChildren(flag, icon(mistakeIcon(first)), dotted(fill(words.flag, player.replay.players[first.seat - 1]), first.label), more.length && ` +${more.length}`);
  });
}

/** What lies on the table while nothing happens on it: the highlight, a mistake, or the speaker's thought. */
function noteOf(player) {
  const { highlight, guessing, cue } = player;
  if (player.inEpisode) return cue?.thought ? saidAloud(cue, player.replay) : null;
  if (highlight) return { icon: highlight.icon, title: highlight.label, text: highlight.caption };
  const [mistake] = player.mistakes;
  if (mistake) return { icon: mistakeIcon(mistake), title: mistake.label, text: mistake.sentence };
  const event = !guessing && cue && player.events.at(-1);
  if (!event?.reasoning || event.seq !== cue.seq) return null;
  return { icon: "eye", title: fill(words.thinks, player.replay.players[event.seat - 1]), text: event.reasoning, thought: true };
}

/** A thought is heard against what the same player says in that turn: the last words before it, or else the next. */
function saidAloud(thought, { cues, space }) {
  const said = cues.filter((cue) => cue.section === thought.section && cue.seat === thought.seat && !cue.thought);
  const { seq } = said.findLast(({ start }) => start < thought.start) ?? said[0] ?? {};
  const text = said.filter((cue) => cue.seq === seq).map((cue) => cue.text).join(space);
  return text ? { icon: "sound", title: words.saidAloud, text } : null;
}

const soundsOf = ({ sound, episode }) => [sound, episode.sound];
const soundsDiffer = (one, other) => JSON.stringify(soundsOf(one)) !== JSON.stringify(soundsOf(other));

async function fetchReplay(url) {
  try {
    const response = await fetch(url);
    return response.ok ? await response.json() : null;
  } catch {
    return null;
  }
}

function mendAudio(url, player, notify) {
  let [wait, timer] = [FIRST_RETRY_MS, null];
  player.clock.addEventListener("broken", async () => {
    notify("broken");
    clearTimeout(timer);
    timer = setTimeout(() => player.clock.retry(), wait);
    wait = Math.min(2 * wait, SLOWEST_RETRY_MS);
    // The match may have been given new audio since the page was opened.
    const fresh = await fetchReplay(url);
    if (fresh && soundsDiffer(fresh, player.full)) player.load(fresh);
  });
  player.clock.addEventListener("mended", () => notify(null));
  addEventListener("online", () => player.clock.retry());
}

async function awaitAudio(url, player) {
  while (soundsOf(player.full).some(({ state }) => state === "coming")) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    const replay = document.hidden ? null : await fetchReplay(url);
    if (replay && soundsDiffer(replay, player.full)) player.load(replay);
  }
}
