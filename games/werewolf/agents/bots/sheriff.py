from games.werewolf.agents.bots.mind import Mind, Move

_AMBITION = 0.2


def declare(mind: Mind) -> Move:
    if mind.skill.plans and mind.view.role == "seer":
        return Move(mind.say("think.sheriff.run_seer"), choice="run")
    if mind.is_wolf and mind.part == "bluff":
        return Move(mind.say("think.sheriff.run_bluff"), choice="run")
    if mind.habit("ambition") < _AMBITION:
        return Move(mind.say("think.sheriff.run"), choice="run")
    return Move(mind.say("think.sheriff.stay_out"), choice="stay_out")


def withdraw(mind: Mind) -> Move:
    seers = mind.memory.claimants("seer")
    if seers and mind.me not in seers and mind.skill.plans:
        return Move(mind.say("think.sheriff.withdraw"), choice="withdraw")
    return Move(mind.say("think.sheriff.stay_in"), choice="stay_in")


def elect(mind: Mind) -> Move:
    candidates = mind.decision.targets
    if target := mind.whim(candidates):
        return mind.move_on(target, "whim")
    seers = [seat for seat in candidates if mind.memory.claimed.get(seat) == "seer"]
    target = min(seers or candidates, key=mind.odds.__getitem__)
    key = "elect_mate" if target in mind.mates else "elect_cover" if mind.is_wolf else "elect"
    return mind.move_on(target, f"sheriff.{key}")


def order_speeches(mind: Mind) -> Move:
    """The suspect speaks early, before it has heard what the others will say."""
    suspect = max(mind.others, key=mind.odds.__getitem__)
    ascending = sorted(mind.others, key=lambda seat: (seat < mind.me, seat))
    early = 2 * ascending.index(suspect) < len(ascending)
    thought = mind.say("think.sheriff.order", target=suspect)
    return Move(thought, choice="ascending" if early else "descending")


def pass_badge(mind: Mind) -> Move:
    targets = mind.decision.targets
    if target := mind.whim(targets):
        return mind.move_on(target, "whim")
    if mind.is_wolf:
        # A badge from a wolf that the table has seen through would only mark its heir.
        if mind.public[mind.me] > 0.7 or not mind.mates:
            return Move(mind.say("think.sheriff.tear_wolf"))
        heir = min(mind.mates, key=mind.public.__getitem__)
        return mind.move_on(heir, "sheriff.badge_mate")
    heir = min(targets, key=mind.odds.__getitem__)
    if mind.odds[heir] > 0.35:
        return Move(mind.say("think.sheriff.tear"))
    return mind.move_on(heir, "sheriff.badge")
