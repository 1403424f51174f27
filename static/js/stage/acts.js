// What an event looks like: a sign in the middle of the table, and arrows between seats.

const DEATH_ICONS = { knife: "knife", poison: "poison", exile: "ballot", shot: "shot", self_destruct: "blast" };

/**
 * The picture of the last event, or null for one that has none.
 * `about` lists the seats that it befalls, and `arrows` holds pairs of seats.
 */
export function actOf(events, words) {
  const event = events.at(-1);
  const about = event.targets ?? (event.target ? [event.target] : []);
  const arrows = event.seat && event.target ? [[event.seat, event.target]] : [];
  const act = (icon, title, more) => ({ icon, title, about, arrows, ...more });

  switch (event.type) {
    case "guard":
      return act("shield", words.acts.guard, { role: "guard" });
    case "kill":
      return act("knife", words.acts.kill, { camp: "wolves", arrows: packsArrows(events, event) });
    case "potion":
      return act(event.kind === "poison" ? "poison" : "antidote", words.acts[event.kind], {
        role: "witch",
        plain: event.kind === "none",
      });
    case "check":
      return act("eye", words.acts.check, { role: "seer", finding: event.result });
    case "dawn":
      return act("sun", about.length ? words.acts.dawn : words.acts.peace, { plain: !about.length });
    case "death":
      return act(DEATH_ICONS[event.cause], words.fates[event.cause]);
    case "tally": {
      const tied = event.target ? [] : leadersOf(event.ballots);
      return act("ballot", tied.length > 1 ? words.tie : words.acts[event.kind], {
        about: tied.length > 1 ? tied : about,
        ballots: event.ballots,
        arrows: event.ballots.filter(({ target }) => target).map(({ seat, target }) => [seat, target]),
      });
    }
    case "shot":
      return act("shot", words.acts.shot, { role: "hunter" });
    case "self_destruct":
      return act("blast", words.acts.self_destruct, { camp: "wolves", about: [event.seat] });
    case "idiot_reveal":
    case "reveal":
      return act("mask", words.roles[event.role ?? "idiot"], { role: event.role ?? "idiot" });
    case "candidates":
    case "sheriff":
    case "badge":
      return act("star", words.acts[event.type]);
    case "game_over":
      return act("trophy", words.results[event.winner ?? "draw"], {
        camp: event.winner,
        detail: words.winTypes[event.win_type],
      });
    default:
      return null;
  }
}

export const votesFor = (seat, ballots) =>
  ballots.reduce((sum, { target, weight = 1 }) => sum + (target === seat ? weight : 0), 0);

function leadersOf(ballots) {
  const named = [...new Set(ballots.map(({ target }) => target).filter(Boolean))];
  const most = Math.max(...named.map((seat) => votesFor(seat, ballots)));
  return named.filter((seat) => votesFor(seat, ballots) === most).sort((a, b) => a - b);
}

function packsArrows(events, kill) {
  return events
    .filter(({ type, round, target }) => type === "kill_vote" && round === kill.round && target)
    .map(({ seat, target }) => [seat, target]);
}
