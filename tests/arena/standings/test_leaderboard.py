import csv
import io
from datetime import date, timedelta
from decimal import Decimal

import pytest
from django.core.management import CommandError
from django.utils import timezone

from arena.pipeline.jobs.actions import open_jobs
from arena.pipeline.jobs.refitting import standings_changed
from arena.pipeline.jobs.running import run_job
from arena.presentation.spreadsheets import csv_text
from arena.presentation.standings.columns import cell_of
from games.actions import rating
from games.models import Contestant, Game, ModelCall
from games.models.standings import Season, Standing, Standings
from games.work import Work
from tests.support.standings import START, beats, store_results

pytestmark = pytest.mark.django_db


def test_an_empty_board_says_so(run):
    assert "No model or bot has a scored game yet" in run("leaderboard")
    assert run.rows() == {}


def test_games_just_played_count_without_a_worker_or_a_page(run):
    run("play", "--board", "quick-6", "--models", "bot,bot/random", "--games", 2, "--seed", 1)
    assert {name: row["games"] for name, row in run.rows().items()} == {"bot": 2, "bot/random": 2}
    assert "not language models" in run("leaderboard")
    assert not open_jobs().exists()


def test_bots_people_and_imports_are_kept_apart_from_models(run):
    store_results(beats("bot", "bot/random", 2))
    store_results(beats("a", "b", 3), origin="imported")
    assert run.json("leaderboard")["pool"] == "bots"
    store_results(beats("a", "bot", 4) + beats("@Ada", "a", 5))
    games = {
        pool: {name: row["games"] for name, row in run.rows("--pool", pool).items()}
        for pool in ("models", "bots", "people", "imports")
    }
    assert games == {
        "models": {"a": 4},
        "bots": {"bot": 2, "bot/random": 2},
        "people": {"Ada": 5},
        "imports": {"a": 3, "b": 3},
    }
    assert list(run.rows()) == ["a"]


def test_contestants_of_one_litellm_name_are_different_rows(run):
    for name, temperature in (("hot", 1), ("cold", 0)):
        Contestant.objects.create(
            name=name, model="openai/x", parameters={"temperature": temperature}
        )
    store_results(beats("cold", "hot", 4))
    rows = run.rows()
    assert [(name, row["model"]) for name, row in rows.items()] == [
        ("cold", "openai/x"),
        ("hot", "openai/x"),
    ]
    assert rows["cold"]["wolf_win_rate"]["value"] == 1
    assert rows["hot"]["wolf_win_rate"]["value"] == 0


def test_games_spoiled_by_invalid_replies_count_only_in_that_column(run):
    store_results(beats("a", "b", 2), invalid_replies=1)
    store_results(beats("b", "a", 6), invalid_replies=2)
    board = run.json("leaderboard")
    best = board["rows"][0]
    assert (board["games"], board["unrated_games"]) == (2, 6)
    assert (best["name"], best["games"], best["unrated_games"]) == ("a", 2, 6)
    assert best["village_win_rate"]["value"] == 1
    assert best["invalid_rate"]["value"] == pytest.approx((2 * 0.1 + 6 * 0.2) / 8)


def test_a_model_with_unrated_games_only_does_not_displace_the_bots(run):
    store_results(beats("bot", "bot/random"))
    store_results(beats("a", "b"), invalid_replies=9)
    assert list(run.rows()) == ["bot", "bot/random"]
    assert "1 unrated" in run("leaderboard", "--pool", "models")


def test_thin_data_is_provisional_and_playing_oneself_gives_no_rating(run):
    store_results(beats("a", "b", 29) + beats("a", "c") + beats("alone", "alone", 30))
    rows = run.rows()
    assert [name for name, row in rows.items() if not row["provisional"]] == ["a"]
    assert (list(rows)[-1], rows["alone"]["rating"], rows["alone"]["games"]) == ("alone", None, 30)


def test_filters_combine(run):
    store_results(beats("a", "b", 1), language="zh-Hans")
    store_results(beats("a", "b", 2, board="quick-6"), language="zh")
    store_results(beats("b", "a", 4, board="quick-6"), ended=START + timedelta(days=40))
    Season.objects.create(
        name="First month", slug="jan", first_day=START, last_day=date(2026, 1, 1)
    )
    expected = {
        (): 7,
        ("--language", "zh"): 3,
        ("--board", "quick-6"): 6,
        ("--season", "First month"): 3,
        ("--season", "jan", "--board", "quick-6", "--language", "zh"): 2,
        ("--board", "idiot-12"): 0,
    }
    assert {args: run.json("leaderboard", *args)["games"] for args in expected} == expected
    with pytest.raises(CommandError, match="no season named 'feb'; there are: First month"):
        run("leaderboard", "--season", "feb")


def test_cost_is_for_one_seat_and_unknown_where_a_call_has_no_price(run):
    (game,) = store_results(beats("a", "b"))
    for player in game.players.all():
        for purpose in ("play", "play", "judge"):
            ModelCall.objects.create(
                contestant=player.contestant,
                game=game,
                seat=player.seat,
                purpose=purpose,
                status="answered",
                prompt=[],
                cost=Decimal("0.25") if player.name == "b" else None,
                held_until=timezone.now(),
            )
    rows = run.rows("--sort", "cost")
    assert [(name, row["cost"]) for name, row in rows.items()] == [("b", 0.5), ("a", None)]


def test_only_standings_whose_games_changed_are_fitted_again(run):
    store_results(beats("a", "b"), language="zh")
    (english,) = store_results(beats("a", "b"))
    run("leaderboard")
    before = set(Standings.objects.filter(language="zh").values_list("pk", "fitted_at"))
    Game.objects.filter(pk=english.pk).delete()
    assert run.json("leaderboard")["games"] == 1
    assert set(Standings.objects.filter(language="zh").values_list("pk", "fitted_at")) == before
    assert not Standings.objects.filter(language="en").exists()


def test_a_game_that_ends_during_a_fit_gets_a_fit_of_its_own():
    store_results(beats("a", "b"))
    for _ in range(3):
        standings_changed()
    job = open_jobs().get()
    assert job.due_at < timezone.now() + timedelta(seconds=10)

    class GameEndsMeanwhile(Work):
        ended = False

        def progress(self, done, total):
            if not self.ended:
                self.ended = store_results(beats("a", "b"))
                standings_changed()

    following = run_job(job.pk, GameEndsMeanwhile())
    assert {each.games for each in Standings.objects.all()} == {1}
    assert run_job(following.pk, Work()) is None
    assert {each.games for each in Standings.objects.all()} == {2}


def test_beyond_the_limit_the_least_active_are_not_listed(run, monkeypatch):
    monkeypatch.setattr(rating, "MAX_ENTRANTS", 2)
    store_results(beats("a", "b", 4) + beats("a", "c") + beats("a", "d"))
    assert {name: row["games"] for name, row in run.rows().items()} == {"a": 6, "b": 4}


def test_csv_has_the_figures_and_no_formula(run):
    store_results(beats('=HYPERLINK("x")', "中文", 2))
    best, worst = csv.DictReader(io.StringIO(run("leaderboard", "--csv")))
    assert (best["name"], worst["name"]) == ('\'=HYPERLINK("x")', "中文")
    assert float(best["rating_low"]) < float(best["rating"]) < float(best["rating_high"])
    assert (worst["wolf_win_rate"], worst["first_order"], worst["depth"]) == ("0.0", "5.0", "")


@pytest.mark.parametrize("text", ["=1", "+1", "-1", "@A1", "\t=1", "\r=1", " =1", "＝1", "\x00=1"])
def test_no_text_becomes_a_formula_but_numbers_stay_numbers(text):
    header, row = csv.reader(
        io.StringIO(csv_text([text], [[text, -1.5, None, "a;=1"]]), newline="")
    )
    assert header[0][0] == row[0][0] == "'"
    assert row[1:] == ["-1.5", "", "a;=1"]


@pytest.mark.parametrize(("low", "shown"), [(-258.2, "-258 … 2694"), (-0.2, "0–2694")])
def test_a_negative_end_does_not_run_into_the_dash(low, shown):
    row = Standing(rating=1218, rating_low=low, rating_high=2694)
    assert cell_of(row, "rating").interval == shown
