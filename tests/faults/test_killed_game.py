import sqlite3
import subprocess
import threading
import time
from collections import Counter
from contextlib import closing

from games.rules.log import GameLog
from games.rules.referee import referee
from tests.support.provider import by_schema

pytest_plugins = ["tests.support.provider"]


def test_a_game_killed_in_a_vote_repeats_only_the_calls_in_flight(wolfcast, provider):
    # A lease so long that the resumed game cannot have waited for it to run out.
    wolfcast.env |= provider.env | {"WOLFCAST_LEASE_SECONDS": "3600"}
    hanging, killed = [], threading.Event()

    def respond(request):
        ballot = "who is to be exiled" in request.prompt
        if (
            ballot
            and not killed.is_set()
            and any(f"You are Seat {n}." in request.prompt for n in "123")
        ):
            hanging.append(request.prompt)
            killed.wait(300)
        return by_schema(request)

    def stored(query):
        with closing(sqlite3.connect(wolfcast.home / "wolfcast.sqlite3")) as database:
            return database.execute(query).fetchone()[0]

    def only_the_hanging_are_in_flight():
        ballots = (
            "SELECT count(*) FROM games_modelcall WHERE prompt LIKE '%to be exiled%' AND status"
        )
        return (
            hanging
            and stored(f"{ballots} = 'answered'")
            and stored(f"{ballots} = 'in_flight'") == len(hanging)
        )

    provider.respond = respond
    arguments = "play", "--board", "quick-6", "--models", provider.model, "--seed", 1
    with wolfcast.start(*arguments, stderr=subprocess.DEVNULL) as process:
        try:
            deadline = time.monotonic() + 240
            while not only_the_hanging_are_in_flight():
                assert process.poll() is None and time.monotonic() < deadline
                time.sleep(0.1)
        finally:
            process.kill()
    killed.set()

    (game,) = wolfcast.json("resume")
    assert (game["status"], game["calls"]) == ("finished", len(provider.requests) - len(hanging))
    asked = Counter(request.prompt for request in provider.requests)
    assert {prompt for prompt, times in asked.items() if times > 1} == set(hanging)
    referee(GameLog.model_validate_json(stored("SELECT document FROM games_sealedlog")))
