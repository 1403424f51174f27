// Asks the server for the state of the game, again and again. No request waits for news.

const PATIENCE_MS = 10_000;
const HIDDEN_MS = 4000;
const LONGEST_RETRY_MS = 8000;

/** The server's refusal of what was sent. Sending it again would not help. */
export class Refusal extends Error {}

export class Feed {
  #url;
  #interval;
  #onState;
  #onTrouble;
  #etag = null;
  #timer;
  #failures = 0;
  #asked = 0;
  #heard = 0;
  #clockOffset = 0;

  /** `interval()` gives the milliseconds until the next question. `onTrouble` hears "offline", "gone" or null. */
  constructor(url, { interval, onState, onTrouble }) {
    this.#url = url;
    this.#interval = interval;
    this.#onState = onState;
    this.#onTrouble = onTrouble;
    addEventListener("online", () => this.poll());
    document.addEventListener("visibilitychange", () => document.hidden || this.poll());
  }

  /** The server's time, in seconds. */
  now() {
    return Date.now() / 1000 + this.#clockOffset;
  }

  async poll() {
    clearTimeout(this.#timer);
    let wait;
    try {
      await this.#request(this.#url, { headers: this.#etag ? { "If-None-Match": this.#etag } : {} });
      this.#failures = 0;
      this.#onTrouble(null);
      wait = Math.max(this.#interval(), document.hidden ? HIDDEN_MS : 0);
    } catch (error) {
      const gone = error instanceof Refusal;
      if (gone || ++this.#failures > 1) this.#onTrouble(gone ? "gone" : "offline");
      wait = gone ? 4 * LONGEST_RETRY_MS : Math.min(500 * 2 ** this.#failures, LONGEST_RETRY_MS);
    }
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.poll(), wait);
  }

  /** Gives the answer. Keeps trying until the server has heard it, which is safe because a repeat does nothing. */
  async send(url, body) {
    for (;;) {
      try {
        return await this.#request(url, { method: "POST", body });
      } catch (error) {
        if (error instanceof Refusal) throw error;
        this.#onTrouble("offline");
        await new Promise((resolve) => setTimeout(resolve, 1000));
      }
    }
  }

  async #request(url, options) {
    const number = ++this.#asked;
    const patience = new AbortController();
    setTimeout(() => patience.abort(), PATIENCE_MS);
    const response = await fetch(url, { ...options, cache: "no-store", signal: patience.signal });
    if (response.status === 400) throw new Refusal((await response.json()).error);
    if (response.redirected || [403, 404].includes(response.status)) throw new Refusal();
    if (response.status >= 400) throw new Error(response.statusText);
    const state = response.status === 304 ? null : await response.json();
    this.#clockOffset = response.headers.get("Server-Time") - Date.now() / 1000;
    // An older question may be answered after a newer one.
    if (!state || number < this.#heard) return state;
    this.#heard = number;
    this.#etag = response.headers.get("ETag");
    this.#onState(state);
    return state;
  }
}
