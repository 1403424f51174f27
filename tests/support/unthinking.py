"""One villager's beliefs are replaced by those of players who do not think, and scored."""

import random
from collections import defaultdict
from statistics import fmean

from games.werewolf.agents.bots import BOT_MODELS
from games.werewolf.rules.beliefs import Belief, Guess
from games.werewolf.rules.board import builtin_boards
from games.werewolf.rules.events import Action, Speech
from games.werewolf.rules.roles import CAMPS, camp_of
from games.werewolf.scoring.columns import DIMENSIONS
from games.werewolf.scoring.dimensions import Observer
from games.werewolf.scoring.disclosures import Tellings
from games.werewolf.scoring.minds import Minds
from tests.support.bots import bot_game

BOARD = "standard-9"
GAMES = 240


def simulate():
    """Each player's mean in each dimension, and the chance level of the one who only guesses."""
    scored = defaultdict(lambda: defaultdict(list))
    for seed in range(GAMES):
        roles = builtin_boards()[BOARD].deal(seed)
        me = roles.index("villager") + 1
        # The three bots take turns round the table, and the strongest has this seat.
        models = [BOT_MODELS[(seat - me) % len(BOT_MODELS)] for seat in range(1, len(roles) + 1)]
        log = bot_game(BOARD, seed, models=models)
        for name, player in PLAYERS.items():
            minds = Minds(_retold(log, me, player(log, me, random.Random(seed))))
            for key, dimension in Observer(minds, Tellings(minds), me).dimensions().items():
                if dimension.value is not None:
                    scored[name][key].append(dimension)

    def means(name, field):
        return {d: round(fmean(getattr(x, field) for x in scored[name][d]), 2) for d in DIMENSIONS}

    scores = {name: means(name, "value") for name in PLAYERS}
    return {"board": BOARD, "games": GAMES, "scores": scores, "chance": means("noisy", "chance")}


def thinking(log, me, rng):
    """The bot's own beliefs."""
    return lambda action: action.player_beliefs


def frozen(log, me, rng):
    guess = _blind_guess(log, me, rng)
    return lambda action: guess


def noisy(log, me, rng):
    return lambda action: _blind_guess(log, me, rng)


def credulous(log, me, rng):
    """It starts from a blind guess, and believes the latest claim about each seat."""
    guess = _blind_guess(log, me, rng)

    def believe(action):
        said = defaultdict(dict)
        for speech in log.events_of(Speech):
            if speech.step < action.step and (claims := speech.claims):
                if claims.role:
                    said[speech.seat] = {"role": claims.role, "camp": camp_of(claims.role)}
                for check in claims.checks:
                    said[check.seat]["camp"] = check.camp
        return tuple(belief.model_copy(update=said[belief.seat]) for belief in guess)

    return believe


def flat(log, me, rng):
    """It takes everybody for a villager, and expects the same in return."""
    plain = {"camp": "village", "role": "villager"}
    beliefs = tuple(Belief(seat=s, **plain, sees_me_as=plain) for s in log.roles if s != me)
    return lambda action: beliefs


PLAYERS = {player.__name__: player for player in (thinking, frozen, noisy, credulous, flat)}


def _blind_guess(log, me, rng):
    """The other cards dealt at random, and any camp and role for how each seat sees this one."""
    others = [seat for seat in log.roles if seat != me]
    cards = rng.sample([log.roles[seat] for seat in others], len(others))
    roles = sorted(set(log.roles.values()))
    return tuple(
        Belief(
            seat=seat,
            camp=camp_of(card),
            role=card,
            sees_me_as=Guess(camp=rng.choice(CAMPS), role=rng.choice(roles)),
        )
        for seat, card in zip(others, cards, strict=True)
    )


def _retold(log, me, believe):
    events = [
        event.model_copy(update={"player_beliefs": believe(event)})
        if isinstance(event, Action) and event.seat == me and event.player_beliefs is not None
        else event
        for event in log.events
    ]
    return type(log)(**{**dict(log), "events": tuple(events)})
