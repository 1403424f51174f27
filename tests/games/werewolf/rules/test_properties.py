"""What holds in every game, on every board and under every option."""

import json
import random
from dataclasses import replace

import pytest

from games.werewolf.rules import events as ev
from games.werewolf.rules.board import builtin_boards
from games.werewolf.rules.decisions import to_answer
from games.werewolf.rules.engine import Engine, play_out
from games.werewolf.rules.log import parse_log
from games.werewolf.rules.referee import referee
from games.werewolf.rules.roles import WOLVES
from tests.support.tables import chance_agent, chance_game, dealt_setup, setup_with

every_board = pytest.mark.parametrize("board", builtin_boards())


def options_for(seed):
    pick = random.Random(seed).choice
    return {
        "win": pick(["side", "all", "parity"]),
        "witch_self_save": pick(["first_night", "never", "always"]),
        "both_wiped_out": pick(["wolves", "village"]),
        "tie": pick(["runoff", "runoff_all_vote", "nobody"]),
        "sheriff": pick([True, False]),
        "self_destruct": pick([True, False]),
        "discussion_rounds": pick([1, 1, 2, 3]),
        "max_rounds": pick([2, 12, 12]),
    }


@every_board
def test_every_game_ends_legally_and_replays_to_the_same_log(board):
    for seed in range(16):
        log = chance_game(board, seed, **options_for(seed))
        referee(log)
        assert parse_log(json.loads(log.model_dump_json())) == log

        again = Engine(log)
        for action in log.events_of(ev.Action):
            again.answer(action.seat, to_answer(action))
        assert again.log() == log


def may_know(log, seat):
    """The events that a seat may see, worked out from the rules and not from `seen_by`."""
    role, dead, antidote = log.roles[seat], False, True
    for event in log.events:
        wolf = role in WOLVES and not dead
        own = getattr(event, "seat", None) == seat
        match event.type:
            case "death":
                dead |= event.target == seat
                allowed = False
            case "wolf_chat" | "kill_vote":
                allowed = wolf
            case "kill":
                allowed = wolf or (role == "witch" and antidote and not dead)
            case "guard" | "potion" | "check" | "ballot" | "candidacy" | "withdrawal":
                antidote &= getattr(event, "kind", None) != "antidote"
                allowed = own
            case "shot":
                allowed = own or event.target is not None
            case _:
                allowed = True
        if allowed:
            yield event


def play_watching(setup, seed):
    asked, agent = [], chance_agent(random.Random(seed))

    def watched(view, decision):
        asked.append((view, decision))
        return agent(view, decision)

    return play_out(setup, dict.fromkeys(setup.roles, watched)), asked


@every_board
def test_no_view_holds_what_its_seat_may_not_know(board):
    hidden = {"seq", "step", "seen_by", "reasoning", "player_beliefs"}
    for seed in range(8):
        log, asked = play_watching(dealt_setup(board, seed, **options_for(seed)), seed)
        known = {
            seat: [(e.seq, e.model_dump(exclude=hidden)) for e in may_know(log, seat)]
            for seat in log.roles
        }
        actions = log.events_of(ev.Action)
        for (view, decision), action in zip(asked, actions, strict=True):
            step_start = next(a.seq for a in actions if a.step == action.step)
            expected = [facts for seq, facts in known[view.seat] if seq < step_start]
            assert [event.model_dump(exclude=hidden) for event in view.events] == expected
            assert set(decision.targets) <= set(view.alive)
            assert all(log.roles[ally] in WOLVES and view.role in WOLVES for ally in view.allies)
            for event in view.events:
                assert (event.seq, event.seen_by, getattr(event, "step", 0)) == (0, (), 0)
                if isinstance(event, ev.Action) and event.seat != view.seat:
                    assert (event.reasoning, event.player_beliefs, event.fault) == (None,) * 3


def test_a_villagers_first_view_is_the_same_whatever_the_others_were_dealt():
    deals = (["villager", "werewolf", "seer", "witch"], ["villager", "witch", "seer", "werewolf"])
    first, second = (Engine(setup_with(roles)).view(1) for roles in deals)
    assert repr(first) == repr(second)
    assert first != replace(second, role="seer")
