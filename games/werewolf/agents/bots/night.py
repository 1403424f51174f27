from games.werewolf.agents.bots.arguments import case_against
from games.werewolf.agents.bots.mind import Mind, Move

_WORTH_GUARDING = {"seer": 3, "witch": 2}


def guard(mind: Mind) -> Move:
    targets, claimed = mind.decision.targets, mind.memory.claimed
    if target := mind.whim(targets):
        return mind.move_on(target, "whim")
    if mind.decision.round == 1 and "witch" in mind.view.board:
        return Move(mind.say("think.guard.nobody"))
    target = max(
        targets,
        key=lambda seat: (1 - mind.odds[seat]) * _WORTH_GUARDING.get(claimed.get(seat, ""), 1),
    )
    if target == mind.me:
        return Move(mind.say("think.guard.myself"), target)
    if claimed.get(target) in _WORTH_GUARDING:
        role = mind.role_name(claimed[target])
        return mind.move_on(target, "guard.god", role=role)
    return mind.move_on(target, "guard.trusted")


def potion(mind: Mind) -> Move:
    decision, victim = mind.decision, mind.decision.victim
    suspects = [seat for seat in decision.targets if seat not in (mind.me, victim)]
    if whim := mind.whim(mind.others):
        return _potion_by_chance(mind, whim)
    if victim and "antidote" in decision.choices and mind.odds[victim] < 0.5:
        return _save(mind, victim)
    if not suspects:
        return Move(mind.say("think.potion.keep"), choice="none")

    target = max(suspects, key=mind.odds.__getitem__)
    last_chance = victim == mind.me or mind.memory.claimed.get(mind.me) == "witch"
    slots: dict[str, int | str] = {"target": target, "percent": mind.percent(target)}
    if mind.odds[target] < (0.45 if last_chance else 0.65):
        return Move(mind.say("think.potion.wait", **slots), choice="none")
    thought = mind.voice.join(case_against(mind, target), mind.say("think.potion.poison", **slots))
    return Move(thought, target, "poison", suspect=target)


def _save(mind: Mind, victim: int) -> Move:
    thought = "think.potion.save_myself" if victim == mind.me else "think.potion.save"
    return Move(mind.say(thought, target=victim), choice="antidote")


def _potion_by_chance(mind: Mind, target: int) -> Move:
    choice = mind.rng.choice(mind.decision.choices)
    if choice == "poison":
        return Move(mind.say("think.whim", target=target), target, choice, suspect=target)
    if choice == "antidote" and (victim := mind.decision.victim):
        return _save(mind, victim)
    return Move(mind.say("think.potion.keep"), choice="none")


def check(mind: Mind) -> Move:
    targets = mind.decision.targets
    unknown = [seat for seat in targets if seat not in mind.known]
    if not unknown:
        return Move(mind.say("think.check.done"))
    if target := mind.whim(unknown):
        return mind.move_on(target, "whim")
    # The most is learnt where the doubt is greatest.
    target = min(unknown, key=lambda seat: abs(mind.odds[seat] - 0.55))
    thought = "check.first" if mind.decision.round == 1 else "check.doubt"
    return mind.move_on(target, thought, percent=mind.percent(target))
