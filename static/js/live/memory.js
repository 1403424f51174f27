// What a player has typed and marked, kept in the browser so that a reload loses none of it.

export class Memory {
  #key;
  #kept = {};

  constructor(key) {
    this.#key = key;
    try {
      this.#kept = JSON.parse(localStorage.getItem(key)) ?? {};
    } catch {
      // Without storage it lasts as long as the page does.
    }
  }

  get(name) {
    return this.#kept[name];
  }

  set(name, value) {
    this.#kept[name] = value;
    try {
      localStorage.setItem(this.#key, JSON.stringify(this.#kept));
    } catch {
      // As above.
    }
  }
}
