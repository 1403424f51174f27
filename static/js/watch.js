// The match page: the player, and everything round it that follows it.

import { clockTime } from "./dom.js";
import { mountPlayer, words } from "./player/mount.js";
import { addView } from "./player/resume.js";
import { startOf, toldAt } from "./player/timeline.js";
import * as debate from "./watch/debate.js";
import { mountMenus } from "./watch/menus.js";
import { mountMistakes } from "./watch/mistakes.js";
import { mountTabs } from "./watch/tabs.js";
import { mountTranscript } from "./watch/transcript.js";
import * as werewolf from "./watch/werewolf.js";

const page = document.querySelector(".watch");
const kind = page.querySelector(".hall") ? debate : werewolf;
const player = await mountPlayer(page, (state) => {
  const invitation = state.guessing && !state.cue ? { line: { text: words.guessHint, untold: true } } : {};
  return { ...kind.chosen(state), chosenLabel: state.guessing ? words.suspected : null, ...invitation };
});

const selectTab = mountTabs(page.querySelector(".tabs"));
if (player) {
  kind.mount(page, player, words, selectTab);
  mountMistakes(page, player);
  mountTranscript(page.querySelector("#transcript"), player);
  mountMenus(page.querySelector(".actions"), player, words);
  mountJumps();
  player.addEventListener("view", keepViewInAddress);
}
showRelated(document.querySelector(".related"));

/** The summary's sentences, the highlights and the mistakes. */
function mountJumps() {
  page.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-seq]");
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const time = inEpisode(link);
    if (time === undefined) player.seekEvent(Number(link.dataset.seq));
    else player.seek(time);
    player.play();
    page.querySelector(".player").scrollIntoView({ block: "nearest" });
  });
  player.on("load", () => {
    for (const stamp of page.querySelectorAll("[data-seq] .stamp")) {
      const link = stamp.closest("[data-seq]");
      stamp.textContent = clockTime(inEpisode(link) ?? startOf(player.full, Number(link.dataset.seq)));
    }
  });
}

/** The story follows the episode. A mistake needs its very words, which only the full replay has. */
function inEpisode(link) {
  if (player.inEpisode && link.closest(".summary, .moments")) return toldAt(player.replay, Number(link.dataset.seq));
}

function keepViewInAddress() {
  const url = new URL(location);
  // The link's place may be on another timeline than this view's.
  url.searchParams.delete("t");
  if (url.hash.startsWith("#event-")) url.hash = "";
  history.replaceState(null, "", addView(url, player));
}

async function showRelated(section) {
  const response = section && (await fetch(section.dataset.url).catch(() => null));
  if (!response?.ok) return;
  const cards = new DOMParser().parseFromString(await response.text(), "text/html").querySelector(".cards");
  if (cards) section.append(cards);
  section.hidden = !cards;
}
