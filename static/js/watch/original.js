// In an edition: the thought on show, in the words in which it was had.

export function showOriginal(mind, replay, event) {
  const box = mind.querySelector(".original");
  if (!box) return;
  const words = replay.originalThoughts[event?.seq];
  box.hidden = !words;
  box.querySelector("blockquote").textContent = words ?? "";
}
