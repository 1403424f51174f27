// What a player has typed and marked, kept in the browser so that a reload loses none of it.

import { withStorage } from "../dom.js";

export class Memory {
  #key;
  #kept;

  constructor(key) {
    this.#key = key;
    this.#kept = withStorage((storage) => JSON.parse(storage.getItem(key))) ?? {};
  }

  get(name) {
    return this.#kept[name];
  }

  set(name, value) {
    this.#kept[name] = value;
    withStorage((storage) => storage.setItem(this.#key, JSON.stringify(this.#kept)));
  }
}
