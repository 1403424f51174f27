"""Remarks on the table as a whole, so that not every speech is a charge and a call."""

from collections.abc import Iterator

from games.werewolf.agents.bots.arguments import Point
from games.werewolf.agents.bots.mind import Mind


def aside(mind: Mind, target: int) -> str:
    """A remark that is true now and has an unused wording, if there is one."""
    fresh = [point for point in _remarks(mind, target) if mind.voice.has_fresh(f"aside.{point[0]}")]
    if not fresh:
        return ""
    key, slots = mind.rng.choice(fresh)
    return mind.say(f"aside.{key}", target=target, **slots)


def _remarks(mind: Mind, target: int) -> Iterator[Point]:
    calls = [called for speaker, called in mind.calls.items() if speaker != mind.me]
    if calls.count(target) >= 3:
        yield "chorus", {"count": str(calls.count(target))}
    elif len(set(calls)) >= 3:
        yield "split", {"count": str(len(set(calls)))}
    elif len(calls) >= 3 and target not in calls:
        yield "alone", {}

    alive = mind.view.alive
    if mind.decision.round > 1 and 2 * sum(mind.odds[seat] for seat in alive) + 2.5 > len(alive):
        yield "stakes", {"count": str(len(alive))}

    rest = sorted((seat for seat in mind.others if seat != target), key=mind.odds.__getitem__)
    if not rest or not mind.skill.attention:
        return
    if mind.odds[rest[-1]] > 0.5 and mind.memory.checks_of(mind.me).get(rest[-1]) != "village":
        yield "next", {"seat": rest[-1]}
    if mind.odds[rest[0]] < 0.2 and rest[0] in mind.memory.spoke:
        yield "trust", {"seat": rest[0]}
    today = {s.seat for s in mind.memory.speeches if s.round == mind.decision.round}
    if waiting := [seat for seat in rest if seat not in today and mind.odds[seat] > 0.3]:
        yield "ask", {"seat": waiting[-1]}
