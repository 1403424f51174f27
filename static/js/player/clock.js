// The time of a replay: the audio's where there is audio, and the wall clock's where there is none.

import { clamp } from "../dom.js";

// A timer, because animation frames stop in a background tab, where secrets must still be skipped.
const TICK_MS = 50;

/**
 * Events: "tick" as time moves, "state" when playing or the rate changes, "broken" for lost audio,
 * "mended" when it is back, and "refused" when the browser will not play without a click.
 */
export class Clock extends EventTarget {
  duration = 0;
  playing = false;
  rate = 1;
  voiced = false;
  #audio;
  #time = 0;
  #since = 0;
  #timer;
  #lost = false;

  constructor(audio) {
    super();
    this.#audio = audio;
    // Headphones and the system can start and stop the audio by themselves.
    audio.onplay = audio.onpause = () => this.voiced && !audio.error && this.#setPlaying(!audio.paused);
    // A locked phone may stop timers, but not this.
    audio.ontimeupdate = () => this.voiced && this.playing && this.#tick();
    audio.onerror = () => this.#loseAudio();
    audio.onloadedmetadata = () => this.#lost && this.#regainAudio();
  }

  get time() {
    if (this.voiced) return this.#audio.currentTime;
    const passed = this.playing ? ((performance.now() - this.#since) / 1000) * this.rate : 0;
    return Math.min(this.#time + passed, this.duration);
  }

  /** Follow this audio from now on, or the wall clock if there is no address. */
  load(duration, url) {
    this.duration = duration;
    this.voiced = Boolean(url);
    this.#lost = false;
    if (!url) return this.#audio.pause();
    if (this.#audio.getAttribute("src") !== url || this.#audio.error) this.#audio.src = url;
    if (this.playing) this.#startAudio();
  }

  /** Ask for lost audio again. The wall clock runs on until it answers. */
  retry() {
    if (this.#lost) this.#audio.load();
  }

  seek(time) {
    this.#mark(clamp(time, 0, this.duration));
    if (this.voiced) this.#audio.currentTime = this.#time;
    this.dispatchEvent(new Event("tick"));
  }

  play() {
    this.#setPlaying(true);
    if (this.voiced && this.playing) this.#startAudio();
  }

  pause() {
    this.#setPlaying(false);
    this.#audio.pause();
  }

  setRate(rate) {
    this.#mark(this.time);
    this.rate = this.#audio.playbackRate = this.#audio.defaultPlaybackRate = rate;
    this.dispatchEvent(new Event("state"));
  }

  #mark(time) {
    this.#time = time;
    this.#since = performance.now();
  }

  #startAudio() {
    this.#audio.play().catch((error) => {
      // Other failures are an interrupting pause, or a fault that the element reports itself.
      if (error.name !== "NotAllowedError") return;
      this.pause();
      this.dispatchEvent(new Event("refused"));
    });
  }

  #setPlaying(playing) {
    if (playing === this.playing) return;
    this.#mark(this.time);
    this.playing = playing;
    clearInterval(this.#timer);
    if (playing) this.#timer = setInterval(() => this.#tick(), TICK_MS);
    this.dispatchEvent(new Event("state"));
  }

  #tick() {
    this.#mark(this.time);
    if (this.#time >= this.duration) this.pause();
    this.dispatchEvent(new Event("tick"));
  }

  #loseAudio() {
    if (!this.voiced && !this.#lost) return;
    if (this.voiced) this.#mark(this.#time);
    this.voiced = false;
    this.#lost = true;
    this.dispatchEvent(new Event("broken"));
  }

  #regainAudio() {
    this.#audio.currentTime = this.time;
    this.voiced = true;
    this.#lost = false;
    if (this.playing) this.#startAudio();
    this.dispatchEvent(new Event("mended"));
  }
}
