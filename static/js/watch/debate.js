// A debate's side of the match page: the debaters' minds, and the viewer's own answer.

import { dotted, html, portrait, setAttribute, setChildren } from "../dom.js";
import { showOriginal } from "./original.js";
import { benchAfter, placeOf } from "../stage/lecterns.js";
import { Picks } from "./picks.js";

const picks = new Picks();

export const chosen = ({ guessing }) => ({ chosen: guessing ? [...picks] : null });

export function mount(page, player, words) {
  mountMind(page.querySelector("#mind"), player, words);
  mountGuess(page, player, words);
}

function mountMind(panel, player, words) {
  const [mind, hint] = [panel.querySelector(".mind"), panel.querySelector(".mind-hint")];
  const { players } = player.replay;
  const percent = (share) => html("td", {}, `${Math.round(100 * share)}%`);
  let shown;

  player.on("cue view", () => {
    const events = player.guessing ? [] : player.events;
    const event = events.findLast(({ reasoning, beliefs }) => reasoning || beliefs);
    if (event === shown) return;
    shown = event;
    mind.hidden = !event;
    hint.hidden = Boolean(event);
    if (!event) return;

    const thinker = players[event.seat - 1];
    const head = mind.querySelector(".mind-head");
    setAttribute(head, "data-camp", thinker.camp);
    setChildren(head, portrait(thinker.role), html("strong", {}, thinker.name), html("span", {}, dotted(placeOf(thinker, words), event.title)));
    const thoughts = mind.querySelector(".mind-thoughts");
    thoughts.textContent = event.reasoning ?? "";
    thoughts.hidden = !event.reasoning;
    showOriginal(mind, player.replay, event);
    const rows = players.flatMap(({ seat, camp, name }) => {
      const beliefs = events.findLast((each) => each.seat === seat && each.beliefs)?.beliefs;
      const who = html("th", { scope: "row", "data-camp": camp, title: name }, placeOf({ camp }, words));
      return beliefs ? html("tr", {}, who, percent(beliefs.own_answer), percent(beliefs.judge)) : [];
    });
    mind.querySelector(".beliefs").hidden = !rows.length;
    setChildren(mind.querySelector("tbody"), rows);
  });
}

function mountGuess(page, player, words) {
  for (const button of page.querySelectorAll(".lectern, button.answer")) {
    button.onclick = () => picks.toggle(button.dataset.camp, { alone: true });
  }
  picks.keepFor(page, player);
  player.on("choice", () => {
    for (const button of page.querySelectorAll("button.answer")) button.ariaPressed = picks.has(button.dataset.camp);
  });

  const { verdict, truth } = benchAfter(player.replay.events, player.replay.players);
  const status = page.querySelector(".guess-verdict");
  player.on("state time choice", () => {
    const [answer] = picks;
    const found = truth && truth !== "neither" && (answer === truth ? "right" : "wrong");
    const keys = answer ? [found, answer === verdict ? "agreed" : "differed"] : ["none"];
    const told = player.finished ? keys.filter(Boolean).map((key) => words.guesses[key]).join(" ") : "";
    if (status.textContent !== told) status.textContent = told;
  });
}
