"""Games under different editions of the prompts are never pooled without a word."""

import csv
import io

import pytest

from games.actions.rating import refit_standings
from games.actions.storing import store_log
from games.models.standings import Season, Standing, Standings
from games.ratings.editions import edition_of, newest_first
from games.work import Work
from tests.support.bots import bot_game
from tests.support.standings import START, beats, store_results

pytestmark = pytest.mark.django_db


@pytest.fixture
def keys():
    """`old` played before the upgrade, `new` after it, and `both` on either side."""
    store_results(beats("old", "both", 4), edition="1", language="zh", first_order=2)
    store_results(beats("both", "new", 2), edition="2", first_order=8)
    refit_standings(Work())
    return dict(Standing.objects.values_list("name", "key"))


@pytest.mark.parametrize(
    ("version", "edition"),
    [
        ("1+ab12cd34", "1"),
        ("2+ab12cd34,2+00000000", "2"),
        ("9+ab12cd34,10+00000000", "9-10"),
        ("another program's v3", ""),
        (None, ""),
    ],
)
def test_a_game_has_the_edition_that_its_log_names(version, edition):
    log = bot_game("quick-6").model_copy(update={"prompt_version": version})
    game, _ = store_log(log, "imported")
    game.refresh_from_db()
    assert game.edition == edition_of(version) == edition


def test_a_mix_of_editions_is_never_the_newest():
    assert newest_first(["9-10", "", "9", "10", "9"]) == ["10", "9", "9-10"]


def test_the_command_shows_the_newest_edition_and_says_so(run, keys):
    def both(*arguments):
        row = run.rows(*arguments)["both"]
        return row["games"], row["editions"], row["first_order"]["value"]

    assert both() == both("--edition", "2") == (2, ["2"], 8)
    assert both("--edition", "1") == both("--language", "zh") == (4, ["1"], 2)
    assert both("--edition", "all")[:2] == (6, ["2", "1"])
    assert "other than 2 are left out" in run("leaderboard")
    assert "pool the prompt editions 2, 1" in run("leaderboard", "--edition", "all")
    assert "No scored game" in run("leaderboard", "--edition", "2", "--language", "zh")
    rows = csv.DictReader(io.StringIO(run("leaderboard", "--csv", "--edition", "all")))
    assert {r["name"]: r["editions"] for r in rows} == {"old": "1", "both": "2 1", "new": "2"}


def test_one_edition_needs_no_standings_of_its_own(run):
    Season.objects.create(name="Spring", slug="spring", first_day=START.date())
    store_results(beats("a", "b", 2), edition="1")
    store_results(beats("@Ada", "a"), edition="1")
    store_results(beats("@Ada", "bot"))
    assert run.rows("--edition", "1")["a"]["games"] == 2
    assert not Standings.objects.exclude(edition="").exists()


def test_games_that_no_prompt_shaped_are_not_hidden_by_an_edition(run):
    for edition, loser in (("1", "a"), ("2", "a"), ("", "bot")):
        store_results(beats("@Ada", loser), edition=edition)
    assert run.rows("--pool", "people")["Ada"]["games"] == 2


def test_an_edition_of_spoiled_games_does_not_empty_the_board(run):
    store_results(beats("a", "b"), edition="1")
    store_results(beats("a", "b"), edition="2", invalid_replies=9)
    assert run.json("leaderboard")["editions"] == ["1"]


def test_the_page_offers_the_other_editions(client, keys):
    page = client.get("/leaderboard/")
    assert [line["name"] for line in page.context["lines"]] == ["both", "new"]
    assert '<option value="all">' in page.text
    assert 'href="?edition=1"' in page.text
    assert "not comparable" in client.get("/leaderboard/?edition=all").text
    assert "edition=1&amp;format=csv" in client.get("/leaderboard/?edition=1").text


def test_a_model_s_page_opens_on_the_newest_edition_that_it_played(client, keys):
    urls = {line["name"]: line["url"] for line in client.get("/leaderboard/").context["lines"]}
    assert client.get(urls["both"]).context["row"].editions == ["2"]
    old = client.get(urls["both"].replace(keys["both"], keys["old"]))
    assert old.context["row"].editions == ["1"]
    assert [edition for edition, _ in old.context["other_editions"]] == ["all"]


@pytest.mark.parametrize(
    ("other", "editions", "notice"),
    [("both", ["1"], "left out"), ("new", ["2", "1"], "not comparable")],
)
def test_two_are_compared_in_an_edition_that_they_share(client, keys, other, editions, notice):
    page = client.get("/leaderboard/compare/", {"a": keys["old"], "b": keys[other]})
    assert page.context["standings"].editions == editions
    assert notice in page.text


def test_the_api_keeps_every_model_and_names_the_editions(client, keys):
    def rows(path):
        return [(row["name"], row["editions"]) for row in client.get(path).json()["data"]]

    everyone = [("both", ["2", "1"]), ("new", ["2"]), ("old", ["1"])]
    assert sorted(rows("/api/v1/models/")) == sorted(rows("/api/v1/leaderboard/")) == everyone
    assert rows("/api/v1/leaderboard/?edition=1") == [("old", ["1"]), ("both", ["1"])]
    assert client.get("/api/v1/leaderboard/").json()["editions"] == ["2", "1"]
