// The words on any stage: what is being said, and a note in the middle.

import { html, icon, setAttribute, setChildren } from "../dom.js";

const LONG_CAPTION = 110;

export function drawCaption(root, line, speaker, occasion) {
  const caption = root.querySelector(".caption");
  const [name, text] = caption.children;
  setChildren(name, line && !line.untold && [line.aside && html("mark", {}, icon("eye"), line.aside), speaker, occasion && !line.aside && html("em", {}, occasion)]);
  text.textContent = line?.text ?? "";
  setAttribute(caption, "data-quote", line?.quote);
  caption.classList.toggle("thought", Boolean(line?.aside));
  caption.classList.toggle("narrated", !line?.seat);
  caption.classList.toggle("long", line?.text.length > LONG_CAPTION);
}

export function drawNote(root, note) {
  const card = root.querySelector(".table-note");
  card.classList.toggle("thought", Boolean(note?.thought));
  setChildren(card, note && [html("strong", {}, icon(note.icon), note.title), html("p", {}, note.text)]);
}
