"""Whom a bot wants out: its suspect, its ballot and its shot."""

from collections.abc import Iterable

from games.werewolf.agents.bots import sheriff
from games.werewolf.agents.bots.arguments import case_against
from games.werewolf.agents.bots.mind import Mind, Move
from games.werewolf.agents.bots.pack import best_victim

# In chance of being a wolf: what a trusted seat's call adds, and keeping one's own word.
_PER_CALL = 0.05
_OWN_WORD = 0.12


def choose_suspect(mind: Mind, seats: Iterable[int]) -> int | None:
    """The seat to push. Near-equals are settled by what the table wants, so votes do not split."""
    seats = [seat for seat in seats if seat != mind.me]
    cleared = mind.memory.checks_of(mind.me)
    open_seats = [
        seat
        for seat in seats
        if cleared.get(seat) != "village" and (mind.is_wolf or mind.known.get(seat) != "village")
    ]
    if whim := mind.whim(seat for seat in open_seats if not mind.spares(seat)):
        return whim
    scores = {seat: mind.odds[seat] for seat in open_seats or seats}
    for speaker, target in mind.calls.items():
        if target not in scores:
            continue
        if speaker == mind.me:
            scores[target] += _OWN_WORD
        elif speaker in mind.mates and target not in mind.mates:
            scores[target] += 1 if mind.pack_can_outvote else _PER_CALL
        else:
            scores[target] += _PER_CALL * (1 - mind.odds[speaker])
    for seat in scores:
        if _holds_unchallenged_card(mind, seat) and not (mind.is_wolf and mind.pack_can_outvote):
            scores[seat] -= 0.3
    for mate in mind.mates:
        # Only a mate who is in trouble anyway is worth selling.
        if mate in scores and (mind.pack_can_outvote or mind.public[mate] < 0.45):
            scores[mate] -= 2
    return max(scores, key=scores.__getitem__, default=None)


def _holds_unchallenged_card(mind: Mind, seat: int) -> bool:
    """Exiling a true god costs more than exiling a villager, and a false one will be challenged."""
    role = mind.memory.claimed.get(seat, "villager")
    return role != "villager" and mind.memory.claimants(role) == [seat] and mind.odds[seat] < 0.9


def ballot(mind: Mind) -> Move:
    if mind.decision.kind == "sheriff":
        return sheriff.elect(mind)
    target = choose_suspect(mind, mind.decision.targets)
    if target is None or (not mind.is_wolf and mind.known.get(target) == "village"):
        return Move(mind.say("think.vote.abstain"))
    said = mind.calls.get(mind.me)
    switched = said and said != target and said in mind.decision.targets
    thought = mind.voice.join(
        mind.say("think.vote.switch", seat=said) if said and switched else "",
        motive(mind, target),
    )
    return Move(thought, target, suspect=target)


def motive(mind: Mind, target: int) -> str:
    """The private reason for wanting a seat out."""
    if mind.whim([target]) and (mind.is_wolf or target not in mind.known):
        return mind.say("think.whim", target=target)
    if target in mind.mates:
        return mind.say("think.vote.sell_mate", target=target)
    if mind.is_wolf:
        role = mind.memory.claimed.get(target, "villager")
        key = "scapegoat" if role == "villager" else "god"
        key = "outvote" if mind.pack_can_outvote else key
        return mind.say(f"think.vote.{key}", target=target, role=mind.role_name(role))
    if mind.known.get(target) == "wolves":
        return mind.say("think.vote.proven", target=target)
    key = "sure" if mind.odds[target] > 0.62 else "unsure"
    verdict = mind.say(f"think.vote.{key}", target=target, percent=mind.percent(target))
    if mind.decision.type == "speech":
        return verdict
    return mind.voice.join(case_against(mind, target), verdict)


def shoot(mind: Mind) -> Move:
    if mind.is_wolf:
        target = best_victim(mind)
        return mind.move_on(target, "shot.wolf_king")
    targets = mind.decision.targets
    if whim := mind.whim(targets):
        return Move(mind.say("think.whim", target=whim), whim, suspect=whim)
    target = max(targets, key=mind.odds.__getitem__)
    if mind.odds[target] < 0.42:
        return Move(mind.say("think.shot.hold"))
    verdict = mind.say("think.shot.fire", target=target, percent=mind.percent(target))
    return Move(mind.voice.join(case_against(mind, target), verdict), target, suspect=target)
