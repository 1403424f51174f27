// The review screen: adding, moving and citing lines.

import { hear } from "./hearing.js";
import { desk } from "./page.js";

const form = document.getElementById("review");
const picker = document.getElementById("picker");
const SCROLLED = `scrolled:${location.pathname}`;
const FLAGGED = ".line:has(.verdict [data-tone=bad], .verdict [data-tone=warn])";
let citing = null;
let lastFlagged = null;

const fieldOf = (line, name) => line.querySelector(`[name="${line.dataset.prefix}-${name}"]`);
const isUnsaved = () => form.closest("[data-unsaved]");

function markUnsaved() {
  desk.dataset.unsaved = "";
}

function fill(line, values) {
  for (const name of ["text", "events", "seq", "kind"]) {
    const field = fieldOf(line, name);
    if (field && name in values) field.value = values[name];
  }
  line.dataset.changed = "";
  markUnsaved();
}

function addLine(part, place) {
  const total = part.querySelector("[name$=-TOTAL_FORMS]");
  const markup = part.querySelector("template").innerHTML.replaceAll("__prefix__", total.value++);
  const line = document.createRange().createContextualFragment(markup).firstElementChild;
  const lines = part.querySelector(".lines");
  return lines.insertBefore(line, lines.children[place] ?? null);
}

function move(button, swap) {
  swap(button.closest(".line"));
  button.focus();
  markUnsaved();
}

const citedBy = (line) => fieldOf(line, "events").value.match(/\d+/g) ?? [];

const tools = {
  hear,
  up: (button) => move(button, (line) => line.previousElementSibling?.before(line)),
  down: (button) => move(button, (line) => line.nextElementSibling?.after(line)),
  add(button) {
    const line = addLine(button.closest("section"));
    fill(line, {});
    line.querySelector("select, textarea").focus();
  },
  use(button) {
    const part = button.closest("section");
    const isList = part.querySelector("template");
    const line = isList ? addLine(part, button.dataset.place) : part.querySelector(".line");
    fill(line, button.dataset);
    if (isList) button.closest("li").remove();
    fieldOf(line, "text").focus();
  },
  flagged() {
    const lines = [...form.querySelectorAll(FLAGGED)];
    lastFlagged = lines[(lines.indexOf(lastFlagged) + 1) % lines.length];
    lastFlagged.scrollIntoView({ block: "center" });
    fieldOf(lastFlagged, "text").focus({ preventScroll: true });
  },
  cite(button) {
    citing = button.closest(".line");
    for (const box of picker.querySelectorAll("[type=checkbox]")) {
      box.checked = citedBy(citing).includes(box.value);
    }
    picker.showModal();
    picker.querySelector(":checked")?.scrollIntoView({ block: "center" });
  },
};

picker.addEventListener("change", ({ target }) => {
  if (target.type !== "checkbox") return;
  const others = citedBy(citing).filter((seq) => seq !== target.value);
  const events = target.checked ? [...others, target.value] : others;
  fill(citing, { events: events.sort((a, b) => a - b).join(", ") });
});

form.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-tool]");
  if (button) tools[button.dataset.tool](button);
});

desk.addEventListener("input", ({ target }) => {
  if (target.dataset.filter) {
    const wanted = target.value.toLowerCase();
    for (const row of desk.querySelectorAll(target.dataset.filter)) {
      row.hidden = !row.textContent.toLowerCase().includes(wanted);
    }
  } else if (target.name && target.closest(".parts")) {
    markUnsaved();
    if (/-(text|events|seat|seq)$/.test(target.name)) fill(target.closest(".line"), {});
  }
});

// Enter presses the button beside the field, and not the form's first.
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || event.target.tagName !== "INPUT") return;
  event.preventDefault();
  event.target.closest("[data-enter]")?.querySelector("button").click();
});

document.addEventListener("keydown", (event) => {
  const save = form.querySelector("[value=save]");
  if (save && event.key === "s" && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    save.click();
  }
});

form.addEventListener("submit", ({ submitter }) => {
  form.querySelectorAll("[name$=-ORDER]").forEach((order, place) => (order.value = place + 1));
  if (/^(save|sign)/.test(submitter?.value)) sessionStorage.setItem(SCROLLED, scrollY);
});

desk.addEventListener("outdated", (event) => {
  if (!isUnsaved()) return;
  event.preventDefault();
  document.getElementById("outdated").hidden = false;
});

// Saving leaves the editor where they were, unless there is a fault to see.
const scrolled = sessionStorage.getItem(SCROLLED);
sessionStorage.removeItem(SCROLLED);
addEventListener("load", () => {
  const fault = form.querySelector(".errorlist");
  if (fault) fault.scrollIntoView({ block: "center" });
  else if (scrolled && !isUnsaved() && !("refused" in desk.dataset)) scrollTo(0, Number(scrolled));
});
