import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from arena.seats.actions import LOBBY, admit_spectators
from arena.seats.models import Seat
from games.actions.seating import seat_players
from games.models import Game
from games.werewolf.rules import events as ev
from games.werewolf.rules.board import builtin_boards
from tests.support.live import begin, next_turns, set_table, timetable, work
from tests.support.provider import Fault

pytestmark = pytest.mark.django_db


@pytest.fixture
def asked(clock):
    """A lone seer, with the first night's check to make."""
    (seat,) = set_table("seer")
    begin(seat)
    return next_turns(clock, seat)[0]


def answers_of(seat):
    stored = seat.table.game.answers.filter(seat=seat.player.seat)
    return list(stored.values_list("answer", flat=True))


def test_each_person_takes_one_seat_drawn_by_lot():
    board = builtin_boards()["standard-9"]
    tables = [seat_players(board, ["human", "bot", "Human"], "zh", seed)[0] for seed in range(40)]
    people = [[p for p in players if p.model is None] for players in tables]

    assert {len(pair) for pair in people} == {2}
    assert {p.seat for pair in people for p in pair} == set(range(1, 10))


def test_a_waiting_game_holds_no_worker_and_wakes_at_the_deadline(asked):
    seat, turn = asked
    job = seat.table.game.jobs.get()
    assert (job.status, job.due_at.timestamp()) == ("waiting", pytest.approx(turn.deadline))


def test_a_second_answer_changes_nothing(asked, move):
    seat, turn = asked
    first, second = turn.decision.targets[:2]
    move(seat, turn, target=first)
    assert move(seat, turn, target=second).status_code == 200
    work()
    assert move(seat, turn, target=second).json()["turn"]["number"] == turn.number + 1
    assert answers_of(seat) == [{"target": first}]


def test_the_seat_passes_when_its_time_is_up_and_a_late_answer_does_nothing(asked, move, clock):
    seat, turn = asked
    clock.advance(turn.deadline - clock.now - 1)
    work()
    assert answers_of(seat) == []
    clock.advance(2)
    work()
    assert move(seat, turn, target=turn.decision.targets[0]).status_code == 200
    assert answers_of(seat) == [{}]


def test_a_deserted_game_hurries_to_its_end(asked, clock):
    seat, _ = asked
    limits = []
    while turns := next_turns(clock, seat):
        limits.append(turns[0][1].limit)
        clock.advance(turns[0][1].deadline - clock.now + 1)
    assert limits[:3] == [90, 90, 15]
    assert Game.objects.get().status == "finished"


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"target": 99}, "not a legal target"),
        ({"choice": "poison"}, "not allowed now"),
        ({"text": "x" * 801}, "at most 800"),
        ({"target": "me"}, "target"),
    ],
)
def test_a_bad_move_is_refused_with_its_cause_and_costs_no_turn(asked, move, fields, cause):
    seat, turn = asked
    response = move(seat, turn, **fields)
    assert response.status_code == 400
    assert cause in response.json()["error"]
    assert answers_of(seat) == []


def test_broken_marks_cost_no_move(asked, move):
    seat, turn = asked
    move(seat, turn, target=turn.decision.targets[0], beliefs=[7, {"seat": 99}], claims="x")
    assert answers_of(seat) == [{"target": turn.decision.targets[0]}]


def test_a_turn_cannot_be_answered_before_it_opens(clock, move):
    seats = set_table("witch", "villager")
    begin(*seats)
    clock.advance(11)
    work()
    turn = timetable(seats[0]).turns[seats[0].player.seat]

    assert move(seats[0], turn).json()["turn"] is None
    assert answers_of(seats[0]) == []


def test_those_who_sat_down_wait_only_so_long_for_the_rest(clock, client):
    present, _ = set_table("seer", "witch")
    begin(present)
    clock.advance(LOBBY.total_seconds() - 1)
    work()
    assert not present.table.game.answers.exists()
    assert "scene" not in client.get(f"{present.get_absolute_url()}state/").json()
    clock.advance(2)
    work()
    assert present.table.game.answers.exists()


def test_a_pause_is_told_only_once_it_is_evident_and_a_player_cannot_lift_it(
    clock, client, move, provider, finish
):
    (seat,) = set_table("seer", others=[provider.model])
    working = provider.respond
    provider.respond = lambda r: Fault(401) if "use a potion" in r.prompt else working(r)
    begin(seat)
    game, calls = seat.table.game, len(provider.requests)
    state = move(seat, timetable(seat).turns[seat.player.seat]).json()
    work()

    assert (game.jobs.get().status, len(provider.requests)) == ("paused", calls)
    assert "pause" not in json.dumps(state)
    provider.script.append({"reasoning": "Not yet.", "choice": "none", "target": "none"})
    provider.respond = working
    clock.advance(3600)
    assert state_of(client, seat)["halt"] == "paused"
    with pytest.raises(Following):
        run_until_it_waits("resume", game.pk)
    assert state_of(client, seat)["halt"] is None
    assert finish(seat).log.events_of(ev.Potion)


class Following(Exception):
    pass


def run_until_it_waits(*arguments, out=None):
    def leave(seconds):
        raise Following

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("arena.pipeline.jobs.running.time", type("time", (), {"sleep": leave}))
        call_command(*arguments, stdout=out or StringIO(), stderr=StringIO())


def test_play_prints_the_links_before_it_waits_and_keeps_the_seed_to_itself(client, clock):
    out = StringIO()
    with pytest.raises(Following):
        run_until_it_waits("play", "--models", "human,human,bot", "--spectators", "--json", out=out)
    links, game = map(json.loads, out.getvalue().splitlines())

    assert [client.get(link).status_code for link in links["seats"]] == [200, 200]
    assert links["spectators"].endswith(f"/live/{game['id']}/")
    assert game["seed"] is None
    assert Seat.objects.count() == 2
    # It waits for people, so it has not stopped.
    said = StringIO()
    call_command("resume", stderr=said)
    assert "No game is paused" in said.getvalue()


def test_people_do_not_play_games_whose_seeds_follow_each_other():
    with pytest.raises(CommandError, match="one game at a time"):
        call_command("play", "--models", "human", "--games", "2")


def speaking(clock, move, *seats):
    """Pass until the first of these seats has the floor."""
    while True:
        for seat, turn in next_turns(clock, *seats):
            if seat == seats[0] and turn.decision.type == "speech":
                return turn
            move(seat, turn)


def state_of(client, seat):
    return client.get(f"{seat.get_absolute_url()}state/").json()


def test_a_seat_is_told_what_became_of_each_turn(asked, move, clock, client):
    seat, check = asked
    target = check.decision.targets[0]
    assert move(seat, check, target=target).json()["counted"] is True
    speech = speaking(clock, move, seat)
    clock.advance(speech.deadline - clock.now + 1)
    work()
    assert move(seat, speech, text="Too late").json()["counted"] is False

    past = state_of(client, seat)["past"]
    assert (past[0]["missed"], past[0]["target"]) == (False, target)
    assert [(turn["missed"], turn["text"]) for turn in past if turn["type"] == "speech"] == [
        (True, "")
    ]


@pytest.mark.parametrize("in_time", [True, False])
def test_the_table_is_told_of_a_speech_that_ran_out_of_time(clock, move, client, in_time):
    speaker, listener = seats = set_table("seer", "witch")
    admit_spectators(speaker.table)
    begin(*seats)
    turn = speaking(clock, move, *seats)
    if in_time:
        move(speaker, turn)
    clock.advance(turn.deadline - clock.now + 1)
    work()

    watched = client.get(f"{speaker.table.spectators_path()}state/").json()
    for events in (state_of(client, listener)["events"], watched["events"]):
        late = [(event["type"], event["seat"]) for event in events if event.get("missed")]
        assert late == ([] if in_time else [("speech", speaker.player.seat)])


@pytest.mark.parametrize("letters", ["🐺", "e\u0301", "\r\n"])
def test_a_character_is_a_code_point_of_what_is_stored(asked, move, clock, letters):
    seat, _ = asked
    turn = speaking(clock, move, seat)
    refusal = move(seat, turn, text=f"<{letters * 799}>").json()["error"]
    assert refusal == "text: it has 801 characters, and may have at most 800"
    assert move(seat, turn, text=f" <{letters * 798}>\n").json()["counted"]
    assert len(answers_of(seat)[-1]["text"]) == 800
