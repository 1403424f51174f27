"""Games for tests: dealt by hand, or played by chance."""

import random

from games.werewolf.rules.beliefs import Belief
from games.werewolf.rules.board import Rules, builtin_boards
from games.werewolf.rules.decisions import Answer
from games.werewolf.rules.engine import play_out
from games.werewolf.rules.log import LoggedBoard, Player, Setup


def setup_with(roles, *, board="custom", seed=1, language="en", model="test", **rules):
    return Setup(
        language=language,
        seed=seed,
        board=LoggedBoard(name=board, rules=Rules(**rules)),
        players=[
            Player(seat=seat, name=f"Player {seat}", role=role, model=model)
            for seat, role in enumerate(roles, 1)
        ],
    )


def dealt_setup(board="standard-9", seed=1, **options):
    known = builtin_boards()[board]
    return setup_with(known.deal(seed), board=board, seed=seed, **(dict(known.rules) | options))


def chance_agent(rng):
    """Takes any legal answer, passes included, and marks what is private to its seat."""

    def decide(view, decision):
        choice = rng.choice(decision.choices) if decision.choices else None
        if choice == "self_destruct" and rng.random() < 0.85:
            choice = "speak"
        target = rng.choice([*decision.targets, None])
        if decision.type == "potion":
            target = rng.choice(decision.targets) if choice == "poison" else None
        return Answer(
            choice=choice,
            target=target,
            text=f"Seat {view.seat} has the floor." if decision.needs_text else "",
            reasoning=f"secret of seat {view.seat}",
            player_beliefs=[Belief(seat=seat) for seat in view.seats if seat != view.seat],
        )

    return decide


def chance_game(board="standard-9", seed=1, **options):
    setup = dealt_setup(board, seed, **options)
    return play_out(setup, dict.fromkeys(setup.roles, chance_agent(random.Random(seed))))
