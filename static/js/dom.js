// Elements are built from nodes and strings, never from markup, so text always stays text.

const SVG = "http://www.w3.org/2000/svg";
const SPRITE = new URL("../img/art.svg", import.meta.url).pathname;

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) setAttribute(node, name, value);
  setChildren(node, children);
  return node;
}

export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS(SVG, tag), attributes, children);

export const icon = (name) =>
  svg("svg", { class: "icon", "aria-hidden": true }, svg("use", { href: `${SPRITE}#${name}` }));

export const portrait = (role) => html("span", { class: "portrait", "data-role": role }, icon(role ?? "seat"));

/** Null and undefined remove the attribute. */
export function setAttribute(node, name, value) {
  if (value == null) node.removeAttribute(name);
  else node.setAttribute(name, value);
}

/** Leaves out what is falsy, so that a child can be written as `condition && node`. */
export function setChildren(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter(Boolean));
}

export const fill = (phrase, values) => phrase.replace(/\{(\w+)\}/g, (_, name) => values[name]);

/** Says nothing twice: a player's name may be that of their seat. */
export const dotted = (...parts) => [...new Set(parts.filter(Boolean))].join(" · ");

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

export function clockTime(time) {
  const pad = (number) => String(Math.floor(number)).padStart(2, "0");
  const [hours, minutes] = [Math.floor(time / 3600), Math.floor((time % 3600) / 60)];
  return `${hours ? `${hours}:${pad(minutes)}` : minutes}:${pad(time % 60)}`;
}

/** Private windows and third-party frames may refuse storage, and then nothing is kept. */
export function withStorage(use, area = "localStorage") {
  try {
    return use(window[area]);
  } catch {
    return null;
  }
}
