// Buttons and keys. Both run the same commands.

import { clamp, clockTime, icon, setChildren } from "../dom.js";
import { lengthOf, spansOf } from "./timeline.js";

const KEYS = {
  " ": "toggle", k: "toggle", j: "back", l: "forward", ArrowLeft: "nudgeBack", ArrowRight: "nudgeForward",
  p: "previous", n: "next", "<": "slower", ">": "faster", h: "highlights", e: "otherForm", m: "mute", c: "captions",
  f: "fullscreen",
};

export function mountControls(page, player, words) {
  const root = page.querySelector(".player");
  const [audio, speed] = [root.querySelector("audio"), root.querySelector(".speed")];
  const button = (command) => root.querySelector(`.control[data-command="${command}"]`);
  const form = (command) => root.querySelector(`.forms [data-command="${command}"]`);

  function changeSpeed(steps) {
    speed.selectedIndex = clamp(speed.selectedIndex + steps, 0, speed.length - 1);
    player.clock.setRate(Number(speed.value));
  }

  const commands = {
    toggle: () => player.toggle(),
    restart: () => player.seek(spansOf(player.replay, player.view)[0][0]),
    replay() {
      player.setView("god");
      player.seek(0);
      player.play();
    },
    episode: () => player.setView("episode"),
    full: () => player.inEpisode && player.setView("god"),
    otherForm: () => player.guessing || player.setView(player.inEpisode ? "god" : "episode"),
    back: () => player.skip(-10),
    forward: () => player.skip(10),
    nudgeBack: () => player.skip(-5),
    nudgeForward: () => player.skip(5),
    previous: () => player.stepHighlight(-1),
    next: () => player.stepHighlight(1),
    slower: () => changeSpeed(-1),
    faster: () => changeSpeed(1),
    view: () => player.setView(player.guessing ? "god" : "guess"),
    highlights() {
      if (player.guessing) return;
      player.setView(player.view === "highlights" ? "god" : "highlights");
      if (player.view === "highlights") player.play();
    },
    mute: () => (audio.muted = !audio.muted),
    captions: () => (button("captions").ariaPressed = !root.classList.toggle("uncaptioned")),
    fullscreen() {
      if (document.fullscreenElement) document.exitFullscreen();
      else if (document.fullscreenEnabled) root.requestFullscreen();
    },
  };

  page.addEventListener("click", ({ target }) => commands[target.closest("[data-command]")?.dataset.command]?.());
  // By its path, because a click on a seat redraws the seat, and its target has left the page.
  const onScenery = (command) => (event) => event.composedPath().some((node) => node.matches?.("button")) || command();
  root.querySelector(".scene").onclick = onScenery(commands.toggle);
  root.querySelector(".scene").ondblclick = onScenery(commands.fullscreen);
  const volume = root.querySelector(".volume");
  volume.oninput = () => Object.assign(audio, { volume: volume.valueAsNumber, muted: false });
  audio.onvolumechange = () => {
    button("mute").ariaPressed = audio.muted;
    setChildren(button("mute"), icon(audio.muted || !audio.volume ? "muted" : "sound"));
  };
  speed.onchange = () => changeSpeed(0);
  changeSpeed(0); // A browser may restore the choice after a reload.
  button("fullscreen").hidden = !document.fullscreenEnabled;

  document.addEventListener("keydown", (event) => {
    if (belongsToThePage(event)) return;
    const command = commands[KEYS[event.key] ?? KEYS[event.key.toLowerCase()]];
    if (command) command();
    else if (/^\d$/.test(event.key)) player.seek((player.replay.duration * event.key) / 10);
    else return;
    event.preventDefault();
  });

  player.on("state", () => {
    const { playing } = player.clock;
    button("toggle").ariaLabel = playing ? words.pause : words.play;
    setChildren(button("toggle"), icon(playing ? "pause" : "play"));
    root.classList.toggle("playing", playing);
    if (playing) root.classList.add("started");
  });
  player.clock.addEventListener("refused", () => root.classList.remove("started"));
  player.on("state time", () => root.classList.toggle("finished", player.finished));
  player.on("view", () => {
    button("highlights")?.setAttribute("aria-pressed", player.view === "highlights");
    form("episode").ariaPressed = player.inEpisode;
    form("full").ariaPressed = !player.inEpisode;
    page.querySelector('[role="switch"][data-command="view"]')?.setAttribute("aria-checked", !player.guessing);
  });
  player.on("load", () => {
    root.querySelector(".time-all").textContent = ` / ${clockTime(player.replay.duration)}`;
    root.classList.toggle("silent", !player.replay.sound.url);
    button("highlights")?.querySelector("small")
      .replaceChildren(clockTime(lengthOf(spansOf(player.full, "highlights"))));
    form("episode").querySelector("small").textContent = clockTime(player.full.episode.duration);
    form("full").querySelector("small").textContent = clockTime(player.full.duration);
  });
  const now = root.querySelector(".time-now");
  player.on("time", () => (now.textContent = clockTime(player.clock.time)));
}

/** Typing, the browser's shortcuts, and keys that work a focused control. */
function belongsToThePage({ target, key, ctrlKey, metaKey, altKey, defaultPrevented }) {
  const typing = target.matches("input:not([type=range]), textarea");
  const adjusting = key.startsWith("Arrow") && target.matches(".volume, select");
  const pressing = key === " " && target.matches("button, summary, select");
  return defaultPrevented || ctrlKey || metaKey || altKey || typing || adjusting || pressing;
}
