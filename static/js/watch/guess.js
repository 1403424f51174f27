// Guessing along: the viewer's suspects, and at the end how right they were.

import { dotted, fill, html, setChildren } from "../dom.js";

export function mountGuess(page, player, { suspects }, words) {
  const { players } = player.replay;
  // The possessed is no wolf to be found, and no innocent to be wronged.
  const wolves = players.filter(({ camp, role }) => camp === "wolves" && role !== "possessed");
  const innocent = players.filter(({ camp }) => camp === "village");
  const suspected = ({ seat }) => suspects.has(seat);

  player.on("cue choice", () => {
    const chip = (suspect) =>
      html("li", { class: "chip", "data-camp": player.over ? suspect.camp : null },
        dotted(fill(words.seat, suspect), suspect.name));
    setChildren(page.querySelector(".suspects"), players.filter(suspected).map(chip));
  });

  const status = page.querySelector(".guess-verdict");
  player.on("state time choice", () => {
    const found = wolves.filter(suspected).length;
    const score = { found, wolves: wolves.length, wrong: innocent.filter(suspected).length };
    const verdict = player.finished ? fill(words.verdict, score) : "";
    if (status.textContent !== verdict) status.textContent = verdict;
  });
}
