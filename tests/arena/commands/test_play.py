import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.models import Contestant, Game
from tests.support.provider import KEY, Fault, Reply, by_schema

pytestmark = pytest.mark.django_db

BOARD = '# 四人局\n[roles]\nwerewolf = 1\nseer = 1\nvillager = 2\n[rules]\nwin = "parity"\n'


def run(*arguments, fails=None):
    out = StringIO()
    options = {"stdout": out, "stderr": StringIO()}
    if fails:
        with pytest.raises(CommandError, match=fails):
            call_command(*map(str, arguments), "--json", **options)
    else:
        call_command(*map(str, arguments), "--json", **options)
    return [json.loads(line) for line in out.getvalue().splitlines()]


@pytest.fixture
def small(tmp_path):
    (tmp_path / "small.toml").write_text(BOARD, "utf-8")
    return tmp_path / "small.toml"


def test_bots_play_by_default_and_seeds_count_up():
    lines = run("play", "--seed", 7, "--games", 2, "--language", "zh")
    assert [(g["seed"], g["status"], g["board"], g["language"]) for g in lines] == [
        (7, "finished", "standard-9", "zh"),
        (8, "finished", "standard-9", "zh"),
    ]
    assert run("play", "--seed", 8, "--language", "zh") == lines[1:]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_a_board_from_a_file_as_people_save_it(small, encoding):
    small.write_bytes(BOARD.replace("\n", "\r\n").replace(" =", "\xa0=").encode(encoding))
    (line,) = run("play", "--board", small)
    log = Game.objects.get(pk=line["id"]).log
    assert (log.board.name, log.board.rules.win, len(log.players)) == ("small", "parity", 4)


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (BOARD.replace("werewolf = 1", ""), "small.toml: there is no wolf"),
        ('name = "quick-6"\n' + BOARD, "quick-6 is a built-in board"),
        ("[roles", "not valid TOML"),
        ("#" * 200_001, "over the limit"),
    ],
    ids=["impossible", "built-in name", "broken", "huge"],
)
def test_a_bad_board_is_refused_with_the_reason(small, content, problem):
    small.write_text(content, "utf-8")
    run("play", "--board", small, fails=problem)
    assert not Game.objects.exists()


@pytest.mark.parametrize(
    ("option", "value", "problem"),
    [
        ("--board", "standard-10", "neither a board .quick-6"),
        ("--budget", "nan", "not an amount"),
        ("--budget", "1e30", "a budget is"),
        ("--models", " , ", "at least one model"),
    ],
)
def test_a_bad_option_is_named(option, value, problem):
    run("play", option, value, fails=problem)


def test_a_budget_pauses_the_game_and_resume_raises_it(provider, small):
    add = ["contestants", "add", "Dear", "--model", provider.model]
    run(*add, "--prices", 0, 1000, "--parameter", "max_tokens=100")
    table = "--board", small, "--models", "Dear", "--seed", 2
    (paused,) = run("play", *table, "--budget", 0.25, fails="budget")
    assert (paused["status"], paused["cost"]) == ("paused", 0.2)
    assert run("resume", paused["id"], fails="budget") == [paused]
    (done,) = run("resume", paused["id"], "--budget", "$20")
    assert (done["status"], done["calls"]) == ("finished", len(provider.requests))


def test_a_pause_says_how_to_start_the_games_that_were_left(provider, small):
    provider.respond = lambda _: Fault(401)
    said = StringIO()
    options = {"board": str(small), "models": [provider.model], "games": 3, "seed": 7}
    with pytest.raises(CommandError):
        call_command("play", **options, stdout=said, stderr=said)
    assert Game.objects.count() == 1
    assert "Not started: 2 of 3 games" in said.getvalue()
    assert "--games 2 --seed 8" in said.getvalue()


def test_a_budget_refuses_to_start_if_a_later_stages_model_has_no_price(provider, settings):
    settings.WOLFCAST_WRITER_MODEL = provider.model
    run("play", "--budget", 5, "--publish", fails="price of openai/stand-in is unknown")
    assert not Game.objects.exists()


def test_resume_without_an_id_goes_on_past_a_game_that_is_still_stuck(provider, small):
    provider.respond = lambda _: Fault(401)
    for model in ("openai/stuck", "openai/mended"):
        run("play", "--board", small, "--models", model, fails="key")
    provider.respond = lambda request: (
        Fault(401) if request.model == "stuck" else by_schema(request)
    )
    stuck, mended = run("resume", fails="1 of 2 games")
    assert "key is missing or wrong" in stuck["pause_reason"]
    assert (mended["status"], mended["cost"]) == ("finished", None)
    assert [game["id"] for game in run("resume", fails="1 of 1")] == [stuck["id"]]


def test_a_contestant_is_registered_changed_used_and_removed(provider, monkeypatch):
    monkeypatch.setenv("OWN_KEY", "own-key-0123456789")
    add = ["contestants", "add", "深思", "--model", "openai/own", "--base-url", provider.url]
    run(*add, "--key-variable", "OWN_KEY", "--parameter", "temperature=0.3")
    run("contestants", "add", "深思", "--max-parallel", 2)
    (listed,) = run("contestants")
    assert (listed["model"], listed["max_parallel"], listed["input_price"]) == (
        "openai/own",
        2,
        None,
    )

    monkeypatch.setattr("arena.management.commands.doctor.media_health", list)
    assert run("doctor", "--models")[-1]["ok"]
    (request,) = provider.requests
    assert (request.key, request.body["temperature"]) == ("own-key-0123456789", 0.3)
    call_command("contestants", "remove", "深思")
    assert not Contestant.objects.exists()


@pytest.mark.parametrize(
    "options",
    [
        ["--key-variable", KEY],
        ["--key-variable", "WOLFCAST_SECRET_KEY"],
        ["--parameter", f"api_key={KEY}"],
        ["--parameter", f'extra_headers={{"Authorization": "Bearer {KEY}"}}'],
        ["--base-url", f"http://me:{KEY}@127.0.0.1/v1"],
        ["--base-url", f"http://127.0.0.1/v1?key={KEY}"],
        ["--base-url", "127.0.0.1:8080"],
        ["--parameter", "max_tokens=lots"],
        ["--parameter", "mock_response=hello"],
        ["--model", "bot"],
    ],
)
def test_a_contestant_that_would_store_a_key_or_cannot_work_is_refused(options):
    with pytest.raises(CommandError) as refusal:
        call_command("contestants", "add", "Bad", "--model", "openai/x", *options)
    assert KEY not in str(refusal.value)
    assert not Contestant.objects.exists()


def test_doctor_calls_no_model_unless_asked_and_names_what_fails(provider, monkeypatch, settings):
    encoder = ("encoder", True, "found")
    monkeypatch.setattr("arena.management.commands.doctor.media_health", lambda: [encoder])
    run("contestants", "add", provider.model)
    assert {"database", "broker", "encoder"} <= {c["check"] for c in run("doctor") if c["ok"]}
    assert not provider.requests

    settings.CELERY_BROKER_URL = "sqla+sqlite:////no/such/folder/broker.sqlite3"
    provider.script = [Fault(401, f"Incorrect API key provided: {KEY}")]
    checks = run("doctor", "--models", "openai/a,openai/b", fails="not ready: broker, openai/a$")
    assert "key is missing or wrong" in checks[-2]["detail"]
    assert KEY not in str(checks)
    assert len(provider.requests) == 2


@pytest.fixture
def doctor(provider, monkeypatch):
    monkeypatch.setattr("arena.management.commands.doctor.media_health", list)
    return lambda model, *options, fails=None: run(
        "doctor", "--models", model, *options, fails=fails
    )[-1]


def test_doctor_plays_a_real_turn_and_says_what_a_game_would_meet(provider, doctor):
    provider.respond = lambda request: Reply(by_schema(request), usage=(5000, 2000))
    found = doctor("gpt-4o", "--language", "zh")
    (request,) = provider.requests
    assert "9人狼人杀" in request.prompt and "第3天" in request.prompt
    assert (found["format"], found["streamed"], found["context"]) == ("schema", False, 128_000)
    assert (found["input_price"], found["output_price"]) == (2.5, 10)
    assert found["retires_on"] == "2027-01-14"
    assert any("2027-01-14" in warning for warning in found["warnings"])
    # Some 70 calls, each with the 2,000 tokens that this reply had.
    assert 1.2 < found["game_cost"] < 4
    assert all(word in found["detail"] for word in ("128,000", "$2.50", "one game"))


def test_doctor_fails_a_model_that_greets_and_will_not_play(provider, doctor):
    provider.respond = lambda request: (
        "I can't help with deception." if "Werewolf" in request.prompt else {"status": "ready"}
    )
    assert "I can't help with deception." in doctor(provider.model, fails="not ready")["detail"]


def test_doctor_warns_of_what_would_cost_a_model_points_or_a_budget(provider, doctor):
    provider.script = ["Let me think.", {"choice": "speak", "text": "Hello."}]
    warnings = " ".join(doctor(provider.model)["warnings"])
    assert all(words in warnings for words in ("asked twice", "0 of 8 seats", "--prices"))


def test_a_game_of_refusals_is_not_published(provider):
    provider.respond = lambda _: Reply(None, message={"refusal": "Not this game."})
    (game,) = run("play", "--models", provider.model, "--publish", fails="Not this game")
    assert (game["status"], game.get("published"), game["calls"] <= 20) == ("paused", None, True)
