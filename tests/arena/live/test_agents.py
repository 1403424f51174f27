"""An outside agent, which plays over HTTP in a person's kind of seat."""

import json
import os
import re
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest
from django.core.management import CommandError
from django.test import Client

from arena.pipeline.jobs.actions import enqueue
from arena.pipeline.registry import plan
from arena.seats.actions import sit_down, table_of
from games.actions.contestants import register_agent, register_contestant
from games.actions.playing import start_game
from games.actions.rating import refit_standings
from games.actions.seating import seat_players
from games.models import Contestant, Game, ModelCall
from games.werewolf.rules import events as ev
from games.werewolf.rules.board import builtin_boards
from games.work import Work
from tests.arena.standings.conftest import Commands
from tests.support.live import next_turns, timetable, work

pytestmark = pytest.mark.django_db

MANUAL = Path(__file__).parents[3] / "docs" / "agents.md"


class Agent:
    def __init__(self, name="Sleuth"):
        self.name, self.secret = name, register_agent(name)[1]
        self.client = Client(headers={"Authorization": f"Bearer {self.secret}"})

    def asked(self):
        return self.client.get("/agent/turns/").json()["seats"]

    def answer(self, seat, **fields):
        body = {"turn": seat["turn"]["number"], **fields}
        return self.client.post(seat["path"], body, content_type="application/json")


def seated(models, board="quick-6", seed=1):
    game = start_game(builtin_boards()[board], models, language="en", seed=seed)
    enqueue(plan(play=True), game)
    work()
    return list(table_of(game).seats.select_related("player"))


@pytest.fixture
def run():
    return Commands()


@pytest.fixture
def agent(clock):
    return Agent()


@pytest.fixture
def seer(agent, clock):
    """The agent's seat, and what it is told at its first check."""
    for seed in count():
        players, _ = seat_players(builtin_boards()["quick-6"], ["Sleuth"], "en", seed)
        if any((player.kind, player.role) == ("agent", "seer") for player in players):
            break
    (seat,) = seated(["Sleuth"], seed=seed)
    agent.asked()
    next_turns(clock, seat)
    (asked,) = agent.asked()
    assert asked["turn"]["type"] == "check"
    return seat, asked


def test_each_seat_is_told_the_marked_words_that_it_may_know_and_no_others(clock):
    agents = [Agent(f"a{number}") for number in range(1, 10)]
    seats = seated([agent.name for agent in agents], "standard-9")
    assert [agent.asked() for agent in agents] == [[]] * 9
    roles = {seat.player.seat: seat.player.role for seat in seats}
    pack = {number for number, role in roles.items() if role == "werewolf"}
    heard = dict.fromkeys(roles, "")
    while next_turns(clock, *seats):
        for number, agent in enumerate(agents, 1):
            for asked in agent.asked():
                view, turn = asked["view"], asked["turn"]
                assert (view["seat"], view["role"]) == (number, roles[number])
                allies = {ally["seat"] for ally in view["allies"]}
                assert allies == (pack - {number} if number in pack else set())
                reply = agent.answer(
                    asked,
                    text=f"MARK-{turn['type']}-{number}",
                    reasoning=f"MARK-thought-{number}",
                    beliefs=[{"seat": number % 9 + 1, "camp": "wolves"}],
                    target=turn["targets"][0] if turn["type"] in ("kill_vote", "check") else None,
                )
                assert reply.status_code == 200
                heard[number] += json.dumps(asked) + reply.text
                for event in view["events"]:
                    assert not {"seq", "step", "seen_by"} & set(event)
                    if event.get("player_beliefs") or event["type"] in ("check", "potion"):
                        assert event["seat"] == number

    for number, agent in enumerate(agents, 1):
        ending = agent.client.get(f"/agent/seats/{seats[number - 1].token}/")
        assert ending.json()["over"]
        marks = set(re.findall(r"MARK-(\w+)-(\d)", heard[number] + ending.text))
        by_kind = {k: {int(s) for kind, s in marks if kind == k} for k, _ in marks}
        assert by_kind["thought"] == {number}
        assert by_kind.get("wolf_chat", set()) == (pack if number in pack else set())
        assert len(by_kind["speech"]) > 5
        assert not re.search(rf"Agent |outside-agent|seed|{seats[0].table_id}", heard[number])


def test_a_sleeping_agent_is_told_the_same_all_night(clock):
    agents = [Agent(f"a{number}") for number in range(1, 7)]
    seats = seated([agent.name for agent in agents])
    for agent in agents:
        agent.asked()
    next_turns(clock, *seats)
    sleeper = next(seat for seat in seats if seat.player.role == "villager")
    client, told = agents[sleeper.player.seat - 1].client, set()
    dawn = timetable(sleeper).scene_at(clock.now).dawn
    while clock.now < dawn:
        told.add(
            client.get("/agent/turns/").text + client.get(f"/agent/seats/{sleeper.token}/").text
        )
        for agent in agents:
            for asked in agent.asked():
                agent.answer(asked)
        clock.advance(5)
        work()
    assert len(told) == 1
    assert sleeper.table.game.answers.count() > 3


def test_the_first_answer_stands(agent, seer):
    seat, asked = seer
    first, second = asked["turn"]["targets"][:2]
    assert agent.answer(asked, target=first).status_code == 200
    again = agent.answer(asked, target=second)
    assert (again.status_code, again.json()["code"]) == (409, "not_pending")
    stored = seat.table.game.answers.get(seat=seat.player.seat)
    assert stored.answer == {"target": first, "player_beliefs": []}


def test_too_many_words_are_refused_whole_and_cost_no_turn(agent, seer):
    _, asked = seer
    refusal = agent.answer(asked, reasoning="🐺" * 3001).json()
    assert refusal == {
        "code": "invalid_request",
        "error": "reasoning: it has 3001 characters, and may have at most 3000",
    }
    assert agent.answer(asked, reasoning="🐺" * 3000).status_code == 200


def test_a_late_answer_does_nothing_even_before_a_worker_has_noticed(agent, seer, clock):
    seat, asked = seer
    clock.advance(asked["turn"]["deadline"] - clock.now + 0.01)
    assert agent.asked() == []
    for _ in ("before the worker", "after it"):
        late = agent.answer(asked, target=asked["turn"]["targets"][0])
        assert (late.status_code, late.json()["error"][:12]) == (409, "Time ran out")
        work()
    assert seat.table.game.answers.get(seat=seat.player.seat).answer["fault"] == "invalid_reply"


@pytest.mark.parametrize(
    ("fields", "code", "cause"),
    [
        ({"target": 99}, "illegal_answer", "not a legal target"),
        ({"choice": "poison"}, "illegal_answer", "not allowed now"),
        ({"traget": 2}, "invalid_request", "traget"),
        ({"target": True}, "invalid_request", "target"),
        ({"fault": "invalid_reply"}, "invalid_request", "fault"),
        ({"text": "x" * 3001}, "invalid_request", "3000"),
    ],
)
def test_a_bad_answer_is_explained_and_leaves_the_turn_open(agent, seer, fields, code, cause):
    _, asked = seer
    refusal = agent.answer(asked, **fields)
    assert (refusal.status_code, refusal.json()["code"]) == (400, code)
    assert cause in refusal.json()["error"]
    assert agent.asked() == [asked]


def test_a_seat_opens_to_its_agents_present_secret_only(agent, seer, client):
    seat, asked = seer
    other = Agent("Other")
    assert other.asked() == []
    assert other.answer(asked).status_code == other.client.get(asked["path"]).status_code == 404
    assert client.get(asked["path"]).status_code == 401
    assert client.get(f"/seat/{seat.token}/state/").status_code == 404
    assert client.get("/agent/turns/", headers={"Authorization": "Bearer "}).status_code == 401
    assert agent.secret not in str(list(Contestant.objects.values()))
    renewed = Agent()
    assert agent.answer(asked).status_code == 401
    assert renewed.answer(asked).status_code == 200


def test_an_agent_does_not_start_a_game_without_the_person(agent, clock):
    seats = {seat.player.kind: seat for seat in seated(["Sleuth", "human"])}
    agent.asked()
    assert timetable(seats["agent"]) is None
    sit_down(seats["human"], "Bo", agreed=True)
    assert timetable(seats["agent"]).start < clock.now + 60
    assert seats["agent"].table.steady_from


def test_it_is_rated_and_shown_as_an_outside_agent(agent, seer, clock, client):
    seat, _ = seer
    while next_turns(clock, seat):
        agent.answer(agent.asked()[0], text="Hm.", beliefs=[{"seat": 1, "camp": "wolves"}])
    refit_standings(Work())
    log = Game.objects.get().log
    player = log.player(seat.player.seat)
    assert (player.kind, player.name, log.prompt_version) == ("agent", "Agent Sleuth", None)
    (row,) = client.get("/api/v1/leaderboard/?pool=models").json()["data"]
    assert (row["name"], row["kind"], row["games"]) == ("Sleuth", "agent", 1)
    assert "Outside agent" in client.get("/leaderboard/").text
    assert not ModelCall.objects.exists()


def test_an_agent_is_never_called_or_turned_into_a_model(agent, run):
    for command in (
        ["audit_checker", "run", "--models", "Sleuth"],
        ["contestants", "add", "Sleuth", "--model", "openai/x"],
    ):
        with pytest.raises(CommandError, match="Sleuth is an outside agent"):
            run(*command)
    register_contestant("Ada", model="openai/ada")
    with pytest.raises(CommandError, match="Ada is a model"):
        run("contestants", "agent", "Ada")


@pytest.mark.django_db(transaction=True)
def test_the_manuals_agent_plays_a_game_and_a_tournament(run, live_server, tmp_path, monkeypatch):
    monkeypatch.setattr("arena.pipeline.jobs.dispatch.send", lambda job: None)
    program = re.search(r"```python\n(.*?)```", MANUAL.read_text(), re.S)[1]
    assert len(program.splitlines()) <= 30
    (tmp_path / "tiny.toml").write_text(
        "[roles]\nwerewolf = 1\nseer = 1\nvillager = 2\n[rules]\nwin = 'parity'\n"
    )
    cup = tmp_path / "cup.toml"
    cup.write_text('models = ["Sleuth", "bot"]\ngames = 2\nboard = "tiny.toml"\nbudget = 1')
    secret = run.json("contestants", "agent", "Sleuth")["secret"]
    with subprocess.Popen(
        [sys.executable, "-c", program, live_server.url],
        env=os.environ | {"AGENT_SECRET": secret, "no_proxy": "*"},
        stderr=subprocess.PIPE,
    ) as process:
        try:
            run("play", "--models", "Sleuth,bot", "--board", "quick-6")
            result = run.json("tournament", cup)
        finally:
            process.kill()
        assert process.stderr.read() == b""
    played = {row["name"]: row["games"] for row in result["standings"]["rows"]}
    assert played == {"Sleuth": 2, "bot": 2}
    logs = [game.log for game in Game.objects.order_by("created_at")]
    assert [sum(p.kind == "agent" for p in log.players) for log in logs] == [1, 2, 2]
    moves = [e for g in logs for e in g.events_of(ev.Action) if g.player(e.seat).kind == "agent"]
    assert moves and not any(move.fault for move in moves)
    assert any(move.player_beliefs for move in moves)
