// Events arrive in bursts. This shows them one after another, at the pace of reading.

const LONGEST_CAPTION = 105;

export class Playback {
  events = [];
  /** How many of the events have been shown. */
  shown = 0;
  speed = 1;
  #left = 0;

  get current() {
    return this.events[this.shown - 1];
  }

  get isBehind() {
    return this.shown < this.events.length;
  }

  /** Whether the last event has had its time on the stage. */
  get isSettled() {
    return !this.isBehind && this.#left <= 0;
  }

  /** The part of the current speech that is being said. */
  get line() {
    const event = this.current;
    if (!event?.text) return null;
    let place = (1 - Math.max(this.#left, 0) / event.seconds) * event.text.length;
    const parts = captionsOf(event.text);
    const text = parts.find((part) => (place -= part.length) < 0) ?? parts.at(-1);
    return { seat: event.seat, text };
  }

  jumpTo(count) {
    this.shown = Math.min(count, this.events.length);
    this.#left = this.current?.seconds ?? 0;
  }

  /** Go on to the next event that takes any time. */
  next() {
    do this.jumpTo(this.shown + 1);
    while (this.isBehind && !this.#left);
  }

  tick(seconds) {
    this.#left -= seconds * this.speed;
    if (this.#left <= 0 && this.isBehind) this.next();
  }
}

/** Whole sentences where they fit a caption, and otherwise as many words as do. */
function captionsOf(text) {
  const limit = /\p{Script=Han}/u.test(text) ? LONGEST_CAPTION / 2.5 : LONGEST_CAPTION;
  const split = (whole, granularity) =>
    [...new Intl.Segmenter(undefined, { granularity }).segment(whole)].map(({ segment }) => segment);
  const pieces = split(text, "sentence").flatMap((sentence) => (sentence.length > limit ? split(sentence, "word") : sentence));
  const captions = [""];
  for (const piece of pieces) {
    if (captions.at(-1).length + piece.length > limit) captions.push(piece);
    else captions[captions.length - 1] += piece;
  }
  return captions.filter(Boolean);
}
