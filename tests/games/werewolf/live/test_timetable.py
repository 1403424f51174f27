import math
from itertools import groupby

import pytest

from games.actions.seating import seat_players
from games.werewolf.agents.bots import make_bot
from games.werewolf.live.pace import Pace
from games.werewolf.live.timetable import TimedAnswer, Timetable
from games.werewolf.rules import events as ev
from games.werewolf.rules.board import builtin_boards
from games.werewolf.rules.decisions import Answer
from games.werewolf.rules.log import LoggedBoard, Setup

STEADY = Pace(turn=90, people=2, steady_from=0)
ALONE = Pace(turn=90, people=1)
# How late a worker may notice that somebody's time is up.
SWEEP = 3


def setup_of(name, seed, people):
    board = builtin_boards()[name]
    players, _ = seat_players(board, ["human"] * people, "en", seed)
    logged = LoggedBoard(name=name, rules=board.rules)
    return Setup(language="en", seed=seed, board=logged, players=tuple(players))


def played(setup, pace, when):
    """A game's answers. Bots choose for everyone, and people answer at `when(turn)`."""
    bot, table, answers, now = make_bot("bot", setup.seed), Timetable(setup, [], 0, pace), [], 0
    while table.turns:
        step = []
        for seat, turn in table.turns.items():
            answer = bot(table.engine.view(seat), turn.decision)
            at = when(turn) if setup.player(seat).kind == "human" else now
            step.append(TimedAnswer(turn.step, seat, Answer() if is_shot(turn) else answer, at))
        now = max(now, *(timed.at for timed in step))
        answers += step
        table.take(step)
    return answers


def is_shot(turn):
    return turn.decision.type == "shot"


def in_public(table, second):
    events = table.events_at(second)
    return sum(event.seen_by == "all" for event in events), table.scene_at(second)


def changes(table, until):
    seconds = range(math.floor(until))
    return [(next(run), seen) for seen, run in groupby(seconds, lambda s: in_public(table, s))]


GAMES = [("quick-6", 1), ("standard-9", 2), ("wolf-king-12", 4)]


@pytest.mark.parametrize(("board", "seed"), GAMES)
def test_nobody_can_tell_from_the_clock_how_long_a_secret_decision_took(board, seed):
    setup = setup_of(board, seed, people=builtin_boards()[board].size)
    pace = Pace(90, len(setup.players), steady_from=0)

    def dawdling(turn):
        secret = turn.decision.phase == "night" or is_shot(turn)
        return turn.opens + (0.9 * turn.limit if secret else 0)

    def to_the_last(turn):
        return turn.deadline + SWEEP if turn.decision.phase == "night" else turn.opens

    quick, *slow = (
        Timetable(setup, played(setup, pace, when), 0, pace)
        for when in (lambda turn: turn.opens, dawdling, to_the_last)
    )
    for table in slow:
        assert changes(table, table.end) == changes(quick, quick.end)


@pytest.mark.parametrize(("board", "seed"), GAMES)
def test_every_steady_night_is_as_long_as_announced_whoever_is_still_alive(board, seed):
    setup = setup_of(board, seed, people=2)
    table = Timetable(setup, played(setup, STEADY, lambda turn: turn.opens), 0, STEADY)
    scenes = [(second, scene) for second, (_, scene) in changes(table, table.end + 2)]
    nights = [(at, s, scenes[i + 1][0]) for i, (at, s) in enumerate(scenes) if s.phase == "night"]

    assert len(nights) == table.engine.events[-1].round > 1
    for began, scene, ended in nights:
        assert ended == pytest.approx(scene.dawn, abs=1)
        assert ended - began == pytest.approx(nights[0][1].dawn, abs=1)


def test_a_further_answer_never_changes_the_past():
    setup = setup_of("standard-9", 5, people=2)
    answers = played(setup, STEADY, lambda turn: turn.opens + 7)
    whole = Timetable(setup, answers, 0, STEADY)

    for count in range(1, len(answers), 3):
        before = min(timed.at for timed in answers[count:]) - 0.01
        assert in_public(Timetable(setup, answers[:count], 0, STEADY), before) == in_public(
            whole, before
        )


def test_a_bot_holds_the_floor_like_a_person_unless_the_person_is_alone():
    def speaking_seconds(pace):
        setup = setup_of("standard-9", 2, people=pace.people)
        table = Timetable(setup, played(setup, pace, lambda turn: turn.opens), 0, pace)
        speakers = (table.scene_at(second).speaker for second in range(int(table.end)))
        assert any(isinstance(event, ev.Speech) for event in table.engine.events)
        return [len(list(run)) for speaker, run in groupby(speakers) if speaker]

    held = speaking_seconds(STEADY)
    assert min(held) >= 5
    assert max(held) > 2 * min(held)
    assert speaking_seconds(ALONE) == []
