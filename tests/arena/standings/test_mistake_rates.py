import csv
import io

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.actions.rating import refit_standings
from games.models.standings import Standing, Standings
from games.queries.rated import games_behind
from games.werewolf.mistakes import Mistake
from games.work import Work
from tests.support.costly_games import store_found
from tests.support.standings import beats, evenly_spread, simulate, store_results

pytestmark = pytest.mark.django_db


def read(games, reader, name="a", each=1):
    """Every seat of `name` errs twice in `each` of its 10 decisions, and bluffs in another."""
    for game in games:
        seats = game.players.filter(name=name).values_list("seat", flat=True)
        found = [
            Mistake(kind, seat, seq)
            for seat in seats
            for seq in range(1, each + 1)
            for kind in ("invented", "slip")
        ]
        found += [Mistake("invented", seat, 8, standing="bluff") for seat in seats]
        found += [Mistake("invented", seat, 9, standing="not_established") for seat in seats]
        store_found(game, found, reader)


def board(client, query=""):
    document = client.get(f"/leaderboard/?format=json&{query}").json()
    return document, {row["name"]: row["mistakes_per_100"] for row in document["rows"]}


def test_rates_are_per_100_decisions_on_the_page_and_in_its_files(client, run):
    read(store_results(beats("a", "b", 6)), "careful", each=2)
    refit_standings(Work())
    document, rates = board(client, "sort=mistakes_per_100")
    assert list(rates) == ["b", "a"]
    assert (document["mistake_reader"], document["mistake_games"]) == ("careful", 6)
    assert rates["a"]["low"] < rates["a"]["value"] == 20 < rates["a"]["high"]
    assert rates["b"]["value"] == 0 < rates["b"]["high"]
    assert run.rows()["a"]["mistakes_per_100"] == rates["a"]
    assert "20.0 (" in run("leaderboard") and "6 games that careful" in run("leaderboard")

    text = client.get("/leaderboard/?format=csv").content.decode("utf-8-sig")
    first = next(csv.DictReader(io.StringIO(text)))
    assert (first["mistakes_per_100"], first["mistake_reader"]) == ("20.0", "careful")
    for url in ("/leaderboard/", "/leaderboard/compare/"):
        page = client.get(url).text
        assert "Mistakes per 100" in page and "20.0" in page and "6 games that careful" in page

    page = client.get(f"/models/{Standing.objects.filter(name='a').first().key}/")
    by_kind = {line["label"]: line["cell"].text for line in page.context["kinds"]}
    assert (by_kind["Invented"], by_kind["Misremembered"]) == ("20.0", "0.0")
    assert page.context["bluffs"]["cell"].text == "10.0"


def test_only_the_games_of_one_reader_are_compared(client):
    games, others = store_results(beats("a", "b", 9)), store_results(beats("a", "c", 1))
    refit_standings(Work())
    assert "Mistakes per 100" not in client.get("/leaderboard/").text

    read([*games, *others], "")
    assert "No model read these games" in client.get("/leaderboard/").text
    assert board(client)[1]["a"]["value"] == 10

    read(games[:3], "careful", each=3)
    read(others, "harsh", each=7)
    document, rates = board(client)
    assert (document["mistake_reader"], rates["a"]["value"], rates["c"]) == ("careful", 30, None)


def test_each_table_counts_its_own_games():
    store_results(beats("a", "b", 2) + beats("a", "bot", 3) + beats("bot", "bot/random", 4))
    store_results(beats("a", "@Ada", 5), language="zh")
    store_results(beats("a", "@Ada", 6), origin="imported")
    store_results(beats("a", "b", 1), origin="sample")
    refit_standings(Work())
    for standings in Standings.objects.all():
        assert games_behind(standings).count() == standings.games + standings.unrated_games


def test_more_games_and_models_take_no_more_queries(client):
    def queries():
        refit_standings(Work())
        key = Standing.objects.filter(name="m00").first().key
        with CaptureQueriesContext(connection) as captured:
            for url in ("/leaderboard/", "/leaderboard/compare/", f"/models/{key}/"):
                assert "careful" in client.get(url).text
        return len(captured)

    read(store_results(beats("m00", "m01", 2)), "careful", "m00")
    few = queries()
    read(store_results(simulate(evenly_spread(8, 30), 40, seed=1, mixed=True)), "careful", "m00")
    assert queries() == few
