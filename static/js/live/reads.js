// A player's private marks: who each seat is, and whom that seat takes the player for.

import { capitalised, fill } from "../dom.js";

const CAMP_OF_ROLE = { role: "camp", myRole: "myCamp" };
const ROLE_OF_CAMP = { camp: "role", myCamp: "myRole" };

export class Reads {
  #rows;
  #memory;
  #camps;
  #marks;

  /** `camps` has the camp of each role. */
  constructor(list, memory, camps) {
    this.#rows = new Map([...list.children].map((row) => [Number(row.dataset.seat), row]));
    this.#memory = memory;
    this.#camps = camps;
    this.#marks = memory.get("marks") ?? {};
    memory.addEventListener("change", () => {
      this.#marks = memory.get("marks") ?? this.#marks;
      this.#draw();
    });
    for (const [seat, row] of this.#rows) {
      row.onchange = ({ target }) => this.#mark(seat, target.dataset.mark, target.value);
      for (const button of row.querySelectorAll(".sides button")) {
        button.onclick = () => this.#mark(seat, button.parentElement.dataset.mark, button.matches("[aria-pressed=true]") ? "" : button.value);
      }
    }
    this.#draw();
  }

  /** On another device, the marks are those that went with the last move. */
  restore(beliefs) {
    if (Object.keys(this.#marks).length) return;
    const known = (value) => (value === "unknown" ? "" : value);
    for (const { seat, camp, role, confidence = "", sees_me_as: me } of beliefs) {
      this.#marks[seat] = { camp: known(camp), role: known(role), confidence, myCamp: known(me.camp), myRole: known(me.role) };
    }
    this.#draw();
  }

  point(seat) {
    for (const [other, row] of this.#rows) row.classList.toggle("pointed", other === seat);
    this.#rows.get(seat)?.scrollIntoView({ block: "nearest", behavior: "smooth" });
  }

  beliefs() {
    return Object.entries(this.#marks)
      .filter(([, { camp, myCamp }]) => camp || myCamp)
      .map(([seat, { camp, role, confidence, myCamp, myRole }]) =>
        ({ seat, camp, role, confidence: camp && confidence, sees_me_as: { camp: myCamp, role: myRole } }));
  }

  labels(words) {
    const marked = Object.entries(this.#marks).filter(([, { camp }]) => camp);
    return Object.fromEntries(marked.map(([seat, { camp, role }]) =>
      [seat, fill(words.guessed, { answer: role ? capitalised(words.roles[role]) : words.sides[camp] })]));
  }

  /** A role brings its camp along, and a camp its role if it has only one. */
  #mark(seat, name, value) {
    const marks = (this.#marks[seat] ??= {});
    marks[name] = value;
    if (value && CAMP_OF_ROLE[name]) marks[CAMP_OF_ROLE[name]] = this.#camps[value];
    if (ROLE_OF_CAMP[name] && this.#camps[marks[ROLE_OF_CAMP[name]]] !== value) {
      const roles = Object.keys(this.#camps).filter((role) => this.#camps[role] === value);
      marks[ROLE_OF_CAMP[name]] = roles.length === 1 ? roles[0] : "";
    }
    this.#memory.set("marks", this.#marks);
    this.#draw();
  }

  #draw() {
    for (const [seat, row] of this.#rows) {
      const marks = this.#marks[seat] ?? {};
      for (const select of row.querySelectorAll("select")) select.value = marks[select.dataset.mark] ?? "";
      for (const button of row.querySelectorAll(".sides button")) {
        button.setAttribute("aria-pressed", marks[button.parentElement.dataset.mark] === button.value);
      }
    }
  }
}
