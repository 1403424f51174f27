// The state of each seat after a list of events, whose changes media/scene.py has worked out.

export function tableAfter(events, players) {
  const seats = new Map(players.map(({ seat }) => [seat, {}]));
  for (const [seat, trait, value] of events.flatMap(({ changes }) => changes)) seats.get(seat)[trait] = value;
  return seats;
}
