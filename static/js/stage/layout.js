// Where the seats stand, for any number of them in a room of any shape.

const STEPS = 720;
const LARGEST = 88;
const SMALLEST = 20;
// Rather than shrink portraits below this, the table grows corners and drops the roles' names.
const COMFORTABLE = 42;
// And rather than shrink them below this, it drops the players' names too.
const LEGIBLE = 26;
const LONGEST_NAME = 150;
const [NAME_LINE, MOST_LINES] = [14, 3];

/**
 * The largest portraits that do not collide, clockwise from the top. Lengths are pixels.
 * Names get more lines while `cutsNames(layout)`, as far as there is room.
 */
export function layOut(count, width, height, cutsNames) {
  let layout = withLines(count, width, height, 1);
  while (!layout.nameless && layout.lines < MOST_LINES && cutsNames(layout)) {
    const taller = withLines(count, width, height, layout.lines + 1);
    if (taller.nameless) break;
    layout = taller;
  }
  return layout;
}

function withLines(count, width, height, lines) {
  const roomy = largest(count, width, height, { lines });
  if (roomy.size >= COMFORTABLE) return roomy;
  const crowded = largest(count, width, height, { lines, crowded: true });
  return crowded.size >= LEGIBLE ? crowded : largest(count, width, height, { lines, crowded: true, nameless: true });
}

function largest(count, width, height, { lines, crowded = false, nameless = false }) {
  const label = nameless ? 0 : (crowded ? 17 : width < 560 ? 33 : 38) + (lines - 1) * NAME_LINE;
  const narrowest = nameless ? 0 : width < 560 ? 68 : 92;
  const rows = nameless ? 3.6 : crowded ? 5 : 6.2;
  // A table for a few is rounder, or its ends would be empty.
  const stretch = crowded ? 1.9 : 0.6 + count * 0.033;
  for (let size = Math.min(LARGEST, Math.round(height / rows), Math.round(width / 7)); ; size -= 2) {
    const box = { width: Math.max(size * 1.75, narrowest), height: size + label + (crowded ? 6 : 8) };
    const ring = {
      x: width / 2,
      y: (height - label) / 2,
      across: Math.min((width - box.width) / 2, height * stretch),
      down: (height - box.height) / 2,
    };
    const { gap, places } = spaceOut(count, trace(ring, crowded ? 3.6 : 2.7), box);
    if (gap >= 1 || size <= SMALLEST) {
      // The height that is free between the seats at the top and those at the bottom.
      const middle = 2 * (ring.down - size / 2 - label);
      // A name may take all the room that its neighbours and the stage's edges leave.
      const name = ({ x }) => Math.min(box.width * gap - 2, 2 * x, 2 * (width - x), LONGEST_NAME);
      const named = places.map((place) => ({ ...place, name: name(place) }));
      return { size, label, box, ring, middle, lines, crowded, nameless, places: named };
    }
  }
}

/** Points down the right half of the ring. An ellipse has a squareness of 2. */
function trace(ring, squareness) {
  const bulge = (value) => Math.sign(value) * Math.abs(value) ** (2 / squareness);
  return Array.from({ length: STEPS + 1 }, (_, step) => {
    const angle = (Math.PI * step) / STEPS;
    return { x: ring.x + ring.across * bulge(Math.sin(angle)), y: ring.y - ring.down * bulge(Math.cos(angle)) };
  });
}

/** Places on the path with the widest even gap between neighbours. At a gap of 1 their boxes touch. */
function spaceOut(count, path, box) {
  const distance = (a, b) => Math.max(Math.abs(a.x - b.x) / box.width, Math.abs(a.y - b.y) / box.height);
  const beside = Math.floor((count - 1) / 2);
  function walk(gap) {
    const steps = [path[0]];
    for (const point of path) if (distance(point, steps.at(-1)) >= gap) steps.push(point);
    const right = steps.slice(1, beside + 1);
    const left = right.map(({ x, y }) => ({ x: 2 * path[0].x - x, y })).reverse();
    return [path[0], ...right, ...(count % 2 ? [] : [path.at(-1)]), ...left];
  }
  let [gap, tooWide] = [0, 16];
  while (tooWide - gap > 0.002) {
    const tried = (gap + tooWide) / 2;
    const places = walk(tried);
    if (places.length === count && distance(places[beside], places[beside + 1]) >= tried) gap = tried;
    else tooWide = tried;
  }
  return { gap, places: walk(gap) };
}

/** An arrow that bows over the table, as two SVG paths. A seat that names itself gets a ring. */
export function arrowBetween(from, to, { ring, size }) {
  const gap = size / 2 + 7;
  if (from === to) return { shaft: `M${to.x} ${to.y - gap}a${gap} ${gap} 0 1 1 -0.1 0`, head: "" };
  const bend = { x: (from.x + to.x) / 4 + ring.x / 2, y: (from.y + to.y) / 4 + ring.y / 2 };
  const inward = (seat, length, turn = 0) => {
    const angle = Math.atan2(bend.y - seat.y, bend.x - seat.x) + turn;
    return { x: seat.x + length * Math.cos(angle), y: seat.y + length * Math.sin(angle) };
  };
  // An arrow that arrives from below stops short of the name under the portrait.
  const clear = (seat) => gap + (bend.y - seat.y > Math.abs(bend.x - seat.x) * 0.6 ? 40 : 0);
  const tip = inward(to, clear(to));
  const point = ({ x, y }) => `${x} ${y}`;
  return {
    shaft: `M${point(inward(from, gap))}Q${point(bend)} ${point(inward(to, clear(to) + 8))}`,
    head: `M${point(tip)}L${point(inward(to, clear(to) + 13, 6 / (clear(to) + 13)))}
      ${point(inward(to, clear(to) + 13, -6 / (clear(to) + 13)))}z`,
  };
}
