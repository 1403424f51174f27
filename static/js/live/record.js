// The written record of what a viewer has seen, the latest first.

import { dotted, fill, html, setChildren } from "../dom.js";

/** One event as a sentence, or null for one that needs none. */
export function sentenceOf(event, words) {
  const name = (seat) => (seat ? fill(words.seat, { seat }) : words.told.nobody);
  const key = {
    potion: event.kind,
    check: event.target ? "check" : "noCheck",
    dawn: event.targets?.length ? "dawn" : "peace",
    tally: event.target ? { exile: "exile", sheriff: "election" }[event.kind] : "undecided",
  }[event.type];
  const phrase = event.type === "game_over" ? words.results[event.winner ?? "draw"] : words.told[key ?? event.type];
  if (!phrase) return null;
  return fill(phrase, {
    seat: name(event.seat),
    target: name(event.target),
    targets: event.targets?.map(name).join(words.comma) || words.told.nobody,
    result: words.sides[event.result],
  });
}

export const silenceOf = (event, words) => (event.missed ? words.missed : words.silence);

export function drawRecord(root, events, { words, players, language }) {
  const scenes = new Map();
  for (const event of [...events].reverse()) {
    const entry = "text" in event ? speech(event, words, players, language) : deed(event, words);
    if (!entry) continue;
    if (event.reasoning) entry.append(html("p", { class: "thought", lang: language }, event.reasoning));
    const title = fill(words[event.phase], event);
    scenes.set(title, [...(scenes.get(title) ?? []), entry]);
  }
  setChildren(root, [...scenes].map(([title, entries]) => html("section", {}, html("h2", {}, title), entries)));
}

function speech(event, words, players, language) {
  const { seat, text, claims } = event;
  const speaker = dotted(fill(words.seat, { seat }), players[seat - 1].name);
  const remarks = [
    words.speeches[event.kind ?? event.type],
    claims?.role && fill(words.claims, { role: words.roles[claims.role] }),
    ...(claims?.checks ?? []).map((check) => `${fill(words.seat, check)} → ${words.sides[check.camp]}`),
  ];
  return html("div", { class: "entry said", "data-type": event.type },
    html("p", { class: "speaker row" },
      html("b", {}, speaker),
      remarks.filter(Boolean).map((remark) => html("span", { class: "badge" }, remark))),
    text ? html("p", { lang: language }, text) : html("p", { class: "muted" }, silenceOf(event, words)));
}

function deed(event, words) {
  const sentence = sentenceOf(event, words);
  return sentence && html("div", { class: "entry deed" }, html("p", {}, sentence), event.ballots && ballots(event, words));
}

function ballots(tally, words) {
  const voters = new Map();
  for (const { seat, target } of tally.ballots) voters.set(target, [...(voters.get(target) ?? []), seat]);
  const rows = [...voters].sort((a, b) => b[1].length - a[1].length);
  return html("ul", { class: "chips" }, rows.map(([seat, seats]) =>
    html("li", { class: "chip" }, `${seats.join(words.comma)} → ${seat ? fill(words.seat, { seat }) : words.abstains}`)));
}
