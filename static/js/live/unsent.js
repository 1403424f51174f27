// Holds what a player wrote and chose against what the server has, and shows what never counted.
// Only this clears a draft, so words leave the page by being said or by the player's own choice.

import { dotted, fill, html, setChildren } from "../dom.js";
import { tidied } from "./speech.js";

const isSame = (move, turn) =>
  tidied(move.text) === turn.text && ["target", "choice"].every((name) => (move[name] ?? null) === turn[name]);

export class Unsent {
  #root;
  #words;
  #memory;
  #form;
  #drawn = null;

  constructor(root, words, memory, form) {
    this.#root = root;
    this.#words = words;
    this.#memory = memory;
    this.#form = form;
  }

  /** `past` has the seat's finished turns, in order. Each is looked at once, whatever the tab. */
  settle(past) {
    const memory = this.#memory;
    const sent = memory.get("sent");
    for (const turn of past.slice(memory.get("settled") ?? 0)) {
      memory.set("settled", turn.number);
      if (!turn.missed) this.#keep(({ text }) => text);
      const { text } = memory.get(turn.type) ?? {};
      const [number, target] = memory.get("target") ?? [];
      const answeredHere = sent?.turn === turn.number && !turn.missed && isSame(sent, turn);
      const passedHere = answeredHere && !sent.text;
      if (turn.missed) this.#add(turn, { text, target: number === turn.number ? target : null });
      else if (tidied(text) && tidied(text) !== turn.text && !passedHere) this.#add(turn, { text });
      if (text !== undefined) memory.set(turn.type, {});
    }
    if (sent && past[sent.turn - 1]) {
      memory.set("sent", null);
      this.compare(sent, past);
    }
    this.#form.recall();
  }

  /** Tell the player if this move is not the one that stands. */
  compare(move, past) {
    const turn = past[move.turn - 1];
    if (turn && !isSame(move, turn)) this.#add(turn, move);
  }

  draw() {
    const notices = this.#memory.get("unsent") ?? [];
    const drawn = JSON.stringify([notices, this.#form.draft]);
    if (drawn === this.#drawn) return;
    const isNews = notices.length > this.#root.children.length;
    this.#drawn = drawn;
    setChildren(this.#root, notices.map((notice) => this.#notice(notice)));
    if (isNews) this.#root.lastChild.scrollIntoView({ block: "nearest" });
  }

  #add({ number, type, kind, round, phase, missed }, { text, target, choice }) {
    // Of the notices that hold no words, the latest is enough.
    this.#keep((other) => other.text || other.number > number);
    const notices = this.#memory.get("unsent");
    const known = notices.find((other) => other.number === number && (!tidied(text) || other.text === tidied(text)));
    if (!known) this.#memory.set("unsent", [...notices, { number, type, kind, round, phase, missed, text: tidied(text), target, choice }]);
  }

  #keep(wanted) {
    this.#memory.set("unsent", (this.#memory.get("unsent") ?? []).filter(wanted));
  }

  #notice(notice) {
    const [{ number, type, kind, phase, missed, text, target, choice }, words] = [notice, this.#words];
    const dismiss = () => this.#keep((other) => other.number !== number || other.text !== text);
    const button = (label, onclick) => Object.assign(html("button", { type: "button", class: "button" }, label), { onclick });
    const chosen = target ? fill(words.seat, { seat: target }) : choice && fill(words.buttons[choice], { seat: "" });
    return html("div", { class: "unsent-notice column", role: "alert" },
      html("p", {}, html("b", {}, missed ? words.unsent.late : words.unsent.answered)),
      html("p", { class: "muted" }, dotted(fill(words[phase], notice), words.asks[kind ?? type])),
      chosen && html("p", {}, fill(words.unsent.choice, { choice: chosen.trim() })),
      text && html("label", { class: "field" }, words.unsent.words, html("textarea", { readonly: "", rows: 3 }, text)),
      html("p", { class: "row" },
        // The pack's words are never offered for a speech.
        text && type === this.#form.draft && button(words.unsent.reuse, () => this.#form.append(text) && dismiss()),
        button(text ? words.unsent.discard : words.unsent.dismiss, dismiss)));
  }
}
