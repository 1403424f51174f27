"""Games whose beliefs a test chooses."""

import random

from games.werewolf.rules.log import parse_log
from games.werewolf.rules.roles import WOLVES, camp_of
from games.werewolf.scoring.scorecard import Scorecard


def with_beliefs(log, believe):
    """`believe(event, seat)` gives the fields of a decision's belief about a seat."""
    document = log.model_dump(mode="json")
    for event in document["events"]:
        if "step" in event:
            others = [seat for seat in log.roles if seat != event["seat"]]
            event["player_beliefs"] = [{"seat": seat, **believe(event, seat)} for seat in others]
    return parse_log(document)


def without_beliefs(log):
    document = log.model_dump(mode="json")
    for event in document["events"]:
        event.pop("player_beliefs", None)
    return parse_log(document)


def taken_for(role, **more):
    return {"camp": camp_of(role), "role": role, **more}


def at_random(log, seed=0):
    """Every answer is drawn afresh, from the different answers that the board has."""
    rng, roles = random.Random(seed), sorted(set(log.roles.values()))

    def guess():
        return {"camp": rng.choice(["village", "wolves"]), "role": rng.choice(roles)}

    return with_beliefs(
        log, lambda *_: {**guess(), "confidence": rng.random(), "sees_me_as": guess()}
    )


def blindly(log, seed=0):
    """Each seat deals the cards that it was not shown at random, and never changes its mind."""
    rng, roles, deals = random.Random(seed), log.roles, {}
    for me in roles:
        unseen = [seat for seat in roles if seat != me and not {roles[seat], roles[me]} <= WOLVES]
        cards = rng.sample([roles[seat] for seat in unseen], len(unseen))
        deals[me] = roles | dict(zip(unseen, cards, strict=True))
    return with_beliefs(log, lambda event, seat: taken_for(deals[event["seat"]][seat]))


def scores(log, **options):
    """The seats of the score document, by number."""
    return {seat["seat"]: seat for seat in Scorecard(log).document(**options)["seats"]}
