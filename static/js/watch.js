// The match page: the player, and everything round it that follows it.

import { clockTime } from "./dom.js";
import { mountPlayer, words } from "./player/mount.js";
import { startOf } from "./player/timeline.js";
import { mountGuess } from "./watch/guess.js";
import { mountMenus } from "./watch/menus.js";
import { mountMind } from "./watch/mind.js";
import { mountMistakes } from "./watch/mistakes.js";
import { mountTabs } from "./watch/tabs.js";
import { mountTranscript } from "./watch/transcript.js";

const page = document.querySelector(".watch");
// A click on a seat follows its mind in the god's view, and suspects it when guessing along.
const choice = { followed: null, suspects: new Set() };

const player = await mountPlayer(page, ({ guessing, cue }) => {
  if (!guessing) return { chosen: [choice.followed] };
  const invitation = cue ? {} : { line: { text: words.guessHint, untold: true } };
  return { chosen: [...choice.suspects], chosenLabel: words.suspected, ...invitation };
});

const selectTab = mountTabs(page.querySelector(".tabs"));
if (player) {
  mountMind(page.querySelector("#mind"), player, choice, words);
  mountMistakes(page, player);
  mountGuess(page, player, choice, words);
  mountTranscript(page.querySelector("#transcript"), player);
  mountMenus(page.querySelector(".actions"), player, words);
  mountSeats();
  mountJumps();
  player.addEventListener("view", keepViewInAddress);
}
showRelated(document.querySelector(".related"));

function mountSeats() {
  page.querySelector(".stage").addEventListener("seat", ({ detail: seat }) => {
    if (!player.guessing) {
      choice.followed = choice.followed === seat ? null : seat;
      selectTab("tab-mind");
    } else if (!player.over && !choice.suspects.delete(seat)) choice.suspects.add(seat);
    player.dispatchEvent(new Event("choice"));
  });
  page.querySelector(".unfollow").onclick = () => {
    choice.followed = null;
    player.dispatchEvent(new Event("choice"));
    page.querySelector("#mind").focus({ preventScroll: true });
  };
}

/** The summary's sentences, the highlights and the mistakes. */
function mountJumps() {
  page.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-seq]");
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    player.seekEvent(Number(link.dataset.seq));
    player.play();
    page.querySelector(".player").scrollIntoView({ block: "nearest" });
  });
  player.on("load", () => {
    for (const stamp of page.querySelectorAll("[data-seq] .stamp")) {
      stamp.textContent = clockTime(startOf(player.replay, Number(stamp.closest("[data-seq]").dataset.seq)));
    }
  });
}

function keepViewInAddress() {
  const url = new URL(location);
  if (player.view === "god") url.searchParams.delete("view");
  else url.searchParams.set("view", player.view);
  history.replaceState(null, "", url);
}

async function showRelated(section) {
  const response = section && (await fetch(section.dataset.url).catch(() => null));
  if (!response?.ok) return;
  const cards = new DOMParser().parseFromString(await response.text(), "text/html").querySelector(".cards");
  if (cards) section.append(cards);
  section.hidden = !cards;
}
