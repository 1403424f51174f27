// What every live page does: follow the game, and show it on the stage and in the record.

import { capitalised, clockTime, fill, html, portrait, setChildren } from "../dom.js";
import { Stage } from "../stage/stage.js";
import { mountTabs } from "../watch/tabs.js";
import { Feed } from "./feed.js";
import { Playback } from "./playback.js";
import { drawRecord, sentenceOf, silenceOf } from "./record.js";

const TICK_MS = 200;
const ENDED_MS = 5000;
// With no news for this many seconds, the page says that it knows.
const SLOW = 240;

export const part = (name) => document.querySelector(`.${name}`);

/** Fires "state" when the server has news, "draw" before each drawing, and "ending" when that is drawn. */
export class Room extends EventTarget {
  config = JSON.parse(document.getElementById("live-config").textContent);
  words = this.config.words;
  playback = new Playback();
  state = null;
  /** Listeners may set these: more for `Stage.draw`, and words in place of those for waiting. */
  marks = {};
  notice = null;
  #players = this.config.players;
  #roles = this.config.roles;
  #newsAt = 0;
  #recorded = null;
  #endingDrawn = null;

  constructor(interval) {
    super();
    if (this.config.me) this.#players[this.config.me - 1].name = this.words.you;
    this.stage = new Stage(part("stage"), this.#players, this.words);
    this.selectTab = mountTabs(part("live-tabs"));
    // On a phone the tabs can be the last thing on the screen, with their panel out of sight.
    part("live-tabs").addEventListener("click", () => {
      if (part("live-tabs").getBoundingClientRect().top > innerHeight * 0.7) scrollBy(0, innerHeight * 0.4);
    });
    this.feed = new Feed(this.config.state, {
      interval: () => (this.state?.ending ? ENDED_MS : interval),
      onState: (state) => this.#take(state),
      onTrouble: (trouble) => this.warn(trouble && this.words.waiting[trouble]),
    });
    part("skip").onclick = () => this.#hurry(() => this.playback.jumpTo(Infinity));
    part("caption").onclick = () => this.#hurry(() => this.playback.isBehind && this.playback.next());
  }

  /** `seen(events)` says how many of those that have already happened need not be shown. */
  start(seen = (events) => events.length) {
    this.addEventListener("state", () => this.playback.jumpTo(seen(this.playback.events)), { once: true });
    let last = performance.now();
    setInterval(() => {
      const now = performance.now();
      this.playback.tick((now - last) / 1000);
      last = now;
      this.draw();
    }, TICK_MS);
    this.feed.poll();
  }

  get isOver() {
    return this.playback.current?.type === "game_over";
  }

  warn(text) {
    part("trouble").hidden = !text;
    setText(part("trouble"), text ?? "");
  }

  announce(text) {
    part("live-announcer").textContent = text;
  }

  draw() {
    if (!this.state) return;
    const { playback, state } = this;
    const events = playback.events.slice(0, playback.shown);
    if (this.isOver && state.ending) this.#drawEnding(state.ending);
    this.dispatchEvent(new Event("draw"));

    const scene = playback.isSettled && !this.isOver ? state.scene : null;
    const speaker = !state.halt && scene?.speaker;
    const sentence = playback.current && sentenceOf(playback.current, this.words);
    const silent = playback.current?.text === "" && { seat: playback.current.seat, text: silenceOf(playback.current, this.words) };
    const told = playback.line || silent || (sentence ? { text: sentence } : null);
    const moved = scene && (speaker || scene.phase !== playback.current?.phase);
    this.stage.draw({
      events,
      roles: this.#roles,
      when: scene ?? events.at(-1) ?? state.scene,
      line: speaker ? { seat: speaker, text: "…" } : moved ? null : told,
      settled: Boolean(moved),
      ...this.marks,
    });
    this.#drawRecord(this.isOver ? (state.ending?.record ?? events) : events, sentence);
    this.#drawWaiting();
  }

  #take(state) {
    this.state = state;
    this.playback.events = state.events;
    this.#newsAt = this.feed.now();
    this.#recorded = null;
    this.dispatchEvent(new Event("state"));
    this.playback.tick(0);
    this.draw();
  }

  #hurry(move) {
    move();
    this.draw();
  }

  #drawRecord(events, sentence) {
    if (this.#recorded === events.length) return;
    const said = this.playback.current?.missed ? this.words.missed : this.playback.current?.text;
    if (said || sentence) this.announce(said ? `${fill(this.words.seat, this.playback.current)}: ${said}` : sentence);
    this.#recorded = events.length;
    drawRecord(part("record"), events, { words: this.words, players: this.#players, language: part("caption-text").lang });
  }

  #drawWaiting() {
    const { playback, state, words } = this;
    const halt = words.waiting[state.halt];
    const text = halt || (this.notice ?? (playback.isBehind || this.isOver ? "" : this.#waitingText()));
    setText(part("waiting-text"), text);
    setText(part("skip"), state.turn ? words.skipToTurn : words.skip);
    part("waiting").classList.toggle("halted", Boolean(halt));
    part("skip").hidden = !playback.isBehind;
    part("waiting").hidden = !text && !playback.isBehind;
  }

  #waitingText() {
    const [{ scene, startsAt }, { waiting }, now] = [this.state, this.words, this.feed.now()];
    const until = (moment) => ({ time: clockTime(Math.max(Math.ceil(moment - now), 0)) });
    if (!scene) return startsAt ? fill(waiting.start, until(startsAt)) : waiting.lobby;
    if (scene.dawn > now) return fill(waiting.dawn, until(scene.dawn));
    if (now - this.#newsAt > SLOW) return waiting.slow;
    return fill(waiting[scene.doing ?? scene.phase], { seat: fill(this.words.seat, { seat: scene.speaker }) });
  }

  #drawEnding(ending) {
    if (this.#endingDrawn === ending) return;
    this.#endingDrawn = ending;
    const [{ words }, { winner, win_type }] = [this, this.playback.current];
    this.#players = ending.players;
    this.#roles = Object.fromEntries(ending.players.map(({ seat, role }) => [seat, role]));
    this.stage.introduce(ending.players);
    part("ending").hidden = false;
    part("ending-title").textContent = words.results[winner ?? "draw"];
    part("ending-detail").textContent = words.winTypes[win_type];
    part("ending-match").hidden = !ending.match;
    if (ending.match) part("ending-match").href = ending.match;
    setChildren(part("ending-cast"), ending.players.map(({ seat, name, kind, role }) =>
      html("li", { "data-role": role },
        portrait(role),
        html("p", {},
          html("b", {}, `${seat} · ${name}`),
          html("small", {}, `${capitalised(words.roles[role])} · ${seat === this.config.me ? words.you : words.kinds[kind]}`)))));
    this.dispatchEvent(new Event("ending"));
  }
}

/** Leaves equal text alone, which a screen reader would read out again. */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}
