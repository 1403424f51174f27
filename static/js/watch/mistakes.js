// Beside the stage: the cards of the mistakes and bluffs that are being made just now.

import { setChildren } from "../dom.js";

export function mountMistakes(page, player) {
  const list = page.querySelector(".mistakes-now");
  const cards = [...page.querySelectorAll('#mistakes .mistake:not([data-standing="not_established"])')];
  let shown;

  player.on("cue view", () => {
    const seq = player.mistakes[0]?.seq;
    if (seq === shown) return;
    shown = seq;
    setChildren(list, cards.filter((card) => Number(card.dataset.at) === seq).map((card) => card.cloneNode(true)));
    if (seq) list.parentElement.scrollTop = 0;
  });
}
