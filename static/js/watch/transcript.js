// The transcript follows the replay, and a click on a sentence goes there.

import { sourceOf } from "../player/timeline.js";

// After scrolling by hand, a reader is left alone for this long.
const READING_MS = 5000;

export function mountTranscript(panel, player) {
  const passages = [...panel.querySelectorAll(".passage")];
  const seqOf = (passage) => Number(passage.dataset.seq);
  const sentencesOf = (passage) => [...passage.querySelectorAll("p > span")];
  const cuesOf = (passage) => player.full.cues.filter(({ seq }) => seq === seqOf(passage));
  let touched = -Infinity;
  let sentence = null;
  let shown = null;

  function follow() {
    if (!shown?.offsetParent || performance.now() - touched < READING_MS) return;
    const top = shown.getBoundingClientRect().top - panel.getBoundingClientRect().top;
    panel.scrollTop += top - panel.clientHeight / 3;
  }

  player.on("cue view", () => {
    const current = passages.find((passage) => seqOf(passage) === player.seq);
    for (const passage of passages) {
      passage.classList.toggle("current", passage === current);
      passage.hidden = player.guessing && seqOf(passage) > player.seq;
    }
    for (const scene of panel.children) {
      scene.hidden = player.guessing && seqOf(scene.querySelector(".passage")) > player.seq;
    }
    sentence?.removeAttribute("aria-current");
    const cue = player.inEpisode && player.cue ? sourceOf(player.cue, player.full) : player.cue;
    sentence = current && sentencesOf(current)[cuesOf(current).indexOf(cue)];
    shown = sentence ?? current;
    sentence?.setAttribute("aria-current", "true");
    follow();
  });
  panel.classList.add("following");
  new ResizeObserver(follow).observe(panel);

  for (const name of ["wheel", "touchmove", "pointerdown", "keydown"]) {
    panel.addEventListener(name, () => (touched = performance.now()), { passive: true });
  }
  panel.addEventListener("click", (event) => {
    const passage = event.target.closest(".passage");
    if (!passage || event.target.closest(".original") || !getSelection().isCollapsed) return;
    event.preventDefault();
    const cue = cuesOf(passage)[sentencesOf(passage).indexOf(event.target)];
    if (cue) player.seekFull(cue.start);
    else player.seekEvent(seqOf(passage));
  });
}
