"""`serve`, `worker` and `demo`, as real processes."""

import os
import socket
import uuid
from urllib.error import HTTPError
from urllib.request import urlopen

import psycopg
import pytest

from tests.support.processes import eventually, free_port, running, service_url

SUBMIT = """
from arena.jobs.dispatch import submit
from games.actions.playing import start_game
from games.rules.board import builtin_boards
game = start_game(builtin_boards()["quick-6"], ["bot"], language="en", seed=1)
submit(["play", "story", "publish"], game)
print(game.id)
"""


def page(url):
    try:
        with urlopen(url) as response:
            return response.read().decode()
    except HTTPError as error:
        assert error.code == 404
        return None


@pytest.fixture(params=["embedded", "postgres-redis"])
def installation(request, wolfcast):
    if request.param == "embedded":
        yield wolfcast
        return
    server = service_url("TEST_POSTGRES_URL", "PostgreSQL")
    wolfcast.env["CELERY_BROKER_URL"] = service_url("TEST_REDIS_URL", "Redis")
    name = f"wolfcast_{uuid.uuid4().hex}"
    wolfcast.env["DATABASE_URL"] = f"{server.rpartition('/')[0]}/{name}"
    with psycopg.connect(server, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        wolfcast("migrate")
        yield wolfcast
        admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


def test_serve_has_its_workers_publish_a_game_and_stops_cleanly(installation):
    port = free_port()
    with running(installation, "serve", "--port", port) as server:
        assert f"http://127.0.0.1:{port}/" in server.stdout.readline()
        game = installation("shell", "--no-imports", "-c", SUBMIT).stdout.strip()
        url = f"http://127.0.0.1:{port}/matches/{game}/"
        assert "Bot" in eventually(lambda: page(url), "the match page")

        server.terminate()
        assert server.wait(60) == 0
        with pytest.raises(ProcessLookupError):
            eventually(lambda: os.killpg(server.pid, 0), "the children to end", seconds=10)


def test_a_port_in_use_is_named(wolfcast):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port}" in wolfcast("serve", "--port", port, ok=False).stderr


def test_a_wrong_setting_is_named(wolfcast):
    wolfcast.env["DATABASE_URL"] = "mysql://nobody"
    assert "DATABASE_URL" in wolfcast("play", ok=False).stderr
