"""`demo`, `serve` and `worker`, as real processes."""

import json
import os
import re
import socket
import subprocess
from pathlib import Path

import pytest

from tests.support.processes import eventually, fetch, free_port, running

SUBMIT = """
from arena.pipeline.jobs.dispatch import submit
from arena.pipeline.registry import plan
from games.actions.playing import start_game
from games.werewolf.rules.board import builtin_boards
game = start_game(builtin_boards()["quick-6"], ["bot"], language="en", seed=1)
submit(plan(play=True, publish=True), game)
print(game.id)
"""


def stops_cleanly(server):
    server.terminate()
    assert server.wait(60) == 0
    with pytest.raises(ProcessLookupError):
        eventually(lambda: os.killpg(server.pid, 0), "the children to end", seconds=10)


def test_the_demo_serves_its_matches_and_a_second_run_adds_nothing(wolfcast):
    wolfcast.env["WOLFCAST_VOICE_ENGINE"] = "espeak"
    (wolfcast.folder / "games.py").write_text("raise SystemExit('not a part of Wolfcast')")
    port = free_port()
    first = wolfcast.json("demo", "--no-serve", "--port", port)
    assert len({match["title"] for match in first}) == len(first) > 1
    assert first[0]["language"] == "en"

    with running(wolfcast, "demo", "--port", port) as server:
        printed = ""
        while "Password:" not in printed:
            printed += server.stdout.readline() or pytest.fail(printed)
        assert re.findall(r"http\S+/matches/\w+/", printed) == [match["url"] for match in first]
        assert fetch(first[0]["url"] + "audio.mp3") == (200, Path(first[0]["audio"]).read_bytes())
        sample, (status, home) = first[-1]["url"], fetch(f"http://127.0.0.1:{port}/")
        assert status == 200
        assert sample.endswith(re.search(r"/matches/\w+/", home.decode())[0])
        # The embedded broker has its worker voice the rest.
        eventually(lambda: fetch(sample + "audio.mp3")[0] == 200, "the sample's audio")
        stops_cleanly(server)

    password = re.search(r"Password: (\S+)", printed)[1]
    assert "True" in wolfcast.python(
        "from django.contrib.auth.models import User\n"
        f"print(User.objects.get(username='editor').check_password({password!r}))"
    )


def test_workers_on_postgresql_redis_and_a_bucket(wolfcast, postgres, redis_url, bucket_env):
    wolfcast.env |= bucket_env | {
        "DATABASE_URL": postgres.url,
        "CELERY_BROKER_URL": redis_url,
        "WOLFCAST_VOICE_ENGINE": "espeak",
    }
    port = free_port()
    site = f"http://127.0.0.1:{port}"
    with running(wolfcast, "serve", "--port", port, "--processes", 2) as server:
        assert site in server.stdout.readline()
        assert fetch(f"{site}/healthz")[0] == 200
        assert json.loads(fetch(f"{site}/readyz")[1])["database"] is False
        wolfcast("migrate")
        assert fetch(f"{site}/readyz")[0] == 200

        match = f"{site}/matches/{wolfcast.python(SUBMIT)}/"
        eventually(lambda: fetch(match + "audio.mp3")[0] == 200, "the audio")
        assert b"Bot" in fetch(match)[1]
        _, whole = fetch(match + "audio.mp3")
        assert whole.startswith(b"ID3")
        part = fetch(match + "audio.mp3", Range="bytes=100000-100999")
        assert part == (206, whole[100000:101000])
        assert not (wolfcast.home / "files").exists()
        stops_cleanly(server)


def test_a_worker_waits_for_the_migration_and_says_so(wolfcast, postgres):
    wolfcast.env["DATABASE_URL"] = postgres.url
    with wolfcast.start("worker", "--queues", "games", stderr=subprocess.PIPE) as worker:
        first = worker.stderr.readline()
        worker.terminate()
        assert "Run: wolfcast migrate" in first
        assert (worker.wait(60), worker.stderr.read()) == (0, "")


def test_a_worker_writes_nothing_but_json_lines(wolfcast):
    wolfcast.env |= {"WOLFCAST_LOG_FORMAT": "json", "WOLFCAST_LOG_LEVEL": "info"}
    game = wolfcast.python(SUBMIT)
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with wolfcast.start("worker", "--queues", "games", **output) as worker:
        try:
            assert any(json.loads(line).get("game") == game for line in worker.stdout)
        finally:
            worker.terminate()
        assert all(json.loads(line)["message"] for line in worker.stdout)
    assert worker.returncode == 0


def test_later_commands_link_to_the_port_that_was_served(wolfcast):
    wolfcast.env.pop("WOLFCAST_SITE_URL", None)
    port = free_port()
    with running(wolfcast, "serve", "--no-worker", "--port", port) as server:
        server.stdout.readline()
        stops_cleanly(server)
    site = "from django.conf import settings; print(settings.WOLFCAST_SITE_URL)"
    assert wolfcast.python(site).strip() == f"http://127.0.0.1:{port}"
    wolfcast.env["WOLFCAST_SITE_URL"] = "https://example.org"
    assert wolfcast.python(site).strip() == "https://example.org"


def test_a_port_in_use_is_named(wolfcast):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port}" in wolfcast("serve", "--port", port, ok=False).stderr
