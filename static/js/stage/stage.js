// The stage draws a table from the events that it is given. It knows no clock and keeps no
// secret: whoever calls it decides which events and roles the viewer may see.

import { capitalised, dotted, fill, html, icon, portrait, setAttribute, setChildren, svg } from "../dom.js";
import { drawCaption, drawNote } from "./caption.js";
import { arrowBetween, layOut } from "./layout.js";
import { tableAfter } from "./table.js";

// With fewer pixels than this in the middle of the table, a sign there takes one line.
const SHALLOW = 130;
// Letters reach a little out of a tight line.
const CUT_SLACK = 4;

/** Draws in templates/site/stage.html. A click on a seat is the event "seat" on that element. */
export class Stage {
  #root;
  #players;
  #words;
  #buttons;
  #layout;
  #act = null;
  #drawn = "";

  /** `players` have a seat, and a name and a kind if those are known; `words` are those of `stage_words()`. */
  constructor(root, players, words) {
    this.#root = root;
    this.#players = players;
    this.#words = words;
    this.#buttons = players.map(({ seat }) => {
      const button = html("button", { class: "seat", "data-seat": seat });
      button.style.setProperty("--hue", (seat * 137.5) % 360);
      button.onclick = () => root.dispatchEvent(new CustomEvent("seat", { detail: seat }));
      return button;
    });
    setChildren(this.#part("seats"), this.#buttons.map((button) => html("li", {}, button)));
    this.#arrange();
    new ResizeObserver(() => this.#arrange()).observe(this.#part("floor"));
  }

  /** Say who the players are, once that may be known. */
  introduce(players) {
    this.#players = players;
    this.#drawn = "";
  }

  /**
   * events: all that the viewer has seen, oldest first. roles: by seat, those that they know.
   * when: the round and phase, if later than the last event's. line: the seat and text being said.
   * note: an icon, title and text to lie on the table while no act is shown.
   * chosen: seats shown as pressed, with `chosenLabel` if one is given.
   * labels: by seat, the viewer's own notes. settled: the last event has been shown for long enough.
   * phase: the sky and title to show, if not those of `when`.
   */
  draw({ events, roles = {}, when = events.at(-1), line = null, note = null, ...more }) {
    const { chosen = [], chosenLabel = null, labels = {}, settled = false, phase = when?.phase } = more;
    const last = settled ? null : events.at(-1);
    const current = last && last.round === when.round && last.phase === when.phase ? last : null;
    this.#drawCaption(line, current);
    drawNote(this.#root, note);
    // A new sentence changes only the caption, so that arrows are not drawn afresh.
    const picture = JSON.stringify([events.length, when?.round, phase, line?.seat, roles, chosen, labels, settled]);
    if (picture === this.#drawn) return;
    const introduced = !this.#drawn;
    this.#drawn = picture;

    const table = tableAfter(events, this.#players);
    const actor = line?.seat ?? current?.seat;
    this.#act = current?.act;
    this.#drawTitle(when && { ...when, phase }, table);
    this.#drawAct();
    this.#drawArrows();
    for (const player of this.#players) {
      const state = table.get(player.seat);
      this.#drawSeat(player, {
        ...state,
        role: roles[player.seat] ?? state.shown,
        lit: player.seat === actor,
        speaking: player.seat === line?.seat,
        chosen: chosen.includes(player.seat),
        chosenLabel,
        label: labels[player.seat],
      });
    }
    if (introduced) this.#arrange();
  }

  #part(name) {
    return this.#root.querySelector(`.${name}`);
  }

  #seatName(seat) {
    return fill(this.#words.seat, { seat });
  }

  #arrange() {
    const floor = this.#part("floor");
    const cut = (name) => name.scrollWidth > name.clientWidth || name.scrollHeight > name.clientHeight + CUT_SLACK;
    this.#apply(layOut(this.#players.length, floor.clientWidth, floor.clientHeight, (layout) => {
      this.#apply(layout);
      return [...floor.querySelectorAll(".seat-name")].some(cut);
    }));
    this.#drawArrows();
  }

  #apply(layout) {
    const floor = this.#part("floor");
    const { size, label, box, ring, middle, places, lines, crowded, nameless } = (this.#layout = layout);
    floor.style.setProperty("--lines", lines);
    floor.classList.toggle("wrapped", lines > 1);
    floor.classList.toggle("crowded", crowded);
    floor.classList.toggle("nameless", nameless);
    floor.classList.toggle("shallow", middle < SHALLOW);
    const set = (node, lengths) =>
      Object.entries(lengths).forEach(([name, length]) => node.style.setProperty(`--${name}`, `${length}px`));
    set(floor, { size, label, box: box.width, ...ring });
    places.forEach((place, index) => set(this.#buttons[index], place));
  }

  #drawTitle(when, table) {
    const words = this.#words;
    const count = [...table.values()].filter(({ fate }) => !fate).length;
    const [title, alive] = this.#part("scene-title").children;
    this.#root.dataset.phase = when?.phase ?? "night";
    title.textContent = when?.round ? fill(words[when.phase], when) : words.prologue;
    alive.textContent = fill(words.alive, { count, all: table.size });
  }

  #drawCaption(line, event) {
    const player = this.#players[line?.seat - 1];
    const occasion = player && this.#words.speeches[event?.kind ?? event?.type];
    const speaker = player ? dotted(this.#seatName(player.seat), player.name, player.playedBy) : this.#words.narrator;
    drawCaption(this.#root, line, speaker, occasion);
  }

  #drawAct() {
    const [act, words, sign] = [this.#act, this.#words, this.#part("act")];
    for (const node of [sign, this.#part("arrows")]) {
      setAttribute(node, "data-role", act?.tone);
      setAttribute(node, "data-camp", act?.tone);
    }
    if (!act) return setChildren(sign);
    const seats = act.about.length > 2 ? act.about : act.about.map((seat) => this.#seatName(seat));
    const worded = (key) => key && capitalised(key.split(".").reduce((table, part) => table[part], words));
    const detail = worded(act.detail) ?? (seats.join(" · ") || words.nobody);
    const finding = act.finding && html("b", { "data-camp": act.finding }, capitalised(words.camps[act.finding]));
    setChildren(sign, icon(act.icon), html("strong", {}, worded(act.title)), detail && html("span", {}, detail, finding));
  }

  #drawArrows() {
    const { places } = this.#layout;
    const arrows = (this.#act?.arrows ?? []).map(([from, to]) => {
      const { shaft, head } = arrowBetween(places[from - 1], places[to - 1], this.#layout);
      return svg("g", { class: this.#act.about.includes(to) ? "arrow" : "arrow stray" },
        svg("path", { class: "shaft", d: shaft, pathLength: 1 }),
        svg("path", { class: "head", d: head }));
    });
    setChildren(this.#part("arrows"), arrows);
  }

  #drawSeat({ seat, name = this.#seatName(seat), kind, playedBy }, state) {
    const [words, button] = [this.#words, this.#buttons[seat - 1]];
    const [ballot, votes] = [this.#act?.ballots[seat], this.#act?.votes[seat]];
    const hidden = (text) => html("span", { class: "visually-hidden" }, text);
    const fate = words.fates[state.fate];
    const claim = state.claim && state.claim !== state.role && fill(words.claims, { role: words.roles[state.claim] });
    const note = ballot !== undefined
      ? (ballot ? `→ ${ballot}` : words.abstains)
      : (state.chosen && state.chosenLabel) || fate || state.label || (state.claim !== "villager" && claim);

    setAttribute(button, "data-role", state.role);
    setAttribute(button, "aria-pressed", state.chosen);
    setAttribute(button, "title", dotted(name, playedBy));
    button.classList.toggle("dead", Boolean(fate));
    button.classList.toggle("lit", state.lit);
    button.classList.toggle("speaking", state.speaking);
    button.classList.toggle("struck", this.#act?.about.includes(seat) ?? false);
    setChildren(button,
      html("span", { class: "seat-number" }, `${seat}`),
      portrait(state.role),
      kind === "bot" && html("span", { class: "seat-bot" }, icon("bot"), hidden(words.bot)),
      html("span", { class: "seat-name" }, name),
      html("span", { class: "seat-role" }, state.role ? capitalised(words.roles[state.role]) : ""),
      note && html("span", { class: "seat-note" }, note),
      html("span", { class: "seat-marks" },
        state.sheriff && [icon("star"), hidden(words.sheriff)],
        state.marks?.map(icon),
        votes > 0 && html("b", { class: "seat-votes" }, `${votes}`)));
  }
}
