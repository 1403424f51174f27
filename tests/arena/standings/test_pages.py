import re

import pytest
from django.db import connection
from django.template import Context, Template
from django.test.utils import CaptureQueriesContext
from django.utils import translation

from arena.presentation.standings.columns import BOARD_COLUMNS
from arena.publishing.actions import publish_match
from games.actions.rating import refit_standings
from games.actions.scoring import score_game
from games.actions.tournaments import save_tournament
from games.models.standings import Season, Standing
from games.werewolf.rules.board import builtin_boards
from games.werewolf.tournaments.spec import read_spec
from games.work import Work
from tests.support.bots import bot_game
from tests.support.matches import drafted
from tests.support.standings import START, beats, evenly_spread, simulate, store_results

pytestmark = pytest.mark.django_db


def fitted(results, **options):
    store_results(results, **options)
    refit_standings(Work())


def key(name):
    return Standing.objects.filter(name=name).first().key


def names_on(response):
    assert response.status_code == 200
    return re.findall(r'<a href="/models/[^>]*>([^<]*)</a>', response.text.replace("<wbr>", ""))


def test_pages_stand_while_there_are_no_standings(client):
    assert "No rated games here yet" in client.get("/leaderboard/").text
    assert "needs two contestants" in client.get("/leaderboard/compare/").text
    assert client.get("/models/nobody/").status_code == 404
    assert client.get("/tournaments/none/").status_code == 404
    assert not Template("{% load standings %}{% leaderboard_top %}").render(Context()).strip()


def test_the_bots_are_shown_and_labelled_until_a_model_is_rated(client):
    fitted(beats("bot", "bot/random", 2))
    top = Template("{% load standings %}{% leaderboard_top %}")
    page = client.get("/leaderboard/")
    assert names_on(page) == ["bot", "bot/random"]
    assert "No model has played a rated game yet" in page.text
    assert "built-in bots" in top.render(Context())
    fitted(beats("a", "b", 2))
    assert names_on(client.get("/leaderboard/")) == ["a", "b"]
    assert "built-in bots" not in top.render(Context())
    assert "not language models" in client.get(f"/models/{key('bot')}/").text


def test_sorting_and_filters(client):
    store_results(beats("a", "b", 6) + beats("b", "c", 4), language="zh")
    Season.objects.create(name="All time", slug="all", first_day=START)
    fitted(beats("a", "c", 1, board="quick-6"))
    expected = {
        "": "abc",
        "sort=-rating": "cba",
        "sort=games": "bac",
        "sort=-games": "cab",
        "sort=nonsense": "abc",
        "board=quick-6": "ac",
        "period=season:all&language=en": "ac",
        "period=tournament:none": "",
        "pool=%00&board=%00": "abc",
        "pool=nonsense": "",
    }
    found = {query: "".join(names_on(client.get(f"/leaderboard/?{query}"))) for query in expected}
    assert found == expected
    assert client.get("/leaderboard/?board=quick-6&format=json").json()["games"] == 1
    assert client.get("/leaderboard/?format=csv").content.decode("utf-8-sig").count("\n") == 4


def test_every_column_is_explained_in_both_languages(client):
    fitted(beats("a", "b"))
    for column in BOARD_COLUMNS.values():
        url = f"/leaderboard/?sort={column.name}"
        chinese = client.get(url, headers={"accept-language": "zh-CN"}).text
        with translation.override("zh-hans"):
            explanation = str(column.explanation)
        assert re.search("[一-鿿]", explanation)
        assert f"<dd>{explanation}</dd>" in chinese
    assert "<dd>The rated games in which it had a seat.</dd>" in client.get("/leaderboard/").text


def test_a_column_without_a_figure_is_left_out(client):
    fitted(beats("a", "b"))
    page = client.get("/leaderboard/").text
    assert "First-order reasoning" in page
    assert "Kill precision" not in page + client.get("/leaderboard/compare/").text


def test_a_rating_from_too_few_games_is_withheld_from_pages_only(client):
    fitted(simulate(evenly_spread(6, 30), 2, seed=1, mixed=True))
    row = Standing.objects.filter(rank=1).first()
    for url in ("/leaderboard/", f"/models/{row.key}/", "/leaderboard/compare/"):
        page = client.get(url).text
        assert "too few games" in page
        assert f"–{row.rating_high:.0f}" not in page and "By the ratings" not in page
    assert client.get("/leaderboard/?format=json").json()["rows"][0]["rating"] == row.rating
    fitted(simulate(evenly_spread(6, 30), 45, seed=1))
    assert "too few games" not in client.get("/leaderboard/").text


def test_shared_rows_of_people_are_named_in_the_visitors_language(client):
    store_results(beats("@Ada", "a"), origin="imported")
    fitted(beats("@Guest", "@human"))
    chinese = {"accept-language": "zh-CN"}
    assert names_on(client.get("/leaderboard/?pool=imports", headers=chinese)) == ["真人玩家", "a"]
    assert names_on(client.get("/leaderboard/?pool=people", headers=chinese)) == ["访客", "human"]


def test_a_model_page_and_a_comparison(client):
    fitted(beats("a", "b", 19) + beats("b", "a") + beats("alone", "alone"))
    page = client.get(f"/models/{key('a')}/")
    assert {r["role"]: r["cell"].text for r in page.context["roles"]}["werewolf"] == "90%"
    assert len(page.context["chart"]["lines"][0]["points"].split()) == 21
    assert 'class="radar"' in page.text

    page = client.get("/leaderboard/compare/", {"a": key("b")})
    assert names_on(page) == ["b", "a"]
    assert tuple(page.context["meetings"]) == (1, 0, 19)
    assert page.text.count('<strong data-side="1">') == 3  # The rating and both win rates.
    assert '<strong data-side="0">' not in page.text

    assert client.get(f"/models/{key('alone')}/").status_code == 200
    assert names_on(client.get("/leaderboard/compare/", {"a": key("alone")})) == ["alone", "a"]
    assert client.get("/leaderboard/compare/", {"a": key("a"), "b": "nobody"}).status_code == 404


def test_names_stay_text(client):
    name = '<script>alert("x")</script>/../?#'
    fitted(beats(name, "b", 2))
    for url in ("/leaderboard/", f"/models/{key(name)}/", "/leaderboard/compare/"):
        page = client.get(url).text
        assert "&lt;script&gt;alert" in page
        assert "<script>alert" not in page


def test_only_published_matches_are_linked(client):
    spec = read_spec({"name": "杯", "models": ["bot", "bot/random"], "games": 2})
    tournament = save_tournament(spec, builtin_boards()["quick-6"])
    matches = [drafted(bot_game("quick-6", seed, models=spec.models)) for seed in (1, 2)]
    for fixture, match in zip(tournament.fixtures.all(), matches, strict=True):
        score_game(match.game, Work())
        fixture.game, fixture.drama = match.game, 1
        fixture.save()
    publish_match(matches[0])
    refit_standings(Work())
    for url in (
        f"/models/{key('bot')}/",
        f"/models/{key('bot')}/?tournament=杯",
        "/tournaments/杯/",
    ):
        page = client.get(url)
        assert page.context["standings"].games == 2
        assert matches[0].pk in page.text
        assert matches[1].pk not in page.text


def test_more_games_and_models_take_no_more_queries(client):
    def queries():
        urls = ["/leaderboard/", "/leaderboard/?language=en", "/leaderboard/compare/"]
        with CaptureQueriesContext(connection) as captured:
            for url in (*urls, f"/models/{key('m00')}/"):
                assert client.get(url).status_code == 200
        return len(captured)

    fitted(beats("m00", "m01", 2))
    few = queries()
    fitted(simulate(evenly_spread(8, 30), 40, seed=1, mixed=True))
    assert queries() == few
