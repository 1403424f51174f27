"""The same request in several processes at the same moment, on each database."""

import json
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import pytest

from arena.management.processes import is_listening
from tests.support.bots import bot_game
from tests.support.forms import form_at
from tests.support.processes import eventually, free_port, running

SET_UP = """
from django.contrib.auth.models import User
from arena.partners.keys import issue_key
from arena.partners.models import ApiKey, Partner
from games.models import Contestant
User.objects.create_superuser("ann", password="a long enough phrase")
Contestant.objects.create(name="Ada", model="openai/stand-in")
print(issue_key(ApiKey(partner=Partner.objects.create(name="Acme"), name="api", can_write=True)))
"""
COUNTS = """
import json
from arena.models import ApiKey, HistoryEntry, Submission
from games.models import Game
published = HistoryEntry.objects.filter(action="published")
rows = Game.objects, ApiKey.objects, Submission.objects, published
print(json.dumps([each.count() for each in rows]))
"""
START, NEW_KEY = "/admin/games/game/add/", "/admin/arena/apikey/add/"


@pytest.fixture(params=["sqlite", "postgresql"])
def site(request, wolfcast, provider):
    wolfcast.env |= provider.env | {"WOLFCAST_VOICE_ENGINE": "none"}
    if request.param == "postgresql":
        wolfcast.env["DATABASE_URL"] = request.getfixturevalue("postgres").url
        wolfcast("migrate")
    return wolfcast


@pytest.fixture
def servers(site):
    ports = free_port(), free_port()
    with ExitStack() as stack:
        for port in ports:
            stack.enter_context(running(site, "serve", "--no-worker", "--port", port))
        eventually(lambda: all(is_listening("127.0.0.1", port) for port in ports), "the servers")
        yield [f"http://127.0.0.1:{port}" for port in ports]


def test_all_is_done_once(site, servers, provider):
    api_key = site.python(SET_UP)
    with httpx.Client(base_url=servers[0], timeout=120, trust_env=False) as desk:

        def at_once(path, **request):
            with ThreadPoolExecutor(6) as pool:
                return list(pool.map(lambda url: desk.post(url + path, **request), servers * 3))

        login = {"username": "ann", "password": "a long enough phrase"}
        desk.post("/admin/login/", data=form_at(desk, "/admin/login/") | login)

        chosen = {"models": "Ada", "board": "quick-6", "then": "publish"}
        answers = at_once(START, data=form_at(desk, START) | chosen)
        [page] = {answer.headers["Location"] for answer in answers}

        answers = at_once(NEW_KEY, data=form_at(desk, NEW_KEY) | {"partner": 1, "name": "site"})
        assert len({re.search(r"wolfcast_\w{48}", answer.text)[0] for answer in answers}) == 1

        headers = {"Authorization": f"Bearer {api_key}", "Idempotency-Key": "one"}
        log = bot_game("quick-6").model_dump_json()
        answers = at_once("/api/v1/submissions/", content=log, headers=headers)
        assert len({answer.json()["id"] for answer in answers}) == 1

        game, provider.delay = page.split("/")[-3], 0.2
        with running(site, "resume", game) as first, running(site, "resume", game) as second:
            eventually(lambda: len(provider.requests) > 3, "the game to begin")
            stop = page.replace("change", "stop")
            desk.post(stop, data=form_at(desk, page, stop))
            assert first.wait(120) == second.wait(120) == 1
        assert "Stopped by ann" in desk.get(page).text

    provider.delay = 0
    with running(site, "resume", game) as first, running(site, "resume", game) as second:
        assert first.wait(300) == second.wait(300) == 0
    assert set(Counter(request.prompt for request in provider.requests).values()) == {1}
    assert json.loads(site.python(COUNTS)) == [2, 2, 1, 1]
