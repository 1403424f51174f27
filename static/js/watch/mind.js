// The god's view: what a player thinks in private, held against the truth.

import { capitalised, dotted, fill, html, icon, portrait, setChildren } from "../dom.js";
import { showOriginal } from "./original.js";

const hasMind = (event) => Boolean(event.reasoning || event.player_beliefs?.length);

function markOf(guess, truth) {
  if (!truth || truth.camp === "unknown") return null;
  if (guess.camp !== truth.camp) return "wrong";
  return [guess.role, truth.role].includes("unknown") || guess.role === truth.role ? "right" : "near";
}

export function mountMind(panel, player, choice, words) {
  const [mind, hint] = [panel.querySelector(".mind"), panel.querySelector(".mind-hint")];
  const { players } = player.replay;
  const anyMind = player.replay.events.some(hasMind);
  let shown;

  /** A guess by its role, or else its camp, marked where the truth is known. */
  function verdict(guess, truth, more) {
    if (!guess || guess.camp === "unknown") return html("td", { class: "muted" }, words.roles[guess?.role] ?? "–");
    const mark = markOf(guess, truth);
    return html("td", { class: mark, title: words[mark] },
      mark && [icon(mark), html("span", { class: "visually-hidden" }, `${words[mark]}: `)],
      capitalised(words.roles[guess.role] ?? words.camps[guess.camp]), more);
  }

  function row(belief, event, events) {
    const other = players[belief.seat - 1];
    const theirs = events.findLast((e) => e.seq <= event.seq && e.seat === other.seat && e.player_beliefs?.length);
    const seenAs = theirs?.player_beliefs.find(({ seat }) => seat === event.seat);
    const sure = belief.confidence != null && html("small", {}, `${Math.round(100 * belief.confidence)}%`);
    return html("tr", {},
      html("th", { scope: "row", "data-role": other.role, title: other.name },
        html("b", {}, `${other.seat}`), portrait(other.role),
        html("span", { class: "true-role" }, capitalised(words.roles[other.role]))),
      verdict(belief, other, sure),
      verdict(belief.sees_me_as, seenAs));
  }

  player.on("cue view choice", () => {
    panel.querySelector(".unfollow").hidden = !choice.followed;
    const events = player.guessing ? [] : player.events;
    const seat = choice.followed ?? (anyMind ? player.cue?.seat : null);
    const event = events.findLast((e) => hasMind(e) && (!seat || e.seat === seat));
    const thinker = !player.guessing && players[(seat ?? event?.seat) - 1];
    const wanted = `${thinker?.seat} ${event?.seq}`;
    if (wanted === shown) return;
    shown = wanted;
    mind.hidden = !thinker;
    hint.hidden = Boolean(thinker);
    if (!thinker) return;

    setChildren(mind.querySelector(".mind-head"),
      portrait(thinker.role),
      html("strong", {}, dotted(fill(words.seat, thinker), thinker.name)),
      html("span", {},
        html("b", { "data-role": thinker.role }, capitalised(words.roles[thinker.role])),
        event && ` · ${event.round ? fill(words[event.phase], event) : words.prologue}`));
    const thoughts = mind.querySelector(".mind-thoughts");
    thoughts.textContent = event?.reasoning || words.noThoughts;
    thoughts.scrollTop = 0;
    showOriginal(mind, player.replay, event);
    const beliefs = event?.player_beliefs ?? [];
    mind.querySelector(".beliefs").hidden = !beliefs.length;
    setChildren(mind.querySelector("tbody"), beliefs.map((belief) => row(belief, event, events)));
  });
}
