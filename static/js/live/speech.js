// A speech as the server stores and counts it: see `Move` in arena/web/live/forms.py.

const UNPRINTABLE = /[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\p{Surrogate}\ufffe\uffff]/gu;

export const tidied = (text = "") => text.replace(UNPRINTABLE, "").normalize("NFC").replace(/\r\n?/g, "\n").trim();

/** In code points. A string's own length would count an emoji twice. */
export const lengthOf = (text) => [...tidied(text)].length;
