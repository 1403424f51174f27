"""Games for tests: dealt by hand, or played by chance."""

import random

from games.werewolf.rules import events as ev
from games.werewolf.rules.beliefs import Belief
from games.werewolf.rules.board import Rules, builtin_boards
from games.werewolf.rules.decisions import Answer
from games.werewolf.rules.engine import Engine, play_out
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
        if "challenge" in decision.choices:
            target = rng.choice(decision.targets) if choice == "challenge" else None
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


class PassingTable(Engine):
    """An engine in which everyone passes unless told otherwise."""

    def __init__(self, roles, **options):
        super().__init__(setup_with(roles, **options))

    def until(self, type, kind=None):
        while not any(d.type == type and kind in (None, d.kind) for d in self.pending):
            assert self.pending, f"the game ended before any {type}"
            self.answer(self.pending[0].seat, Answer())
        return self.pending

    def everyone(self, type, answer=None, **by_seat):
        """Answer a whole step; `_4=Answer(...)` is seat 4's own answer."""
        for decision in self.until(type):
            self.answer(decision.seat, by_seat.get(f"_{decision.seat}", answer or Answer()))

    def night(self, kill=None, guard=None, potion=None, poison=None):
        if guard:
            self.everyone("guard", Answer(target=guard))
        self.everyone("kill_vote", Answer(target=kill))
        for decision in self.pending:
            if decision.type == "potion":
                choice = "poison" if poison else potion
                self.answer(decision.seat, Answer(choice=choice, target=poison))
            elif decision.type == "check":
                self.answer(decision.seat, Answer())

    def vote(self, ballots):
        for decision in self.until("ballot"):
            self.answer(decision.seat, Answer(target=ballots.get(decision.seat)))

    def exile(self, seat):
        self.everyone("ballot", Answer(target=seat))

    def elect(self, *candidates):
        self.everyone("candidacy", **{f"_{seat}": Answer(choice="run") for seat in candidates})

    def of(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def deaths(self):
        return [(death.target, death.cause) for death in self.of(ev.Death)]

    def speakers(self, kind):
        return [speech.seat for speech in self.of(ev.Speech) if speech.kind == kind]
