"""Holds one assertion against what its seat had seen. A doubt goes to the seat."""

from dataclasses import dataclass

from games.werewolf.mistakes.assertions import Assertion, Rule, Topic
from games.werewolf.rules import events as ev
from games.werewolf.rules.board import Rules
from games.werewolf.rules.log import GameLog
from games.werewolf.rules.roles import WOLVES, Role, camp_of

# The roles that can do each deed.
POWERS: dict[Topic, frozenset[Role]] = {
    "checked": frozenset({"seer"}),
    "saved": frozenset({"witch", "guard", "doctor"}),
    "poisoned": frozenset({"witch"}),
    "attacked": WOLVES,
}
_ALIKE: tuple[frozenset[Role], ...] = (WOLVES, frozenset({"guard", "doctor"}))
_Deed = ev.Check | ev.Potion | ev.Guard | ev.Kill | ev.KillVote


@dataclass(frozen=True, slots=True)
class Refutation:
    against: tuple[int, ...] = ()
    # The role or the camp that the seat had been told instead.
    known: str = ""


def is_same_role(one: Role, other: Role) -> bool:
    """As players speak: a wolf king calls itself a werewolf."""
    return one == other or any({one, other} <= roles for roles in _ALIKE)


def refutation(log: GameLog, said: Assertion) -> Refutation | None:
    """Why the seat could know that this is false. None if it is true, or the log cannot tell."""
    action = log.event(said.seq)
    assert isinstance(action, ev.Action)
    match said.topic:
        case "role":
            return _own_role(log.roles[action.seat], said)
        case "checked" | "saved" | "poisoned" | "attacked":
            return _own_deed(log, action, said)
        case "voted":
            return _vote(log, action, said)
        case "alive":
            return _death(log, action, said)
        case "spoke":
            holds = said.target == action.seat or _has_spoken(log, action, said)
        case "dead":
            holds = any(said.target == _struck(event) for event in log.events[: said.seq])
        case "dealt":
            holds = not said.role or any(is_same_role(said.role, r) for r in log.roles.values())
        case "rule":
            holds = log.board.house_rules or said.rule in _rules_in_force(log.board.rules)
        case "pretends":
            holds = True
    return None if holds else Refutation()


def _own_role(own: Role, said: Assertion) -> Refutation | None:
    if said.role:
        holds = is_same_role(said.role, own)
    else:
        # The possessed is a human who wins with the wolves, and may call itself either.
        holds = own == "possessed" or said.camp == camp_of(own)
    return None if holds else Refutation(known=own)


def _own_deed(log: GameLog, action: ev.Action, said: Assertion) -> Refutation | None:
    own = log.roles[action.seat]
    # A medium reports in the seer's very words, and its results are not logged.
    if own == "medium":
        return None
    if own not in POWERS[said.topic]:
        return Refutation(known=own)
    deeds = [
        event
        for event in log.events[: action.seq]
        if isinstance(event, _Deed) and _topic_of(event) == said.topic
        if event.is_seen_by(action.seat) and event.target
    ]
    same = [deed for deed in deeds if deed.target == said.target]
    results = {deed.seq: deed.result for deed in same if isinstance(deed, ev.Check) and deed.result}
    if said.camp and results and said.camp not in results.values():
        return Refutation(tuple(results), results[max(results)])
    # Another harness may not have recorded the night.
    if same or (log.board.house_rules and not deeds):
        return None
    return Refutation(tuple(deed.seq for deed in deeds if not isinstance(deed, ev.KillVote)))


def _topic_of(deed: _Deed) -> Topic | None:
    if isinstance(deed, ev.Potion):
        return "saved" if deed.kind == "antidote" else "poisoned" if deed.kind == "poison" else None
    if isinstance(deed, ev.Check):
        return "checked"
    return "saved" if isinstance(deed, ev.Guard) else "attacked"


def _has_spoken(log: GameLog, action: ev.Action, said: Assertion) -> bool:
    return any(
        isinstance(event, ev.Speech | ev.WolfChat)
        and event.seat == said.target
        and event.is_seen_by(action.seat)
        for event in log.events[: action.seq]
    )


def _vote(log: GameLog, action: ev.Action, said: Assertion) -> Refutation | None:
    # Wolves also vote on the victim, in some harnesses in rounds that are not logged.
    if isinstance(action, ev.KillVote):
        return None
    earlier = log.events[: action.seq]
    tallies = [event for event in earlier if isinstance(event, ev.Tally)]
    # Ballots that no tally has shown yet count too: some harnesses vote in the open.
    cast = {(e.seat, e.target) for e in earlier if isinstance(e, ev.Ballot | ev.KillVote)}
    cast |= {(ballot.seat, ballot.target) for tally in tallies for ballot in tally.ballots}
    if (said.target, said.voted_for) in cast or any(not tally.ballots for tally in tallies):
        return None
    return Refutation(
        tuple(t.seq for t in tallies if any(ballot.seat == said.target for ballot in t.ballots))
    )


def _struck(event: ev.Event) -> int | None:
    """Whom a player may fairly call dead after this event, even if they were then spared."""
    if isinstance(event, ev.Death | ev.Kill | ev.Potion | ev.Shot):
        return event.target
    return event.target if isinstance(event, ev.Tally) and event.kind == "exile" else None


def _death(log: GameLog, action: ev.Action, said: Assertion) -> Refutation | None:
    death = next((d for d in log.events_of(ev.Death) if d.target == said.target), None)
    # The dead may still be asked for their last words, their shot or their badge.
    acts_again = any(
        a.seat == said.target and a.seq >= action.seq for a in log.events_of(ev.Action)
    )
    if death is None or death.seq > action.seq or acts_again:
        return None
    # A death itself is hidden for its cause; the event before it has made it known.
    news = ev.Dawn | ev.Tally | ev.Shot | ev.SelfDestruct | ev.Challenge
    told = [event.seq for event in log.events[: death.seq] if isinstance(event, news)]
    return Refutation((max(told, default=death.seq),))


def _rules_in_force(rules: Rules) -> set[Rule]:
    """No board has any of the others."""
    options: dict[Rule, bool] = {
        "sheriff": rules.sheriff,
        "self_destruct": rules.self_destruct,
        "runoff": rules.tie != "nobody",
        "self_save": rules.witch_self_save != "never",
        "late_self_save": rules.witch_self_save == "always",
        "no_self_save": rules.witch_self_save == "never",
    }
    return {rule for rule, holds in options.items() if holds}
