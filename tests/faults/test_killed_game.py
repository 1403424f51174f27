import os
import subprocess
import threading
from collections import Counter
from io import StringIO
from urllib.parse import urlsplit

import pytest
from django.core.management import call_command
from django.db import connection

from games.models import Game, ModelCall
from games.werewolf.rules.referee import referee
from tests.support.processes import eventually
from tests.support.provider import by_schema

BALLOT = "who is to be exiled"


def url_of_the_test_database():
    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite":
        return f"sqlite:///{name}"
    return urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()


@pytest.mark.django_db(transaction=True)
def test_a_game_killed_in_a_vote_repeats_only_the_calls_in_flight(wolfcast, provider):
    wolfcast.env |= provider.env | {
        "DATABASE_URL": url_of_the_test_database(),
        # So long that the resumed game cannot have waited for the lease to run out.
        "WOLFCAST_LEASE_SECONDS": "3600",
    }
    hanging, killed = [], threading.Event()

    def respond(request):
        stalls = any(f"You are Seat {seat}." in request.prompt for seat in (1, 2, 3))
        if BALLOT in request.prompt and stalls and not killed.is_set():
            hanging.append(request.prompt)
            killed.wait(300)
        return by_schema(request)

    def only_the_hanging_are_in_flight():
        assert process.poll() is None
        calls = ModelCall.objects.values_list("status", "prompt")
        ballots = Counter(status for status, prompt in calls if BALLOT in prompt[-1]["content"])
        return hanging and ballots["answered"] and ballots["in_flight"] == len(hanging)

    provider.respond = respond
    arguments = "play", "--board", "quick-6", "--models", provider.model, "--seed", 1
    with wolfcast.start(*arguments, stderr=subprocess.DEVNULL) as process:
        try:
            eventually(only_the_hanging_are_in_flight, "the vote")
        finally:
            process.kill()
    killed.set()

    call_command("resume", stdout=StringIO(), stderr=StringIO())
    game = Game.objects.get()
    referee(game.log)
    asked = Counter(request.prompt for request in provider.requests)
    assert {prompt for prompt, times in asked.items() if times > 1} == set(hanging)
    statuses = Counter(game.calls.values_list("status", flat=True))
    assert statuses == {"answered": len(asked), "lost": len(hanging)}
