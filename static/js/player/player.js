// The player joins a clock to a replay, and decides what is played and what may be seen.

import { Clock } from "./clock.js";
import { SLACK, carriedOver, cueAt, nextPlayed, sourceOf, spansOf, startOf } from "./timeline.js";

// "Previous" this soon after a highlight began goes to the one before it.
const JUST_BEGUN = 2;
// This near the end, there is nothing left to play.
const AS_GOOD_AS_OVER = 0.2;

/**
 * Its view is "god", "highlights" (the god's view of the highlights only), "guess" or "episode".
 * `full` is the whole replay, and `replay` the one that plays: the episode has a timeline of its own.
 * Events: "load" for a new timeline, "view", "cue", "time", "seek" and "state".
 */
export class Player extends EventTarget {
  cue = null;
  #spans;
  #cues;
  #leftEpisodeAt = 0;

  constructor(audio, replay, view) {
    super();
    this.clock = new Clock(audio);
    this.clock.addEventListener("tick", () => this.#tick());
    this.clock.addEventListener("state", () => this.#emit("state"));
    this.full = replay;
    this.view = this.#offered(view);
    this.#takeUp(() => 0);
  }

  /** Call `listener` now, and at each of the named events. */
  on(names, listener) {
    for (const name of names.split(" ")) this.addEventListener(name, listener);
    listener();
  }

  get guessing() {
    return this.view === "guess";
  }

  get inEpisode() {
    return this.view === "episode";
  }

  get seq() {
    return this.cue?.seq ?? 0;
  }

  get over() {
    const { events, end = events.length } = this.replay;
    return this.seq > end || (this.seq === end && !this.cue.sets_scene);
  }

  /** Whether it stands at the end of what its view plays. */
  get finished() {
    const end = Math.min(this.#spans.at(-1)[1], this.replay.duration);
    return !this.clock.playing && this.clock.time >= end - AS_GOOD_AS_OVER;
  }

  /** What has happened so far, as far as the viewer may know it. */
  get events() {
    const happened = this.replay.events.slice(0, this.cue?.sets_scene ? this.seq - 1 : this.seq);
    return happened.filter(({ secret }) => !(secret && this.guessing));
  }

  /** The highlight that is being played, if any. */
  get highlight() {
    const time = this.cue?.start;
    const playing = ({ start, spans }) => start <= time && spans.some(([from, to]) => from <= time && time < to);
    return this.guessing ? null : this.replay.highlights.findLast(playing);
  }

  /** The mistakes and bluffs of the event that is being told, the gravest first. */
  get mistakes() {
    return this.guessing || this.cue?.sets_scene ? [] : this.replay.mistakes.filter(({ seq }) => seq === this.seq);
  }

  /** Take up another timeline, such as the audio's once it is made, at the same sentence. */
  load(replay) {
    const [before, { time }] = [this.replay, this.clock];
    this.full = replay;
    // The other timeline's audio may be what has come, and this one must not stumble.
    this.#takeUp((after) => (after.sound.url && after.sound.url === before.sound.url ? null : carriedOver(time, before, after)));
  }

  /** From the episode, the god's view goes on at the same event. The others would be spoilt by that. */
  setView(view) {
    const { inEpisode, cue } = this;
    const underWay = this.clock.time > 0 && !this.finished;
    if (inEpisode) this.#leftEpisodeAt = underWay ? (cue?.start ?? 0) : 0;
    this.view = this.#offered(view);
    if (inEpisode === this.inEpisode) this.#plan();
    else if (this.inEpisode) this.#takeUp(() => this.#leftEpisodeAt);
    else if (this.view !== "god" || !underWay || !cue?.seq) this.#takeUp(() => 0);
    else this.#takeUp((full) => sourceOf(cue, full)?.start ?? startOf(full, cue.seq));
    this.#emit("view");
    this.#tick();
  }

  play() {
    const { time } = this.clock;
    const next = this.finished ? null : nextPlayed(this.#spans, time);
    if (next !== time) this.seek(next ?? this.#spans[0][0]);
    this.clock.play();
  }

  toggle() {
    if (this.clock.playing) this.clock.pause();
    else this.play();
  }

  seek(time) {
    const played = nextPlayed(this.#spans, time);
    if (this.view === "highlights" && played !== time) this.setView("god");
    this.clock.seek(this.guessing ? (played ?? time) : time);
    this.#emit("seek");
  }

  /** Go to a time of the full replay. */
  seekFull(time) {
    if (this.inEpisode) this.setView("god");
    this.seek(time);
  }

  seekEvent(seq) {
    this.seekFull(startOf(this.full, seq));
  }

  skip(seconds) {
    let time = this.clock.time + seconds;
    if (seconds < 0 && nextPlayed(this.#spans, time) !== time) {
      // Going back steps over what is not played, or it would bounce forwards again.
      const [start, end] = this.#spans.findLast(([, until]) => until <= time) ?? this.#spans[0];
      time = end <= time ? Math.max(start, end + seconds) : start;
    }
    this.seek(seconds > 0 ? (nextPlayed(this.#spans, time) ?? time) : time);
  }

  /** Go to the next highlight (1) or the previous one (-1). */
  stepHighlight(direction) {
    if (this.guessing) return;
    const [{ highlights }, { time }] = [this.replay, this.clock];
    const highlight =
      direction > 0
        ? highlights.find(({ start }) => start > time + SLACK)
        : (highlights.findLast(({ start }) => start < time - JUST_BEGUN) ?? highlights[0]);
    if (highlight) this.seek(highlight.start);
  }

  #offered(view) {
    return view === "highlights" && !this.full.highlights.length ? "god" : view;
  }

  /** Play the view's timeline, from the time that `placeIn` finds in it. Null stays where it is. */
  #takeUp(placeIn) {
    this.replay = this.inEpisode ? { ...this.full, ...this.full.episode } : this.full;
    const time = placeIn(this.replay);
    this.#plan();
    this.cue = cueAt(this.#cues, time ?? this.clock.time);
    if (time !== null) this.clock.load(this.replay.duration, this.replay.sound.url);
    this.#emit("load");
    if (time !== null) this.clock.seek(time);
    this.#emit("cue");
  }

  #plan() {
    this.#spans = spansOf(this.replay, this.view);
    this.#cues = this.replay.cues.filter(({ secret }) => !(secret && this.guessing));
  }

  #tick() {
    const { time, playing } = this.clock;
    const next = playing ? nextPlayed(this.#spans, time) : time;
    if (next === null) this.clock.pause();
    else if (next !== time) return this.clock.seek(next);
    const cue = cueAt(this.#cues, time);
    if (cue !== this.cue) {
      this.cue = cue;
      this.#emit("cue");
    }
    this.#emit("time");
  }

  #emit(name) {
    this.dispatchEvent(new Event(name));
  }
}
