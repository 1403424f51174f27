"""Faults of workers and of the services under them, with real processes."""

import json
import os
import resource
import signal
import threading
from collections import Counter

import psycopg
import pytest
import redis

from arena.pipeline.registry import STAGES
from tests.conftest import ROOT
from tests.support.processes import eventually, running
from tests.support.provider import by_schema
from tests.support.translator import passages_in

SUBMIT = """
from arena.pipeline.jobs.dispatch import submit
from games.actions.playing import start_game
from games.werewolf.rules.board import builtin_boards
game = start_game(builtin_boards()["quick-6"], {models!r}, language="en", seed=1)
submit(["play", "story", "publish"], game)
"""


@pytest.fixture
def site(wolfcast, postgres, redis_url, provider):
    wolfcast.env |= provider.env | {
        "DATABASE_URL": postgres.url,
        "CELERY_BROKER_URL": redis_url,
        "WOLFCAST_VOICE_ENGINE": "espeak",
        "PYTHONPATH": str(ROOT),
    }
    wolfcast("migrate")
    return wolfcast


def through(trouble, site, *arguments):
    code = f"from tests.faults.troubled_workers import *; main({trouble}, *{arguments!r})"
    with running(site, "shell", "--no-imports", "-c", code) as process:
        return json.loads(process.communicate(timeout=900)[0].splitlines()[-1])


def count(postgres, rows):
    with psycopg.connect(postgres.url) as database:
        return database.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]


def with_stories(request):
    line = {"text": "Seat 1 has a long night", "events": [1]}
    if "turns" in request.schema["required"]:
        return {"turns": [{"setup": line}]}
    if "translations" in request.schema["required"]:
        return {"translations": [{"id": n, "text": "我没有看法。"} for n in passages_in(request)]}
    if "summary" not in request.schema["required"]:
        return by_schema(request)
    return {"summary": [line], "titles": [line]}


def test_every_stage_outlives_a_stalled_worker_a_killed_one_and_doubled_messages(
    site, provider, receiver
):
    site.env |= {"WOLFCAST_WRITER_MODEL": provider.model, "WOLFCAST_JUDGE_MODEL": "openai/judge"}
    site.env["WOLFCAST_WEBHOOKS_ALLOW_INTERNAL"] = "true"
    provider.respond = with_stories
    report = through("stall_then_die", site, provider.model, receiver.url)

    assert report["jobs"] == {stage: ["done", 3, ""] for stage in STAGES}
    told = [json.loads(body)["type"] for _, _, body in receiver.requests]
    assert told.count("match.published") == 1
    assert report["changed_on_waking"] == report["files_changed"] == []
    # The recordings: the full replay, the episode and a short.
    rows = {"arena.Match": 1, "arena.Revision": 1, "media.Recording": 3, "media.Cover": 1}
    # The games: the match, two of the cup, and the evolution's practice and paired trial.
    rows |= {"media.Video": 4, "games.SealedLog": 6, "games.ModelCall": len(provider.requests)}
    assert {label: report["rows"][label] for label in rows} == rows
    # Nothing is paid for twice, but what is meant to be asked afresh: a story, and a try.
    asked = Counter(
        (r.prompt, *r.schema["required"][:1], r.body["model"]) for r in provider.requests
    )
    assert {kind: n for (_, kind, _), n in asked.items() if n > 1} == {"summary": 2, "reasoning": 2}


def test_a_job_that_kills_every_worker_is_given_up_with_its_cause(site):
    cause = "crashed 3 times; the last time: its worker died or stalled"
    assert through("always_die", site, "bot")["jobs"] == {"play": ["failed", 3, cause]}


def test_a_game_outlives_an_emptied_broker_and_a_restarted_database(
    site, postgres, redis_url, provider
):
    site.env["WOLFCAST_LEASE_SECONDS"] = "3"
    restarted = threading.Event()

    def respond(request):
        if len(provider.requests) == 3:
            # The reply arrives while there is nowhere to store it.
            postgres.stop()
            threading.Timer(2, lambda: (postgres.start(), restarted.set())).start()
        return by_schema(request)

    provider.respond = respond
    with (
        running(site, "worker", "--queues", "games") as worker,
        redis.from_url(redis_url) as broker,
    ):
        eventually(lambda: any(c["cmd"] == "brpop" for c in broker.client_list()), "the worker")
        os.kill(worker.pid, signal.SIGSTOP)
        broker.client_kill_filter(_type="normal", skipme=True)
        site.python(SUBMIT.format(models=["bot"] * 5 + [provider.model]))
        assert broker.llen("games") == 1
        broker.flushall()
        os.kill(worker.pid, signal.SIGCONT)

        assert restarted.wait(180)
        eventually(lambda: count(postgres, "arena_match WHERE status = 'published'"), "the match")
    assert max(Counter(request.prompt for request in provider.requests).values()) == 1


def test_audio_that_does_not_fit_on_the_disk_is_named_and_can_be_made_later(site):
    (game,) = site.json("play", "--board", "quick-6", "--seed", 2)
    limits = resource.RLIMIT_FSIZE, (700_000, 700_000)  # Room for each clip, but not for the mix.
    full = site(
        "produce", game["id"], "--publish", ok=False, preexec_fn=lambda: resource.setrlimit(*limits)
    )
    assert "Voicing failed" in full.stderr
    assert "Published" in full.stderr
    assert not list(site.home.rglob("*.mp3"))
    assert site.json("resume", game["id"])[0]["audio"]
