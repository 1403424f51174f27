// The progress bar: its scenes, the curve, highlight markers, mistakes and previews.

import { clamp, clockTime, fill, html, icon, setChildren } from "../dom.js";
import { cueAt, startOf } from "./timeline.js";

const MARKER_WIDTH = 28;
const RAMP = 0.015;

export function mountProgress(root, player, words) {
  const [track, seek, markers, preview] = [".track", ".seek", ".markers", ".preview"].map((selector) =>
    root.querySelector(selector));
  const share = (time) => time / player.replay.duration;
  const chapterAt = (time) => player.replay.chapters.findLast(({ start }) => start <= time);

  function showPreview(time, x, highlight) {
    const { replay, guessing } = player;
    const cue = !guessing && !highlight && cueAt(replay.cues, time);
    const speaker = replay.players[cue?.seat - 1];
    const level = replay.curve.findLast(([at], index) => at <= time || !index);
    setChildren(preview,
      highlight && html("strong", {}, icon(highlight.icon), highlight.label),
      highlight?.caption && html("p", {}, highlight.caption),
      cue && html("p", {}, speaker && html("b", {}, `${speaker.name} `), cue.text),
      html("small", {}, clockTime(time), !guessing && ` · ${chapterAt(time)?.title ?? ""}`),
      !guessing && level && html("small", {}, fill(words.knowledge, { percent: Math.round(100 * level[1]) })));
    preview.hidden = false;
    preview.style.left = `${clamp(x - preview.offsetWidth / 2, 0, root.clientWidth - preview.offsetWidth)}px`;
  }

  const hidePreview = () => (preview.hidden = true);

  function marker(highlight) {
    const label = [`${clockTime(highlight.start)} ${highlight.label}`, highlight.caption].filter(Boolean).join(": ");
    const button = html("button", { class: "marker", "data-seq": highlight.seq, "aria-label": label },
      icon(highlight.icon));
    button.onclick = () => {
      player.seek(highlight.start);
      hidePreview();
    };
    button.onpointerenter = button.onfocus = () =>
      showPreview(highlight.start, button.offsetLeft + MARKER_WIDTH / 2, highlight);
    button.onpointerleave = button.onblur = hidePreview;
    return button;
  }

  function placeMarkers() {
    const width = root.clientWidth;
    const wanted = player.replay.highlights.map(({ start }) => share(start) * width);
    const notches = track.querySelectorAll(".notch");
    spread(wanted, width).forEach((x, index) => {
      notches[index].style.setProperty("--lean", `${wanted[index] - x}px`);
      markers.children[index].style.left = `${x - MARKER_WIDTH / 2}px`;
    });
  }

  player.on("load", () => {
    const { replay } = player;
    const place = (node, start, end) => {
      node.style.left = `${100 * share(start)}%`;
      node.style.width = `${100 * share(end - start)}%`;
      return node;
    };
    const erred = replay.mistakes.filter(({ standing }) => standing === "mistake").map(({ seq }) => startOf(replay, seq));
    seek.max = replay.duration;
    setChildren(track,
      phasesOf(replay).map(({ phase, start, end }) => place(html("i", { class: `segment ${phase}` }), start, end)),
      !player.inEpisode && replay.highlights.flatMap(({ spans }) => spans).map((span) => place(html("i", { class: "excerpt" }), ...span)),
      erred.map((start) => place(html("i", { class: "mistake-dot spoiler" }), start, start)),
      replay.highlights.map(({ start }) => place(html("i", { class: "notch spoiler" }), start, start)));
    setChildren(markers, replay.highlights.map(marker));
    placeMarkers();
    drawCurve(root, replay);
  });
  new ResizeObserver(placeMarkers).observe(root);
  player.on("load cue view", () => {
    const playing = player.replay.highlights.indexOf(player.highlight);
    [...markers.children].forEach((button, index) => button.classList.toggle("current", index === playing));
  });

  let spoken = null;
  player.on("time", () => {
    const { time, duration, playing } = player.clock;
    root.style.setProperty("--played", `${100 * share(time)}%`);
    // A screen reader would read out each change of a focused slider.
    if (playing && document.activeElement === seek && spoken !== null) return;
    spoken = seek.value = time;
    seek.ariaValueText = fill(words.position, { time: clockTime(time), duration: clockTime(duration) });
  });
  player.on("seek", () => (spoken = null));

  seek.oninput = () => player.seek(seek.valueAsNumber);
  seek.onpointermove = ({ offsetX }) => {
    const x = clamp(offsetX, 0, seek.clientWidth);
    showPreview((x / seek.clientWidth) * player.replay.duration, x);
  };
  seek.onpointerleave = hidePreview;
  root.addEventListener("keydown", ({ key }) => key === "Escape" && hidePreview());
}

/** Every night, day or round, however short. Chapters merge the short ones. */
function phasesOf({ cues, events, duration }) {
  const phases = [];
  for (const cue of cues) {
    const event = events[Math.max(cue.seq - 1, 0)];
    const [phase, round] = [cue.phase ?? event.phase, event.round];
    const last = phases.at(-1);
    if (last?.phase === phase && last.round === round) continue;
    if (last) last.end = cue.start;
    phases.push({ phase, round, start: last ? cue.start : 0, end: duration });
  }
  return phases;
}

/** Move markers apart until each can be hit. A notch in the track keeps the true place. */
function spread(wanted, width) {
  const gap = Math.min(MARKER_WIDTH, width / wanted.length);
  const places = [];
  for (const x of wanted) places.push(Math.max(x, (places.at(-1) ?? -gap / 2) + gap));
  return places.map((x, index) => Math.min(x, width - gap * (places.length - index - 0.5)));
}

function drawCurve(root, { curve, duration }) {
  // Small swings would vanish in so low a chart, so the widest one fills it.
  const reach = Math.max(0.2, ...curve.map(([, nearness]) => Math.abs(nearness - 0.5)));
  // It stays level until something is learnt, and then rises or falls quickly.
  const steps = curve.flatMap(([time, nearness], index) => {
    const [before, level] = curve[index - 1] ?? [0, 0.5];
    return [[Math.max(before, time - duration * RAMP), level], [time, nearness]];
  });
  const points = [[0, 0.5], ...steps, [duration, curve.at(-1)?.[1] ?? 0.5]]
    .map(([time, nearness]) => `${(1000 * time) / duration} ${50 - (46 * (nearness - 0.5)) / reach}`)
    .join("L");
  root.querySelector(".curve-line").setAttribute("d", `M${points}`);
  root.querySelector(".curve-area").setAttribute("d", `M0 100L${points}L1000 100z`);
}
