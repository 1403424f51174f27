"""The night: guard, wolves, witch, seer."""

from collections import Counter

from games.werewolf.rules import events as ev
from games.werewolf.rules.decisions import Choice, Decision
from games.werewolf.rules.table import Announce, Ask, Script, Table, Talk


def night(table: Table) -> Script[dict[int, ev.Cause]]:
    """Run the night, and return who will be found dead and of what."""
    guarded = yield from _guard(table)
    victim = yield from _wolves(table)
    potion = yield from _witch_and_seer(table, victim)

    deaths: dict[int, ev.Cause] = {}
    saved = potion is not None and potion.kind == "antidote"
    # Guard and antidote cancel each other out.
    if victim is not None and (victim == guarded) == saved:
        deaths[victim] = "knife"
    if potion is not None and potion.kind == "poison" and potion.target is not None:
        deaths[potion.target] = "poison"
    return deaths


def _guard(table: Table) -> Script[int | None]:
    guard = table.living("guard")
    if guard is None:
        return None
    targets = tuple(seat for seat in table.alive if seat != table.last_guarded)
    (event,) = yield Ask([table.decision(guard, "guard", targets=targets)])
    table.last_guarded = event.target
    return table.last_guarded


def _wolves(table: Table) -> Script[int | None]:
    pack = table.living_wolves()
    if len(pack) > 1:
        yield Talk([table.decision(wolf, "wolf_chat") for wolf in pack])
    votes = yield Ask(
        [table.decision(wolf, "kill_vote", targets=table.alive) for wolf in pack], optional=True
    )

    named = Counter(vote.target for vote in votes)
    # A log may lack some of the votes: then whatever those could have lifted to the top stands.
    needed = max(named.values(), default=0) - (len(pack) - len(votes))
    choices = [choice for choice in (*table.alive, None) if named[choice] >= needed]
    witch = table.living("witch") if table.has_antidote else None
    kill: ev.Kill = yield Announce(
        ev.Kill,
        {"target": table.draw("kill", choices)},
        seen_by=tuple(sorted([*pack, witch] if witch else pack)),
        alternatives=[{"target": t} for t in dict.fromkeys([*choices, None]) if len(choices) > 1],
    )
    return kill.target


def _witch_and_seer(table: Table, victim: int | None) -> Script[ev.Potion | None]:
    """Neither can affect the other, so they are asked at one moment."""
    decisions = []
    if witch := table.living("witch"):
        decisions.append(_potion_decision(table, witch, victim))
    if seer := table.living("seer"):
        decisions.append(table.decision(seer, "check", targets=table.others(seer)))
    events = yield Ask(decisions)

    potion = next((event for event in events if isinstance(event, ev.Potion)), None)
    if potion is not None:
        table.has_antidote &= potion.kind != "antidote"
        table.has_poison &= potion.kind != "poison"
    return potion


def _potion_decision(table: Table, witch: int, victim: int | None) -> Decision:
    rule = table.rules.witch_self_save
    may_save_herself = rule == "always" or (rule == "first_night" and table.round == 1)
    choices: list[Choice] = ["none"]
    if table.has_antidote and victim is not None and (victim != witch or may_save_herself):
        choices.append("antidote")
    if table.has_poison:
        choices.append("poison")
    return table.decision(
        witch,
        "potion",
        choices=tuple(choices),
        targets=table.alive if table.has_poison else (),
        victim=victim if table.has_antidote else None,
    )
