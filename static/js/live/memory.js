// What a player has typed and marked, kept in the browser so that a reload loses none of it.

import { withStorage } from "../dom.js";

/** The seat's tabs share it. Fires "change" when another of them has written. */
export class Memory extends EventTarget {
  #key;
  // All of it, once the browser has refused to store something.
  #unstored = null;

  constructor(key) {
    super();
    this.#key = key;
    addEventListener("storage", (event) => event.key === key && this.dispatchEvent(new Event("change")));
  }

  get(name) {
    return this.#all()[name];
  }

  set(name, value) {
    const all = { ...this.#all(), [name]: value };
    const stored = withStorage((storage) => (storage.setItem(this.#key, JSON.stringify(all)), true));
    this.#unstored = stored ? null : all;
  }

  #all() {
    return this.#unstored ?? withStorage((storage) => JSON.parse(storage.getItem(this.#key))) ?? {};
  }
}
