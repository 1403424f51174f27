// Werewolf's side of the match page. A click on a seat follows its mind, or suspects it when guessing along.

import { mountGuess } from "./guess.js";
import { mountMind } from "./mind.js";
import { Picks } from "./picks.js";

const choice = { followed: null, suspects: new Picks() };

export const chosen = ({ guessing }) => ({ chosen: guessing ? [...choice.suspects] : [choice.followed] });

export function mount(page, player, words, selectTab) {
  mountMind(page.querySelector("#mind"), player, choice, words);
  mountGuess(page, player, choice, words);
  choice.suspects.keepFor(page, player);
  page.querySelector(".stage").addEventListener("seat", ({ detail: seat }) => {
    if (player.guessing) return choice.suspects.toggle(seat);
    choice.followed = choice.followed === seat ? null : seat;
    selectTab("tab-mind");
    player.dispatchEvent(new Event("choice"));
  });
  page.querySelector(".unfollow").onclick = () => {
    choice.followed = null;
    player.dispatchEvent(new Event("choice"));
    page.querySelector("#mind").focus({ preventScroll: true });
  };
}
