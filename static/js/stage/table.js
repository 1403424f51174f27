// The state of the table after a list of events. Public events alone tell who is alive.

const NIGHT_MARKS = { kill: "knife", guard: "shield" };

export function tableAfter(events, players) {
  const seats = new Map(players.map(({ seat }) => [seat, { marks: [] }]));
  const update = (seat, facts) => seat && Object.assign(seats.get(seat), facts);
  let sheriff = null;

  for (const event of events) {
    switch (event.type) {
      case "kill":
      case "guard":
      case "potion":
        if (event.kind !== "none") seats.get(event.target)?.marks.push(NIGHT_MARKS[event.type] ?? event.kind);
        break;
      case "dawn":
        for (const state of seats.values()) state.marks = [];
        for (const seat of event.targets) update(seat, { fate: "out" });
        break;
      case "tally":
        if (event.kind === "exile") update(event.target, { fate: "exile" });
        else sheriff = event.target;
        break;
      case "shot":
        update(event.target, { fate: "shot" });
        break;
      case "self_destruct":
        update(event.seat, { fate: "self_destruct" });
        break;
      case "death":
        update(event.target, { fate: event.cause });
        break;
      case "idiot_reveal":
        update(event.target, { fate: null, shown: "idiot" });
        break;
      case "reveal":
        update(event.target, { shown: event.role });
        break;
      case "speech":
        if (event.claims?.role) update(event.seat, { claim: event.claims.role });
        break;
      case "sheriff":
      case "badge":
        sheriff = event.target;
        break;
    }
  }
  return { seats, sheriff };
}
