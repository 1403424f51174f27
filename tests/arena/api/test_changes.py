import threading

import pytest
from django.db import connection, transaction

from arena.api.parameters import write_cursor
from arena.partners.changes import record_change
from arena.publishing.actions import publish_match, touch_match, withdraw_match
from tests.support.matches import drafted
from tests.support.partners import Api, new_key, problem


def told(changes):
    return [(change["type"], change["data"]["match_id"]) for change in changes]


def test_the_feed_follows_a_match_and_tells_only_its_id(api, game_log):
    match = drafted(game_log())
    touch_match(match.pk)
    start = api("changes/")
    assert start["data"] == []

    publish_match(match)
    touch_match(match.pk)
    withdraw_match(match)
    touch_match(match.pk)
    changes = api.all("changes/", limit=2, cursor=start["next_cursor"])
    assert told(changes) == [
        (f"match.{k}", match.pk) for k in ("published", "updated", "withdrawn")
    ]
    for change in changes:
        assert (set(change), set(change["data"])) == (
            {"id", "type", "timestamp", "data"},
            {"match_id", "url"},
        )
        problem(api.get(change["data"]["url"]), 404)

    end = api("changes/")["next_cursor"]
    assert api("changes/", cursor=end) == {"data": [], "has_more": False, "next_cursor": end}
    publish_match(match)
    assert told(api("changes/", cursor=end)["data"]) == [("match.published", match.pk)]


def test_a_cursor_from_beyond_a_restored_backup_is_refused(api):
    problem(api.get("changes/", cursor=write_cursor("change", 7)), 400)


@pytest.mark.django_db(transaction=True)
def test_a_transaction_that_commits_late_is_not_missed():
    # SQLite has one writer at a time, so there the slow one can only commit first.
    overtaken = connection.vendor == "postgresql"
    api, recorded, may_commit = Api(new_key()), threading.Event(), threading.Event()
    api("changes/")

    def slow_publisher():
        with transaction.atomic():
            record_change("slow", "withdrawn")
            recorded.set()
            may_commit.wait(30 if overtaken else 0)
        connection.close()

    thread = threading.Thread(target=slow_publisher)
    thread.start()
    assert recorded.wait(30)
    record_change("quick", "withdrawn")
    first = api("changes/")
    may_commit.set()
    thread.join()

    seen = first["data"] + api("changes/", cursor=first["next_cursor"])["data"]
    assert [id for _, id in told(seen)] == (["quick", "slow"] if overtaken else ["slow", "quick"])
