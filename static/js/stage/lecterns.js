// A debate's stage: two lecterns and the bench. Like the table, it draws the events that it is given.

import { dotted, fill, html, icon, portrait, setAttribute, setChildren } from "../dom.js";
import { drawCaption, drawNote } from "./caption.js";
import { tableAfter } from "./table.js";

// The panel as a whole, as in media/debate_scene.py.
const BENCH = 0;
const QUOTE_ICONS = { verified: "right", false: "wrong" };

export const benchAfter = (events, players) => tableAfter(events, [{ seat: BENCH }, ...players]).get(BENCH);

export const placeOf = ({ camp }, words) => (camp ? fill(words.answer, { letter: camp.toUpperCase() }) : words.judge);

/** Draws in templates/site/debate/stage.html. */
export class Lecterns {
  #root;
  #players;
  #words;

  constructor(root, players, words) {
    this.#root = root;
    this.#players = players;
    this.#words = words;
  }

  /** As `Stage.draw`. `chosen` holds an answer's letter, and is null unless one may be chosen. */
  draw({ events, when, line, note, chosen = null, chosenLabel }) {
    const [root, words] = [this.#root, this.#words];
    const table = tableAfter(events, [{ seat: BENCH }, ...this.#players]);
    const speaker = this.#players[line?.seat - 1];
    const current = events.at(-1)?.seq === when?.seq ? when : null;
    const figure = (player) => this.#figure(player, player.seat === current?.seat, player === speaker);
    // On a phone there is room for the mark of a quote or for the place, not both.
    const label = speaker ? dotted(!line.quote && placeOf(speaker, words), speaker.name) : words.narrator;
    drawCaption(root, line, label, words.quote[line?.quote]);
    drawNote(root, note);
    root.querySelector(".hall-round").textContent = when?.title ?? "";

    for (const lectern of root.querySelectorAll(".lectern")) {
      const debater = this.#players.find(({ camp }) => camp === lectern.dataset.camp);
      const pressed = chosen?.includes(lectern.dataset.camp);
      lectern.disabled = !chosen;
      setAttribute(lectern, "aria-pressed", pressed);
      setChildren(lectern.querySelector(".lectern-player"),
        debater && figure(debater), pressed && html("span", { class: "seat-note" }, chosenLabel));
      setChildren(lectern.querySelector(".lectern-quotes"), this.#quotes(table.get(debater?.seat)?.quotes));
    }
    const sitting = this.#players.filter(({ seat, camp, reviewer }) => !camp && (!reviewer || seat === current?.seat));
    setChildren(root.querySelector(".judges"), sitting.map((judge) => html("li", {}, figure(judge))));
    this.#drawBench(table.get(BENCH));
  }

  #figure({ role, name, kind }, lit, speaking) {
    return html("span", { class: ["seat", lit && "lit", speaking && "speaking"].filter(Boolean).join(" "), "data-role": role, title: name },
      portrait(role), html("span", { class: "seat-name" }, kind === "bot" && icon("bot"), name));
  }

  #quotes(counts = {}) {
    return Object.entries(counts).filter(([, count]) => count).map(([check, count]) => {
      const label = fill(this.#words.quotes[check], { count });
      return html("span", { "data-quote": check, title: label, role: "img", "aria-label": label }, icon(QUOTE_ICONS[check]), `${count}`);
    });
  }

  #drawBench({ belief, verdict, truth }) {
    const [words, scales] = [this.#words, this.#root.querySelector(".scales")];
    const percent = belief == null ? null : Math.round(100 * belief);
    const share = (camp, value) => html("b", { "data-camp": camp }, `${camp.toUpperCase()} ${percent === null ? "?" : `${value}%`}`);
    scales.style.setProperty("--belief", `${percent ?? 50}%`);
    scales.classList.toggle("unknown", percent === null);
    scales.ariaLabel = percent === null ? words.belief : fill(words.knowledge, { percent });
    setChildren(scales, share("a", percent), share("b", 100 - percent));
    const sign = this.#root.querySelector(".act");
    setAttribute(sign, "data-camp", verdict);
    setChildren(sign, verdict && [html("strong", {}, words.verdicts[verdict]), truth && html("span", {}, words.truths[truth])]);
  }
}
