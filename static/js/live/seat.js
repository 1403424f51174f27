// A player's page.

import { fill, html, setChildren } from "../dom.js";
import { tableAfter } from "../stage/table.js";
import { Memory } from "./memory.js";
import { Reads } from "./reads.js";
import { Room, part } from "./room.js";
import { TurnForm } from "./turn.js";
import { Unsent } from "./unsent.js";

const room = new Room(1000);
const { config, words, playback, feed } = room;
const memory = new Memory(config.memory);
const reads = new Reads(part("reads"), memory, config.camps);
const form = new TurnForm(part("turn"), words, memory, send);
const unsent = new Unsent(part("unsent"), words, memory, form);
const agreed = part("agreement").elements.agreed;
const title = document.title;

// The turn that is on the screen.
let asked = null;
let flash = null;

async function send(move) {
  memory.set("sent", move);
  try {
    const { counted, past } = await feed.send(config.moves, JSON.stringify({ ...move, beliefs: reads.beliefs() }));
    if (!counted) unsent.compare(move, past);
    return counted;
  } catch (refusal) {
    say(refusal.message || words.waiting.gone);
    return false;
  }
}

function say(text) {
  flash = { text, until: feed.now() + 6 };
}

/** A turn waits for the events before it to be shown, but only while that costs none of its time. */
function dueTurn() {
  const { turn } = room.state;
  const running = turn && feed.now() >= turn.deadline - turn.limit;
  playback.speed = running && playback.isBehind ? 3 : 1;
  return turn && (running || !playback.isBehind) ? turn : null;
}

function greet(turn) {
  asked = turn;
  document.title = turn ? `● ${words.yourTurn}` : title;
  if (!turn) return;
  room.announce(`${words.yourTurn}. ${part("turn-ask").textContent}`);
  // A phone that buzzed at night would tell the room that its owner is awake.
  const secret = turn.phase === "night" || turn.type === "shot";
  if (!secret && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
  part("turn").scrollIntoView({ block: "nearest" });
}

function checksOf(events) {
  const checks = events.filter(({ type, result }) => type === "check" && result);
  return Object.fromEntries(checks.map(({ target, result }) => [target, words.sides[result]]));
}

room.addEventListener("state", () => {
  agreed.checked = room.state.agreed;
  unsent.settle(room.state.past);
  reads.restore(room.state.events.findLast((event) => event.player_beliefs)?.player_beliefs ?? []);
});

room.addEventListener("draw", () => {
  const events = playback.events.slice(0, playback.shown);
  const [turn, last] = [dueTurn(), playback.isBehind ? events.at(-1) : room.state.scene];
  const out = Boolean(tableAfter(events, config.players).get(config.me).fate);
  const spoken = playback.events.some(({ kind, seat, round }) => kind === "discussion" && seat === config.me && round === last?.round);
  const toSpeak = last?.phase === "day" && last.speaker !== config.me && !spoken && !out && !room.isOver;
  form.show(turn, toSpeak, feed.now(), room.state.halt === "stopped");
  if (turn?.number !== asked?.number) greet(turn);
  unsent.draw();
  if ((memory.get("shown") ?? 0) < playback.shown) memory.set("shown", playback.shown);

  part("briefing").hidden = events.some(({ phase }) => phase === "day");
  part("stage").classList.toggle("choosing", Boolean(turn?.targets.length));
  for (const seat of part("seats").querySelectorAll(".seat")) {
    seat.classList.toggle("eligible", Boolean(turn?.targets.includes(Number(seat.dataset.seat))));
  }
  room.marks = room.isOver ? {} : { chosen: [form.target], labels: { ...reads.labels(words), ...checksOf(events) } };
  if (flash?.until > feed.now()) room.notice = flash.text;
  else room.notice = turn ? "" : out && !room.isOver ? words.waiting.out : null;
});

room.addEventListener("ending", () => {
  const [{ winner }, { marks, note, scores }] = [playback.current, room.state.ending];
  if (winner) {
    part("ending-detail").prepend(`${words.results[winner]} · `);
    part("ending-title").textContent = winner === config.camps[config.roles[config.me]] ? words.won : words.lost;
  }
  const figure = ({ label, explanation, value, chance }) =>
    html("div", { title: explanation },
      html("dt", {}, label),
      html("dd", {}, value, html("small", {}, chance ? fill(words.byChance, { chance }) : "")));
  part("ending-scores").hidden = !note;
  part("ending-note").textContent = note;
  setChildren(part("ending-marks"), marks.map(figure));
  setChildren(part("ending-dimensions"), scores.map(figure));
});

part("stage").addEventListener("seat", ({ detail: seat }) => {
  if (!form.choose(seat) && !asked && seat !== config.me) {
    room.selectTab("tab-reads");
    reads.point(seat);
  }
  room.draw();
});

agreed.onchange = () =>
  feed.send(config.agreement, new URLSearchParams({ agreed: agreed.checked })).catch(() => say(words.waiting.gone));

// Turns are short, and a phone that has gone to sleep would miss them.
const stayAwake = () => document.hidden || room.isOver || navigator.wakeLock?.request().catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
stayAwake();

// A first visit is shown the game from its start, unless the player has moved on another device.
room.start((events) => Math.max(memory.get("shown") ?? 0, events.findLastIndex(({ seat }) => seat === config.me) + 1));
