import csv
import io
from datetime import date, timedelta

import pytest
from django.core.management import CommandError
from django.urls import reverse
from PIL import Image

from arena.presentation.rounds.files import markdown_of
from arena.publishing.actions import withdraw_match
from arena.publishing.models import Revision
from games.actions.rating import refit_standings
from games.actions.rounds import keep_played_round
from games.actions.scoring import score_game
from games.actions.tournaments import save_tournament
from games.models import Fixture, Game, Round, Season, Standings, Tournament
from games.queries.rated import games_behind
from games.werewolf.rules.board import builtin_boards
from games.werewolf.tournaments.spec import Spec
from games.work import Work
from tests.support.bots import bot_game
from tests.support.costly_games import misremembered_check, store_found
from tests.support.desk import client_of, staff
from tests.support.matches import published
from tests.support.standings import START, beats, store_results

# Games are played in threads, which see only what is committed.
playing = pytest.mark.django_db(transaction=True)
TWO, THREE = ["bot/casual", "bot/random"], ["bot/casual", "bot/random", "bot"]
QUOTE = "<script>alert(1)</script> [wolf](http://evil.example)\n# found"


def schedule():
    return list(Fixture.objects.values_list("seed", "lineup", "game"))


@playing
def test_a_challenger_catches_up_over_several_runs_and_nothing_is_played_again(run, cup, client):
    settings = {"seating": "camps", "seed": 1}
    run("tournament", cup(models=TWO, games=4, **settings))
    before = schedule()
    Round.objects.all().delete()  # As release 0.1 left it.
    with pytest.raises(CommandError, match="with games = 8 it catches up"):
        run("tournament", cup(models=THREE, games=4, **settings))
    plan = run.json("tournament", cup(models=THREE, games=5, **settings), "--dry-run")
    assert (plan["challengers"], plan["games_owed"]) == (["bot"], 3)

    run("tournament", cup(models=THREE, games=5, **settings))
    assert "bot enters at rank" in client.get("/tournaments/cup/rounds/2/").text
    result = run.json("tournament", cup(models=THREE, games=11, **settings))
    after = schedule()
    assert after[:4] == before and Game.objects.count() == 11
    assert [seed for seed, _, _ in after[4:]] == [1, 1, 2, 2, 3, 3, 3]
    assert all("bot" in lineup for _, lineup, _ in after[4:8])
    assert [each["last_game"] for each in result["rounds"]] == [4, 5, 11]
    kept = [(row["key"], row["rating"]["value"]) for row in result["rounds"][-1]["rows"]]
    assert kept == [(r["key"], pytest.approx(r["rating"])) for r in result["standings"]["rows"]]
    assert result["standings"]["earlier_round"]["number"] == 2
    page = client.get("/tournaments/cup/").text
    assert "/tournaments/cup/rounds/3/" in page and "Pairs whose order is established" in page


@playing
def test_rounds_of_a_set_length_keep_what_stood_at_their_end(run, cup):
    for _ in range(2):
        rounds = run.json("tournament", cup(games=5, round_games=2))["rounds"]
    assert [(each["first_game"], each["last_game"]) for each in rounds] == [(1, 2), (3, 4), (5, 5)]
    assert [each.table.games for each in Round.objects.all()] == [2, 4, 5]
    assert run("round_report", "cup", "--round", 2, "--language", "zh").startswith("# cup：第 2 轮")
    with pytest.raises(CommandError, match="no round 4; the last is 3"):
        run("round_report", "cup", "--round", 4)


@playing
def test_a_league_stops_as_soon_as_it_knows_the_order(run, cup):
    said = run("tournament", cup(games=100, precision=10, seating="camps", seed=1))
    assert "Rank 1 is established: bot." in said and "The league stopped because" in said
    assert "bot is ahead of bot/random. By how much is not yet known." in said
    assert Game.objects.count() < 20
    kept, row = Round.objects.get().table.rows[0].rating, run.rows("--tournament", "cup")["bot"]
    assert kept.low == pytest.approx(row["rating_low"])
    assert kept.low < run.rows("--pool", "bots")["bot"]["rating_low"] - 20


@playing
def test_a_league_stops_at_its_precision_and_goes_on_when_more_is_wanted(run, cup):
    settings = {"models": TWO, "games": 14, "seating": "camps", "seed": 1}
    first = run.json("tournament", cup(precision=1000, **settings))
    assert first["done"] < 14 and first["rounds"][-1]["stop"] == "settled"
    for _ in range(2):
        more = run.json("tournament", cup(precision=10, **settings))
    assert more["done"] == 14
    assert [each["stop"] for each in more["rounds"]] == ["settled", "games"]


@playing
def test_a_league_ends_its_round_within_its_budget(run, cup, priced):
    settings = {"models": ["a", "bot"], "seating": "camps", "parallel": 1}
    opening = run.json("tournament", cup(games=4, **settings))["cost"]
    budget = round(2.2 * opening, 4)
    result = run.json("tournament", cup(games=100, precision=10, budget=budget, **settings))
    assert result["rounds"][-1]["stop"] == "budget"
    assert 4 < result["done"] == result["games"] and result["cost"] <= budget


@pytest.fixture
def reported(db):
    """A round of one published match, in which a mistake was found."""
    match = published(bot_game("standard-9", 1))
    score_game(match.game, Work())
    mistake = misremembered_check(match.game.log, QUOTE)
    store_found(match.game, [mistake])
    spec = Spec(name="Cup | <b>", models=("bot", "bot/random"), games=1)
    tournament = save_tournament(spec, builtin_boards()[spec.board])
    tournament.fixtures.update(game=match.game, drama=1, lineup=["bot"] * 9)
    keep_played_round(tournament)
    return Round.objects.get(), match, mistake


def test_a_report_quotes_as_text_and_only_what_is_public(reported, client):
    ended, match, mistake = reported
    url = ended.get_absolute_url()

    def both():
        return client.get(url).text + client.get(f"{url}report.md").text

    assert "&lt;script&gt;alert(1)" in both() and match.get_absolute_url() in both()
    text = markdown_of(ended)
    assert r"  > \<script\>alert(1)\</script\> \[wolf\](http\://evil.example) \# found" in text
    assert text.startswith(r"# Cup \| \<b\>: round 1")
    Revision.objects.update(hidden=[mistake.seq])
    assert "alert(1)" not in both() and match.pk in both()
    Revision.objects.update(hidden=[])
    withdraw_match(match)
    assert "alert(1)" not in both() and match.pk not in both()
    assert "“Misremembered”, in 1 of" in both()


def test_a_report_quotes_an_unproduced_game_once_its_records_are_public(reported):
    ended, match, _ = reported
    record = f"/games/{match.pk}/"
    type(match).objects.update(status="draft")
    assert "alert(1)" not in markdown_of(ended) and record not in markdown_of(ended)
    Tournament.objects.update(public_records=True)
    assert "alert(1)" in markdown_of(ended) and markdown_of(ended).count(record) == 2


def test_a_report_has_a_picture_in_each_language(reported, client, run, tmp_path):
    ended = reported[0]
    url = ended.get_absolute_url()
    english, chinese = (client.get(f"{url}table.jpg?language={c}").content for c in ("en", "zh"))
    assert english != chinese and Image.open(io.BytesIO(chinese)).size == (1280, 720)
    run("round_report", ended.tournament.name, "--picture", tmp_path / "table.jpg")
    assert (tmp_path / "table.jpg").read_bytes() == english
    with pytest.raises(CommandError, match="cannot write"):
        run("round_report", ended.tournament.name, "--picture", tmp_path)
    assert client.get(url.replace("/1/", f"/{10**30}/")).status_code == 404


@pytest.mark.django_db
def test_a_season_of_tournaments_leaves_out_other_games_of_the_same_day(run, cup):
    run("tournament", cup(games=2), "--queue")
    tournament, games = Tournament.objects.get(), store_results(beats("bot", "bot/random", 5))
    for fixture, game in zip(tournament.fixtures.all(), games, strict=False):
        Fixture.objects.filter(pk=fixture.pk).update(game=game, drama=1)
    desk, form = client_of(staff("operator")), {"name": "One", "slug": "one"}
    address = reverse("admin:games_season_add")
    assert "Choose tournaments, or give a first day" in desk.post(address, form).text
    desk.post(address, form | {"tournaments": [tournament.pk]})
    assert run.json("leaderboard", "--season", "One")["games"] == 2
    assert set(games_behind(Standings.objects.filter(season__slug="one").first())) == {*games[:2]}
    Season.objects.update(first_day=date(2030, 1, 1))
    refit_standings(Work())
    assert not Standings.objects.filter(season__slug="one").exists()


def round_of(name, games):
    spec = Spec(name=name, models=("bot", "bot/random"), games=len(games))
    tournament = save_tournament(spec, builtin_boards()[spec.board])
    for fixture, game in zip(tournament.fixtures.all(), games, strict=True):
        lineup = list(game.players.order_by("seat").values_list("name", flat=True))
        Fixture.objects.filter(pk=fixture.pk).update(game=game, drama=1, lineup=lineup)
    keep_played_round(tournament)


@pytest.mark.django_db
def test_the_leaderboard_shows_movement_since_the_last_round_of_its_own_games(run, client):
    def moved():
        refit_standings(Work())
        return {line["name"]: line["move"] for line in client.get("/leaderboard/").context["lines"]}

    round_of("First", store_results(beats("a", "b", 8) + beats("b", "a", 4)))
    assert moved() == {"a": "", "b": ""}
    round_of("Bots", store_results(beats("bot", "bot/random", 2), ended=START + timedelta(1)))
    later = beats("b", "a", 20) + beats("a", "c", 9) + beats("c", "a", 3)
    round_of("Second", store_results(later, ended=START + timedelta(2)))
    assert moved() == {"b": "↑1", "a": "↓1", "c": "new"}
    assert 'href="/tournaments/first/rounds/1/"' in client.get("/leaderboard/").text
    assert "1 ↑1" in run("leaderboard") and "since round 1 of First" in run("leaderboard")
    rows = csv.DictReader(io.StringIO(run("leaderboard", "--csv")))
    earlier = {row["name"]: (row["earlier_rank"], row["earlier_tournament"]) for row in rows}
    assert earlier == {"a": ("1", "first"), "b": ("2", "first"), "c": ("", "first")}
    board = client.get(reverse("api:leaderboard")).json()
    ranks = board["earlier_round"]["ranks"]
    assert [ranks.get(row["id"]) for row in board["data"]] == [2, 1, None]

    store_results(beats("b", "c"), ended=START + timedelta(3))
    assert moved() == dict.fromkeys("abc", "=")
    assert run.json("leaderboard")["earlier_round"]["tournament"] == "second"
    Tournament.objects.all().delete()
    assert moved() == dict.fromkeys("abc", "")


@pytest.mark.django_db
def test_a_precision_widens_the_tournaments_intervals_even_without_a_new_game(run):
    round_of("Cup", store_results(beats("bot", "bot/random", 8) + beats("bot/random", "bot", 4)))
    plain = run.rows("--tournament", "Cup")["bot"]
    tournament = Tournament.objects.get()
    save_tournament(tournament.spec.model_copy(update={"precision": 100}), tournament.board)
    widened = run.rows("--tournament", "Cup")["bot"]
    assert widened["rating"] == plain["rating"] and widened["rating_low"] < plain["rating_low"] - 20
