"""The wolves' night: choosing a victim, and sharing out tomorrow's parts."""

from games.werewolf.agents.bots.beliefs import guess_deal
from games.werewolf.agents.bots.listening import hear
from games.werewolf.agents.bots.mind import Mind, Move
from games.werewolf.rules.roles import CARDS, GODS

_SELF_KNIFE = 0.05


def confer(mind: Mind) -> Move:
    proposer, proposal = _proposal(mind)
    if proposal is None and _dares_self_knife(mind):
        target, words = mind.me, mind.say("pack.self_knife", target=mind.me)
    elif proposer and proposal and _accepts(mind, proposer, proposal):
        target = proposal
        key = "pack.agree_self_knife" if proposal in mind.mates else "pack.agree"
        words = mind.say(key, seat=proposer, target=target)
    else:
        target = _own_pick(mind)
        words = mind.voice.join(
            mind.say("pack.object") if mind.skill.plans and proposal else "",
            mind.say(f"pack.knife.{_motive(mind, target)}", **_about(mind, target)),
        )
    return Move(_thought(mind, target), text=mind.voice.join(words, _plan(mind)))


def kill(mind: Mind) -> Move:
    proposer, target = _proposal(mind)
    own = [hear(line.text).knife for line in mind.memory.chat[::-1] if line.seat == mind.me]
    if proposer is None or target is None or not mind.skill.plans:
        target = _own_pick(mind)
    elif own and target != own[0]:
        return mind.move_on(target, "kill.follow", seat=proposer)
    elif target not in (mind.me, *mind.mates):
        return mind.move_on(target, "kill.as_planned")
    return Move(_thought(mind, target), target)


def best_victim(mind: Mind) -> int:
    worth = _worth(mind)
    return max(worth, key=worth.__getitem__)


def _own_pick(mind: Mind) -> int:
    return mind.whim(s for s in mind.others if not mind.spares(s)) or best_victim(mind)


def _worth(mind: Mind) -> dict[int, float]:
    """What the pack gains by each death. A suspect is worth more alive, to be voted out."""
    prey = [seat for seat in mind.others if seat not in mind.mates]
    claimed = mind.memory.claimed
    worth = {s: 1 - 1.5 * mind.odds[s] + CARDS[claimed.get(s, "villager")].threat for s in prey}
    if mind.view.rules.win == "side" and claimed:
        # Wiping out either side wins, so the smaller one is the shorter way.
        deal = guess_deal(mind)
        gods = [seat for seat in prey if deal[seat] in GODS]
        side = min(gods, [seat for seat in prey if seat not in gods], key=len)
        for seat in side:
            worth[seat] += (2 if seat in claimed else 0.8) / len(side)
    return worth


def _proposal(mind: Mind) -> tuple[int | None, int | None]:
    """Tonight's latest proposal and who first made it. A wolf may offer only itself."""
    named = [
        (line.seat, hear(line.text).knife)
        for line in mind.memory.chat
        if line.round == mind.decision.round
    ]
    for _, target in reversed(named):
        is_wolf = target == mind.me or target in mind.mates
        if target in mind.view.alive and (not is_wolf or (target, target) in named):
            return next(pair for pair in named if pair[1] == target)
    return None, None


def _accepts(mind: Mind, proposer: int, target: int) -> bool:
    if not mind.skill.plans:
        return False
    if target == proposer or mind.whim(mind.others):
        return True
    # Only a god in the open is worth an argument.
    worth = _worth(mind)
    best = max(worth, key=worth.__getitem__)
    return mind.memory.claimed.get(best) not in GODS or worth[target] > worth[best] - 1


def _dares_self_knife(mind: Mind) -> bool:
    return (
        mind.decision.round == 1
        and "witch" in mind.view.board
        and mind.skill.plans
        and mind.habit("self-knife") < _SELF_KNIFE
    )


def _motive(mind: Mind, target: int) -> str:
    if not mind.skill.plans:
        return "whim"
    if mind.decision.round == 1:
        return "blind"
    if mind.memory.claimed.get(target) in GODS:
        return "seer" if mind.memory.claimed[target] == "seer" else "god"
    called = mind.memory.calls.get(mind.decision.round - 1, {}).get(target)
    if called == mind.me or called in mind.view.allies:
        return "hunting_us"
    return "trusted" if mind.public[target] < 0.25 else "plain"


def _about(mind: Mind, target: int) -> dict[str, int | str]:
    return {"target": target, "role": mind.role_name(mind.memory.claimed.get(target, "villager"))}


def _thought(mind: Mind, target: int) -> str:
    if not mind.skill.plans:
        return mind.say("think.whim", target=target)
    if target == mind.me or target in mind.mates:
        return mind.say("think.kill.self_knife")
    return mind.say(f"think.kill.{_motive(mind, target)}", **_about(mind, target))


def _plan(mind: Mind) -> str:
    if not mind.skill.plans:
        return ""
    if mind.decision.round == 1:
        return mind.say(f"pack.part.{mind.part}")
    if mind.public[mind.me] > 0.75:
        return mind.say("pack.exposed")
    if mind.memory.claimed.get(mind.me) == "seer":
        return mind.say("pack.keep_bluffing")
    if exposed := [mate for mate in mind.mates if mind.public[mate] > 0.75]:
        return mind.say("pack.mate_exposed", seat=exposed[0])
    return mind.say("pack.unsuspected") if mind.public[mind.me] < 0.3 else ""
