// What a viewer has picked while guessing along. It outlasts a reload, and all tabs share it.

import { withStorage } from "../dom.js";

export class Picks extends Set {
  #key;
  #player;

  /** Fires the player's event "choice" now, and at each change. */
  keepFor(page, player) {
    this.#key = `wolfcast:guess:${page.querySelector(".player").dataset.match}`;
    this.#player = player;
    addEventListener("storage", ({ key }) => key === this.#key && this.#read());
    this.#read();
  }

  /** Pick it, or take it back. `alone` drops the others. Once the truth is out, a guess stands. */
  toggle(pick, { alone = false } = {}) {
    if (this.#player.over) return;
    const had = this.delete(pick);
    if (alone) this.clear();
    if (!had) this.add(pick);
    withStorage((storage) => storage.setItem(this.#key, JSON.stringify([...this])));
    this.#player.dispatchEvent(new Event("choice"));
  }

  #read() {
    this.clear();
    withStorage((storage) => JSON.parse(storage.getItem(this.#key)).forEach((pick) => this.add(pick)));
    this.#player.dispatchEvent(new Event("choice"));
  }
}
