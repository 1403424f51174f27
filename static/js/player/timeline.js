// Questions about a replay's cues and times. Nothing here touches the page.

// Browsers round the time that they were sent to, and after a seek their sound runs a little ahead.
export const SLACK = 0.05;
const BREATH = 2;

export const cueAt = (cues, time) => cues.findLast(({ start }) => start <= time + SLACK) ?? null;

/** When an event is told; for a silent one, when the next is. */
export const startOf = (replay, seq) => replay.cues.find((cue) => cue.seq >= seq)?.start ?? replay.duration;

/** When an episode's turns reach an event. Its hook, which looks ahead, does not count. */
export function toldAt({ cues, highlights: [first] }, seq) {
  return (cues.find((cue) => cue.start >= first.start - SLACK && cue.seq >= seq) ?? cues.at(-1)).start;
}

/** The stretches that a view plays, as [start, end] in order. */
export function spansOf(replay, view) {
  if (view === "highlights") {
    return joined(replay.highlights.flatMap(({ spans }) => spans).sort(([a], [b]) => a - b));
  }
  if (view !== "guess") return [[0, Infinity]];
  const spans = [];
  replay.cues.forEach((cue, index) => {
    if (cue.secret) return;
    if (replay.cues[index - 1]?.secret === false) spans.at(-1)[1] = cue.end;
    else spans.push([cue.start, cue.end]);
  });
  return spans;
}

/** Highlights overlap, and a jump over a mere breath would stutter. */
function joined(spans) {
  const result = [];
  for (const [start, end] of spans) {
    const last = result.at(-1);
    if (last && start <= last[1] + BREATH) last[1] = Math.max(last[1], end);
    else result.push([start, end]);
  }
  return result;
}

export const lengthOf = (spans) => spans.reduce((sum, [start, end]) => sum + end - start, 0);

/** The first time from `time` on that is played, or null if none is left. */
export function nextPlayed(spans, time) {
  const span = spans.find(([, end]) => time < end);
  return span ? (time + SLACK >= span[0] ? time : span[0]) : null;
}

/** The same place in another timeline of the same game. */
export function carriedOver(time, before, after) {
  const cue = cueAt(before.cues, time);
  if (!cue) return 0;
  const ofEvent = (replay) => replay.cues.filter(({ seq }) => seq === cue.seq);
  return ofEvent(after)[ofEvent(before).indexOf(cue)]?.start ?? startOf(after, cue.seq);
}

/** The sentence of the full replay that a cue of the episode repeats, if there is one. */
export const sourceOf = (cue, full) =>
  full.cues.find(({ seq, seat, text }) => seq === cue.seq && seat === cue.seat && !cue.thought && text.includes(cue.text));

/** Seconds from `90`, `90s`, `1m30s` or `1:30`; null for anything else. */
export function parseTime(text) {
  const parts =
    /^(?:(\d+)h)?(?:(\d+)m)?(?:(\d+(?:\.\d+)?)s?)?$/.exec(text) ?? /^(?:(\d+):)?(\d+):(\d+)$/.exec(text);
  if (!text || !parts) return null;
  const [hours, minutes, seconds] = parts.slice(1).map((part) => Number(part ?? 0));
  return hours * 3600 + minutes * 60 + seconds;
}
