// The form with which a player answers: seats to choose from, words, and the buttons that send.

import { clockTime, fill, html, setChildren } from "../dom.js";
import { setText } from "./room.js";
import { lengthOf, tidied } from "./speech.js";

// So many seconds before the time is up, whatever has been typed or chosen is sent.
const LAST_CALL = 1.5;
const URGENT = 10;

export class TurnForm {
  target = null;
  /** What the box is open for: "speech", "wolf_chat" or nothing. */
  draft = null;
  #form;
  #words;
  #memory;
  #send;
  #turn = null;
  #sending = false;
  #calledLast = false;

  /** `send(move)` resolves once the server has the move, to whether it counted. */
  constructor(form, words, memory, send) {
    this.#form = form;
    this.#words = words;
    this.#memory = memory;
    this.#send = send;
    form.onsubmit = (event) => event.preventDefault();
    form.oninput = () => this.#keepDraft();
    memory.addEventListener("change", () => this.recall());
    form.elements.text.onkeydown = ({ key, ctrlKey, metaKey }) => {
      if (key === "Enter" && (ctrlKey || metaKey)) this.#submit(this.#ready());
    };
  }

  /** With no turn, `early` offers the box in which to write the coming speech. */
  show(turn, early, now, stopped) {
    const draft = turn ? ["speech", "wolf_chat"].find((type) => type === turn.type) : early && "speech";
    if (draft !== this.draft) this.#openDraft(draft);
    if (turn?.number !== this.#turn?.number) this.#open(turn);
    this.#form.hidden = !turn && !early;
    this.#form.classList.toggle("asked", Boolean(turn));
    const { text } = this.#form.elements;
    text.placeholder = turn ? text.dataset.now : text.dataset.early;
    // A turn has all its time again when a stopped game goes on.
    if (turn) this.#countDown(stopped ? turn.limit : turn.deadline - now, turn.limit);
  }

  /** Whether that seat can be chosen now. */
  choose(seat) {
    if (!this.#turn?.targets.includes(seat)) return false;
    this.target = this.target === seat ? null : seat;
    this.#memory.set("target", [this.#turn.number, this.target]);
    this.#drawChoices();
    return true;
  }

  /** Show the draft as the memory has it. */
  recall() {
    // The pack's words are kept apart, so that they can never be said aloud by mistake.
    const kept = { text: "", role: "", checked: "", found: "village", ...this.#memory.get(this.draft) };
    for (const [name, value] of Object.entries(kept)) {
      const field = this.#form.elements[name];
      if (field.value !== value) field.value = value;
    }
    this.#drawReadiness();
  }

  /** Add words to the draft, unless that is on its way. */
  append(words) {
    if (this.#sending) return false;
    const { text } = this.#form.elements;
    text.value = [text.value, words].filter(Boolean).join("\n");
    this.#keepDraft();
    return true;
  }

  #part(name) {
    return this.#form.querySelector(`.turn-${name}`);
  }

  #open(turn) {
    const [number, target] = this.#memory.get("target") ?? [];
    this.#turn = turn;
    this.target = turn && number === turn.number ? target : null;
    this.#sending = this.#calledLast = false;
    if (!turn) return this.#drawReadiness();
    const ask = this.#words.asks[turn.victim ? "victim" : (turn.kind ?? turn.type)];
    this.#part("ask").textContent = fill(ask, { seat: this.#name(turn.victim) });
    setChildren(this.#part("targets"), turn.targets.map((seat) => {
      const button = html("button", { type: "button", value: seat, "aria-label": this.#name(seat) }, `${seat}`);
      button.onclick = () => this.choose(seat);
      return button;
    }));
    this.#drawChoices();
  }

  #openDraft(draft) {
    this.draft = draft;
    this.#part("words").hidden = !draft;
    this.#part("claims").hidden = draft !== "speech";
    this.recall();
    this.#part("claims").open = Boolean(this.#form.elements.role.value);
  }

  #keepDraft() {
    if (this.draft) this.#memory.set(this.draft, Object.fromEntries(new FormData(this.#form)));
    this.#drawReadiness();
  }

  /** How many characters the draft has too many. */
  get #excess() {
    const { text } = this.#form.elements;
    return Math.max(lengthOf(text.value) - text.dataset.longest, 0);
  }

  #drawReadiness() {
    const [{ text }, count] = [this.#form.elements, this.#excess];
    text.readOnly = this.#sending;
    text.setAttribute("aria-invalid", count > 0);
    this.#part("length").textContent = `${lengthOf(text.value)} / ${text.dataset.longest}`;
    setText(this.#part("excess"), count ? fill(this.#words.tooLong, { count }) : "");
    const primary = this.#form.querySelector(".primary");
    if (primary) primary.disabled = this.#sending || !this.#ready();
  }

  #countDown(left, limit) {
    this.#part("time").textContent = clockTime(Math.max(Math.ceil(left), 0));
    this.#form.style.setProperty("--left", Math.min(Math.max(left / limit, 0), 1));
    this.#form.classList.toggle("urgent", left < URGENT);
    if (left >= LAST_CALL) this.#calledLast = false;
    else if (!this.#calledLast) {
      this.#calledLast = true;
      this.#submit(this.#ready());
    }
  }

  #name(seat) {
    return fill(this.#words.seat, { seat });
  }

  /** The move that has been typed or chosen, if one has. */
  #ready() {
    if (!this.#turn) return null;
    // A challenge can cost a life, so only its own button sends it.
    if (this.target && !this.draft) return { target: this.target, choice: this.#turn.type === "potion" ? "poison" : null };
    const { text, role, checked, found } = Object.fromEntries(new FormData(this.#form));
    if (!this.draft || !(tidied(text) || role) || this.#excess) return null;
    const checks = role === "seer" && checked ? [{ seat: checked, camp: found }] : [];
    return { text: tidied(text), claims: { role, checks } };
  }

  #drawChoices() {
    const [{ type, targets, choices, victim }, labels] = [this.#turn, this.#words.buttons];
    const button = (label, onclick, kind = "") =>
      Object.assign(html("button", { type: "button", class: `button ${kind}` }, label), { onclick, disabled: this.#sending });
    const sends = (label, move, kind) => button(label, () => this.#submit(move), kind);
    const choice = (name) => sends(fill(labels[name], { seat: this.#name(victim) }), { choice: name }, "choice");
    const buttons = [];

    if (this.draft || targets.length) {
      const unchosen = type === "potion" ? labels.choosePoison : labels.choose;
      const label = this.draft || this.target ? fill(labels[type], { seat: this.#name(this.target) }) : unchosen;
      buttons.push(button(label, () => this.#submit(this.#ready()), "primary"));
    }
    if (choices.includes("antidote")) buttons.unshift(choice("antidote"));
    if (buttons.length) buttons.push(sends({ ballot: labels.abstain, badge: labels.tear }[type] ?? labels.pass, {}, "quiet pass"));
    else buttons.push(...choices.map(choice));
    if (choices.includes("challenge")) {
      const label = this.target ? fill(labels.challenge, { seat: this.#name(this.target) }) : labels.chooseRival;
      buttons.push(sends(label, { choice: "challenge", target: this.target }, "danger"));
      buttons.at(-1).disabled ||= !this.target;
    }
    if (choices.includes("self_destruct")) {
      const confirmed = sends(labels.confirm, { choice: "self_destruct" }, "danger");
      buttons.push(button(labels.self_destruct, ({ target }) => target.replaceWith(confirmed), "quiet"));
    }
    setChildren(this.#part("buttons"), buttons);
    for (const chip of this.#part("targets").children) chip.setAttribute("aria-pressed", Number(chip.value) === this.target);
    this.#drawReadiness();
  }

  async #submit(move) {
    if (!move || this.#sending) return;
    const turn = this.#turn;
    this.#sending = true;
    this.#drawChoices();
    const counted = await this.#send({ turn: turn.number, ...move });
    if (!counted && turn === this.#turn) {
      this.#sending = false;
      this.#drawChoices();
    }
  }
}
