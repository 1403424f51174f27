// The staff's page: every event, with the calls and what they cost.

import { dotted, fill, html, setChildren } from "../dom.js";
import { Room, part } from "./room.js";

const room = new Room(2000);

room.addEventListener("state", () => {
  const { desk } = room.state;
  for (const figure of document.querySelectorAll("[data-figure]")) {
    figure.textContent = [desk[figure.dataset.figure]].flat().join(room.words.comma);
    figure.parentElement.hidden = !figure.textContent;
  }
  setChildren(part("calls"), desk.calls.map(({ seat, model, status, error, seconds, cost, url }) =>
    html("div", { class: "entry" },
      html("p", {}, html("a", { href: url }, dotted(seat && fill(room.words.seat, { seat }), model))),
      html("p", { class: "muted" }, dotted(status, seconds && `${seconds} s`, cost, error)))));
});
room.start();
