// The menus under the title: sharing, downloads and keys.

import { html } from "../dom.js";
import { addView } from "../player/resume.js";

export function mountMenus(root, player, words) {
  const share = root.querySelector(".share");
  const field = (name) => share.querySelector(`[name="${name}"]`);
  const status = share.querySelector('[role="status"]');

  function address(path) {
    const url = new URL(path, share.dataset.url);
    if (field("timed").checked) url.searchParams.set("t", Math.floor(player.clock.time));
    return addView(url, player).href;
  }

  function refresh() {
    const frame = { src: address("embed/"), width: "100%", height: 600, frameborder: 0, title: "Wolfcast", allow: "fullscreen" };
    field("link").value = address("");
    field("embed").value = html("iframe", frame).outerHTML;
  }

  share.parentElement.ontoggle = field("timed").onchange = () => {
    refresh();
    status.textContent = "";
  };
  // A field that is being copied by hand must hold still.
  player.on("time view", () => share.parentElement.open && !document.activeElement.matches(".share [readonly]") && refresh());
  for (const button of share.querySelectorAll("[data-copy]")) {
    button.onclick = () => {
      refresh();
      // Where the clipboard is refused, as on plain HTTP, the selection is left to copy by hand.
      const input = field(button.dataset.copy);
      input.select();
      navigator.clipboard?.writeText(input.value).then(() => (status.textContent = words.copied), () => {});
    };
  }

  for (const menu of root.querySelectorAll("details")) {
    // The buttons stand at the fold, so a menu would open out of sight.
    menu.addEventListener("toggle", () => menu.open && menu.lastElementChild.scrollIntoView({ block: "nearest" }));
    document.addEventListener("click", ({ target }) => menu.contains(target) || (menu.open = false));
    document.addEventListener("keydown", ({ key }) => {
      if (key !== "Escape" || !menu.open) return;
      menu.open = false;
      menu.firstElementChild.focus();
    });
  }
  player.on("load", () => {
    root.querySelector(".audio-download").hidden = !player.full.sound.url;
    root.querySelector(".episode-download").hidden = !player.full.episode.sound.url;
  });
}
