"""The arguments that a bot makes, each only if public events support it."""

from collections.abc import Iterator

from games.werewolf.agents.bots.mind import Mind
from games.werewolf.agents.bots.phrasebook import Slot
from games.werewolf.rules.roles import GODS

Point = tuple[str, dict[str, Slot]]

_TRUSTED = 0.25


def case_against(mind: Mind, target: int, *, besides: tuple[str, ...] = ()) -> str:
    """The strongest charge against a seat, or the next one if the table has heard it too often."""
    points = [point for point in _charges(mind, target) if point[0] not in besides]
    # The last point is a mere feeling, which is no substitute for a charge.
    fresh = (point for point in points[:-1] if mind.voice.has_fresh(f"why.{point[0]}"))
    key, slots = next(fresh, points[0])
    return mind.say(f"why.{key}", target=target, **slots)


def believed_seer(mind: Mind) -> int | None:
    """The claimant whom the bot takes for the seer, or pretends to. It may be the bot itself."""
    seer = min(mind.memory.claimants("seer"), key=mind.odds.__getitem__, default=None)
    return seer if seer and mind.skill.attention and mind.odds[seer] < 0.55 else None


def _charges(mind: Mind, target: int) -> Iterator[Point]:
    if mind.skill.attention:
        yield from _from_claims(mind, target)
        yield from _from_ballots(mind, target)
    called = mind.calls.get(target)
    if called == mind.me:
        yield "pushes_me", {}
    elif called and mind.odds[called] < _TRUSTED:
        yield "pushes_trusted", {"seat": called}
    cleared = [seat for seat in mind.others if mind.odds[seat] < 0.12 and seat != target]
    if 2 <= len(cleared) <= 4:
        yield "elimination", {"seats": cleared}
    yield "hunch" if target in mind.memory.spoke else "unheard", {}


def _from_claims(mind: Mind, target: int) -> Iterator[Point]:
    memory, seer = mind.memory, believed_seer(mind)
    role = memory.claimed.get(target)
    if memory.checks_of(mind.me).get(target) == "wolves":
        yield "my_check", {}
    if role and role in GODS and memory.claimed.get(mind.me) == role:
        yield "rival", {"role": mind.role_name(role)}
    if memory.checks_of(target).get(mind.me) == "wolves":
        yield "framed_me", {}
    if seer and seer != mind.me and memory.checks_of(seer).get(target) == "wolves":
        yield "checked", {"seat": seer}
    yield from _from_false_checks(mind, target)
    if role and role in GODS:
        for other in memory.claimants(role):
            if other not in (target, mind.me) and mind.odds[other] < mind.odds[target]:
                killed = other in memory.knifed and mind.decision.round > 1
                key = "outlived" if killed else "false_claim"
                yield key, {"seat": other, "role": mind.role_name(role)}
    yield from _from_a_young_claim(mind, target)
    for liar in memory.claimants("seer"):
        if mind.odds[liar] > 0.7 and memory.checks_of(liar).get(target) == "village":
            yield "cleared_by_liar", {"seat": liar}


def _from_false_checks(mind: Mind, target: int) -> Iterator[Point]:
    memory = mind.memory
    for seat, camp in memory.checks_of(target).items():
        role = memory.claimed.get(seat)
        if camp == "village" and memory.proven.get(seat) == "wolves":
            yield "cleared_a_wolf", {"seat": seat}
        elif camp == "wolves" and role and role in GODS - {"seer"} and seat != mind.me:
            yield "accused_a_god", {"seat": seat, "role": mind.role_name(role)}


def _from_a_young_claim(mind: Mind, target: int) -> Iterator[Point]:
    """What can be held against a seer who has had time for only one check."""
    checks, seers = mind.memory.checks_of(target), mind.memory.claimants("seer")
    if len(checks) != 1:
        return
    ((seat, camp),) = checks.items()
    if seat != mind.me and (camp == "village" or mind.odds[seat] < 0.5):
        yield "safe_check" if camp == "village" else "handy_check", {"seat": seat}
    if seers[0] not in (target, mind.me):
        yield "late_claim", {"seat": seers[0]}


def _from_ballots(mind: Mind, target: int) -> Iterator[Point]:
    memory = mind.memory
    tally = next(
        (t for t in reversed(memory.tallies) if t.kind == "exile" and t.attempt == 1), None
    )
    if tally is None:
        return
    ballots = {ballot.seat: ballot.target for ballot in tally.ballots}
    voted = ballots.get(target)
    said = memory.calls.get(tally.round, {}).get(target)
    if voted == mind.me:
        yield "voted_me", {}
    elif voted and voted != target and mind.odds[voted] < _TRUSTED:
        yield "voted_seer" if voted == believed_seer(mind) else "voted_trusted", {"seat": voted}
    # After a tie, the call on record may be that of the runoff.
    if voted and said and tally.target and len({said, voted, target, mind.me}) == 4:
        yield "said_otherwise", {"said": said, "seat": voted}
    for seat, choice in ballots.items():
        if voted and choice == voted and seat not in (target, mind.me) and mind.odds[seat] > 0.75:
            yield "voted_with_wolf", {"seat": seat}
            return
