// Guessing along: the viewer's suspects, and at the end how right they were.

import { fill, html, setChildren } from "../dom.js";

export function mountGuess(panel, player, { suspects }, words) {
  const { players } = player.replay;
  const wolves = players.filter(({ camp }) => camp === "wolves");

  player.on("cue choice", () => {
    const named = players.filter(({ seat }) => suspects.has(seat));
    const found = wolves.filter(({ seat }) => suspects.has(seat)).length;
    const chip = (suspect) =>
      html("li", { class: "chip", "data-camp": player.over ? suspect.camp : null },
        `${fill(words.seat, suspect)} · ${suspect.name}`);
    setChildren(panel.querySelector(".suspects"), named.map(chip));

    const verdict = player.over ? fill(words.verdict, { found, wolves: wolves.length, wrong: named.length - found }) : "";
    const status = panel.querySelector(".guess-verdict");
    if (status.textContent !== verdict) status.textContent = verdict;
  });
}
