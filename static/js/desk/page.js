// Keeps a screen of the desk current. `data-poll` gives the seconds between looks, and each
// `data-live` part is replaced when its version, or else its markup, has changed on the server,
// unless something is typed in it.
// Buttons may ask first (`data-confirm`), or copy a field (`data-copy`).

import "./files.js";

export const desk = document.getElementById("desk");

const versionOf = (part) => part.dataset.live || part.outerHTML;
const liveParts = (root) => [...root.querySelectorAll("[data-live]")];
const seen = new Map(liveParts(document).map((part) => [part.id, versionOf(part)]));

async function freshPage() {
  try {
    const response = await fetch(location.href, { headers: { "Desk-Poll": "1" } });
    if (!response.ok || response.redirected) return null;
    return new DOMParser().parseFromString(await response.text(), "text/html");
  } catch {
    return null; // The server is restarting; the next look will tell.
  }
}

function update(page) {
  const fresh = page.getElementById("desk");
  if (fresh.dataset.version !== desk.dataset.version) {
    // A screen with unsaved work cancels the event.
    if (desk.dispatchEvent(new Event("outdated", { cancelable: true }))) location.reload();
    delete desk.dataset.poll;
    return;
  }
  for (const part of liveParts(page)) {
    const shown = document.getElementById(part.id);
    if (seen.get(part.id) === versionOf(part) || shown?.querySelector("[data-unsaved]")) continue;
    seen.set(part.id, versionOf(part));
    shown?.replaceWith(part);
  }
  desk.dataset.poll = fresh.dataset.poll ?? "";
}

function lookLater() {
  if (!desk.dataset.poll) return;
  setTimeout(async () => {
    const page = document.hidden ? null : await freshPage();
    if (page) update(page);
    lookLater();
  }, desk.dataset.poll * 1000);
}

lookLater();

desk.addEventListener("click", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

desk.addEventListener("click", async ({ target }) => {
  if (!target.dataset.copy) return;
  const field = document.getElementById(target.dataset.copy);
  field.select();
  if (!navigator.clipboard) return;
  await navigator.clipboard.writeText(field.value);
  target.textContent = target.dataset.done;
});
