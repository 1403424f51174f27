"""From a figure to the games that it counts."""

import csv
import html
import io
import re
from decimal import Decimal
from urllib.parse import parse_qsl, urlsplit

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from arena.presentation.evidence.measures import FIGURES
from arena.presentation.standings.columns import BOARD_COLUMNS
from games.actions.rating import refit_standings
from games.actions.scoring import score_game
from games.actions.storing import store_log
from games.actions.tournaments import save_tournament, set_public_records
from games.models import Contestant, Game, ModelCall, Player, SeatScore
from games.models.standings import Standing
from games.queries.boards import find_board
from games.werewolf.tournaments.spec import Spec
from games.work import Work
from summaries.judge.scoring import CRITERIA
from summaries.models import DebateScore, FoundMistake, Reading
from tests.support.bots import bot_game
from tests.support.desk import client_of, staff
from tests.support.matches import published
from tests.support.partners import Api, new_key
from tests.support.standings import beats, evenly_spread, simulate, store_results

pytestmark = pytest.mark.django_db
BOTS = ("bot", "bot/random")


def key(name):
    return Standing.objects.filter(name=name).first().key


def cup(games, name="Cup", public=True):
    spec = Spec(name=name, models=BOTS, games=len(games), board="quick-6", public_records=public)
    tournament = save_tournament(spec, find_board("quick-6"))
    for number, game in enumerate(games, 1):
        tournament.fixtures.filter(number=number).update(game=game, drama=1)
    refit_standings(Work())
    return tournament


def judge(players, score, name="Judge", **more):
    model, _ = Contestant.objects.get_or_create(name=name, model=f"openai/{name}")
    DebateScore.objects.bulk_create(
        DebateScore(player=player, judge=model, criterion=criterion, score=score, **more)
        for player in players
        for criterion in CRITERIA
    )


def links_on(page):
    found = re.findall(r'<a class="counted" rel="nofollow" href="([^"]*)">([^<]*)</a>', page.text)
    return {(html.unescape(url), html.unescape(text)) for url, text in found}


def recounted(api, query):
    """The figure as a partner gets it: from the games alone, with what the hidden ones add."""
    page = api(f"games/?{query}&limit=3")
    first, games = page, page["data"]
    while page["has_more"]:
        page = api(f"games/?{query}&limit=3&cursor={page['next_cursor']}")
        games = games + page["data"]
    for part, total in first["total"].items():
        if total is not None:
            added = sum(game["adds"][part] for game in games) + first["hidden"][part]
            assert added == pytest.approx(total), query
    return first["value"], games


@pytest.fixture
def api():
    return Api(new_key(rate_limit=100_000))


def test_every_figure_on_every_page_is_what_its_games_add_up_to(client, api):
    games = [store_log(bot_game("quick-6", n, "en", BOTS), "played")[0] for n in range(1, 6)]
    for game in games:
        score_game(game, Work())
        Reading.objects.create(game=game, reader="" if game == games[0] else "reader")
        for kind, seq, standing in [
            ("slip", 3, "mistake"),
            ("invented", 3, "mistake"),
            ("invented", 4, "bluff"),
        ]:
            for player in game.players.filter(seat__lte=2):
                FoundMistake.objects.create(player=player, kind=kind, seq=seq, standing=standing)
    SeatScore.objects.filter(score=games[1].pk).update(invalid_replies=2)
    judge(Player.objects.filter(game__in=games[:3]), 4)
    judge(Player.objects.filter(game=games[2], seat__lte=3), 1, "Other")
    judge(Player.objects.filter(game=games[3]), 2, void="no_quote")
    published(games[2].log)
    cup(games[:3])
    model = f"/models/{key('bot')}/"
    pages = ["/leaderboard/", "/tournaments/cup/", model, "/leaderboard/compare/"]
    seen = set()
    for url, text in sorted(set().union(*(links_on(client.get(page)) for page in pages))):
        query = urlsplit(url).query
        asked = dict(parse_qsl(query))
        if asked.get("model", key("bot")) != key("bot"):
            continue
        seen.add(asked.get("figure"))
        shown = client.get(url).context
        total = shown["recount"].total
        counts = {f"{n:,.0f}" for n in (total.games, total.amount or 0, total.of or 0)}
        counts.add(f"{(total.of or 0) - (total.amount or 0):,.0f}")
        if asked.get("figure") == "games":  # Also behind a rank and a rating.
            assert (
                total.games
                == Standing.objects.filter(key=asked["model"], standings=shown["standings"])
                .get()
                .games
            )
        elif text[0].isalpha() or text.endswith("played"):
            assert set(re.findall(r"\d+", text)) & counts, url
        elif text.isdigit():
            assert text in counts or text == shown["value"], url
        elif asked["figure"] in CRITERIA:
            assert float(text) == pytest.approx(shown["recount"].value, abs=0.051), url
        else:
            assert text == shown["value"], url
    assert {*BOARD_COLUMNS, "unrated_games", "all_games", "win_rate", "brier"} - seen == {
        "rating",
        "cost",
    }

    row = client.get("/leaderboard/?format=json").json()["rows"][0]
    for figure in FIGURES:
        if isinstance(row.get(figure), dict):
            value, _ = recounted(api, f"model={row['key']}&figure={figure}")
            assert value == pytest.approx(row[figure]["value"]), figure


def test_a_list_shows_the_seats_camp_and_result_and_says_how_many_it_hides(client, api):
    games = store_results(beats("a", "b", 3) + beats("b", "a", 1))
    Game.objects.update(win_type="wolves_eliminated")
    tournament = cup(games[:3])
    url = f"/games/?model={key('a')}&figure=village_win_rate"
    page = client.get(url)
    assert page.context["value"] == "100%" and page.context["total"] == "12 / 12"
    assert [line["game"] for line in page.context["lines"]] == [games[2], games[0]]
    assert "Village · Won" in page.text and "seer</span>" in page.text
    assert "hidden" not in page.text.partition('class="recount"')[2].partition("<table")[0]

    wolves = client.get(url.replace("village", "wolf"))
    assert "1 game is counted but hidden" in wolves.text and "figure is 0 / 3." in wolves.text
    assert games[3].pk not in wolves.text
    assert games[3].pk in client_of(staff("editor")).get(url.replace("village", "wolf")).text

    set_public_records(tournament, public=False)
    assert "2 games are counted but hidden" in client.get(url).text
    assert recounted(api, urlsplit(url).query) == (1, [])


def test_head_to_head_counts_only_games_without_a_shared_camp(client):
    store_results(simulate(evenly_spread(2, 30), 12, seed=1))
    store_results(simulate(evenly_spread(2, 30), 12, seed=2, mixed=True))
    refit_standings(Work())
    meetings = [
        link for link in links_on(client.get("/leaderboard/compare/")) if "against" in link[0]
    ]
    assert len(meetings) == 3 and 12 <= sum(int(text) for _, text in meetings) < 24
    assert all(client.get(url).context["value"] == text for url, text in meetings)


def test_cost_is_recounted_by_seat(client):
    [game] = store_results(beats("a", "b"))
    for player in game.players.filter(camp="village")[:3]:
        ModelCall.objects.create(
            game=game,
            seat=player.seat,
            contestant=player.contestant,
            purpose="play",
            status=ModelCall.Status.ANSWERED,
            cost=Decimal("0.04"),
            prompt=[],
            held_until=game.finished_at,
        )
    cup([game])
    [(url, text)] = [link for link in links_on(client.get("/leaderboard/")) if "=cost" in link[0]]
    shown = client.get(url).context
    assert (shown["value"], shown["total"]) == (text, "0.12 / 6")
    assert client.get(f"/games/?model={key('b')}&figure=cost").context["value"] == "–"


def test_a_link_keeps_the_edition_of_its_table(client):
    store_results(beats("a", "b", 3), edition="1")
    store_results(beats("a", "b", 2), edition="2")
    refit_standings(Work())
    for edition, games in {"": "2", "1": "3", "all": "5"}.items():
        links = links_on(client.get(f"/leaderboard/?edition={edition}"))
        assert {client.get(u).context["value"] for u, _ in links if "=games" in u} == {games}


def test_a_list_says_when_it_is_ahead_of_the_table(client):
    cup(store_results(beats("a", "b", 2)))
    assert "since the table was fitted" not in client.get("/games/").text
    store_results(beats("a", "b"))
    assert "since the table was fitted" in client.get("/games/").text


@pytest.mark.parametrize(
    ("query", "status", "parameter"),
    [
        ("model=nobody&pool=models", 404, "model"),
        ("model={a}&against=nobody", 404, "against"),
        ("model={a}&figure=luck", 400, "figure"),
        ("model={a}&camp=sky", 400, "camp"),
        ("model={a}&kind=slip", 400, "kind"),
        ("figure=wolf_win_rate", 400, "figure"),
    ],
)
def test_a_wrong_question_is_named(client, query, status, parameter):
    cup(store_results(beats("a", "b", 2)))
    query = query.format(a=key("a"))
    page = client.get(f"/games/?{query}")
    assert (page.status_code, page.context["problem"].split(":")[0]) == (status, parameter)
    assert client.get(f"/api/v1/games/?{query}").json()["errors"][0]["parameter"] == parameter


def test_a_longer_list_takes_no_more_queries_and_has_pages(client):
    def listed(query=""):
        with CaptureQueriesContext(connection) as captured:
            page = client.get(f"/games/?model={key('a')}&figure=first_order{query}")
        return len(page.context["lines"]), len(captured)

    cup(store_results(beats("a", "b", 2)))
    _, few = listed()
    cup(store_results(beats("a", "b", 55)), "Long")
    assert [listed(), listed("&page=2")] == [(50, few), (7, few)]


def work_of(client, url):
    """The database's steps, which unlike seconds do not depend on the machine."""
    if connection.vendor != "sqlite":
        with CaptureQueriesContext(connection) as captured:
            client.get(url)
        return len(captured)
    steps = []
    connection.connection.set_progress_handler(lambda: steps.append(1), 100)
    try:
        assert client.get(url).status_code == 200
    finally:
        connection.connection.set_progress_handler(None, 0)
    return len(steps)


@pytest.mark.parametrize("query", ["against={b}", "figure=cost"])
def test_a_recount_grows_no_faster_than_its_games(client, query):
    def after(more):
        games = store_results(beats("a", "b", more))
        ModelCall.objects.bulk_create(
            ModelCall(
                game_id=player.game_id,
                seat=player.seat,
                contestant_id=player.contestant_id,
                purpose="play",
                status=ModelCall.Status.ANSWERED,
                cost=Decimal("0.04"),
                prompt=[],
                held_until=games[0].finished_at,
            )
            for player in Player.objects.filter(game__in=games)
        )
        refit_standings(Work())
        return work_of(client, f"/games/?model={key('a')}&{query.format(b=key('b'))}")

    assert 5 * after(20) > after(60)


def test_a_list_of_bluffs_does_not_call_them_mistakes(client):
    cup(store_results(beats("a", "b", 2)))
    page = client.get(f"/games/?model={key('a')}&figure=mistakes_per_100&kind=bluffs").text
    assert "Bluffs per 100" in page and "Bluffs are left out" not in page and "0 / 0" not in page


def test_the_judges_marks_join_the_leaderboard_and_its_files(client):
    games = store_results(beats("a", "b", 2))
    refit_standings(Work())
    assert "Persuasion" not in client.get("/leaderboard/").text
    judge(games[0].players.filter(name="b"), 5, judge_played=True)
    judge(games[1].players.filter(name="b"), 2)
    judge(games[1].players.filter(name="a"), 1)
    page = client.get("/leaderboard/?sort=persuasion")
    assert [line["name"] for line in page.context["lines"]] == ["b", "a"]
    assert "opinions of 2 games, given by Judge (which also played)." in page.text
    text = client.get("/leaderboard/?format=csv").content.decode("utf-8-sig")
    a, b = csv.DictReader(io.StringIO(text))
    assert [float(row[name]) for row in (a, b) for name in CRITERIA] == [1] * 4 + [3] * 4
    assert b["judges"] == "Judge" and float(b["persuasion_low"]) < 3


def test_intervals_and_badges_are_explained_in_sight(client):
    store_results(beats(*BOTS, 2))
    refit_standings(Work())
    for url in ("/leaderboard/", "/leaderboard/compare/", f"/models/{key('bot')}/"):
        page = client.get(url).text
        in_sight = re.sub(r'<details.*?</details>|title="[^"]*"', "", page, flags=re.S)
        for words in ("19 times in 20", "Fewer than 30 rated games", "A built-in program"):
            assert words in in_sight


def test_nobody_is_compared_with_itself(client):
    store_results(beats("a", "b", 2))
    refit_standings(Work())
    page = client.get("/leaderboard/compare/", {"a": key("b"), "b": key("b")})
    assert [side["name"] for side in page.context["sides"]] == ["b", "a"]
    assert page.text.count(f'<option value="{key("b")}"') == 1


def test_a_filter_without_games_promises_nothing(client):
    assert "appear shortly" in client.get("/leaderboard/").text
    store_results(beats("a", "b", 2))
    refit_standings(Work())
    for url in ("/leaderboard/?language=zh", "/leaderboard/?pool=people", "/games/?language=zh"):
        page = client.get(url).text
        assert "No game passes these filters" in page and "appear shortly" not in page
