from contextlib import nullcontext

import pytest
from django.core.management import CommandError
from django.db import connection

from arena.pipeline.jobs.actions import open_jobs
from arena.pipeline.jobs.lease import stopping
from arena.pipeline.jobs.models import Job
from arena.pipeline.jobs.running import run_job
from arena.pipeline.stages import tournaments
from games.models import Contestant, Game, ModelCall
from games.models.scores import Score
from games.models.tournaments import Tournament
from games.queries.tournaments import most_dramatic, progress_of
from games.work import Work
from tests.support.provider import Fault, by_schema

# Games are played in threads, which see only what is committed.
playing = pytest.mark.django_db(transaction=True)


@playing
def test_bot_ranks_above_bot_random_with_intervals_apart(run, cup, client):
    result = run.json("tournament", cup(board="quick-6", games=30, seating="camps", seed=1))
    best, worst = result["standings"]["rows"]
    assert (best["name"], worst["name"]) == ("bot", "bot/random")
    assert best["rating_low"] > worst["rating_high"]
    assert result["done"] == Score.objects.count() == 30
    assert not Game.objects.filter(match__isnull=False).exists()
    assert "30 of 30 games played" in client.get("/tournaments/cup/").text
    assert run.rows("--tournament", "cup")["bot"] == best
    tournament = Tournament.objects.get()
    liveliest = tournament.fixtures.order_by("-drama", "game").first().game
    assert most_dramatic(tournament).first() == liveliest
    assert result["most_dramatic"][0] == liveliest.pk


@playing
def test_it_plays_the_schedule_that_it_showed_and_never_twice(run, cup):
    planned = run.json("tournament", cup(games=3), "--dry-run")["schedule"]
    assert not Tournament.objects.exists()
    for _ in range(2):
        run("tournament", cup(games=3))
    played = [
        [(player.model, player.role) for player in fixture.game.players.all()]
        for fixture in Tournament.objects.get().fixtures.all()
    ]
    assert played == [list(zip(game["models"], game["roles"], strict=True)) for game in planned]
    assert Game.objects.count() == 3
    assert run.json("tournament", cup(games=5))["done"] == Game.objects.count() == 5


@playing
def test_the_budget_is_shared_and_raising_it_goes_on_without_paying_twice(
    run, cup, priced, provider
):
    file = cup(models=priced, games=3, parallel=2, budget=0.015)
    provider.delay = 0.02
    with pytest.raises(CommandError, match="budget is reached"):
        run("tournament", file)
    assert "run this command again" in run.err.getvalue()
    assert 0 < len(provider.requests) * 0.0011 <= 0.015
    assert Game.objects.values("budget").distinct().count() == 1

    provider.delay = 0
    result = run.json("tournament", file, "--budget", 5)
    assert result["done"] == Game.objects.count() == 3
    assert ModelCall.objects.values("digest").distinct().count() == len(provider.requests)
    assert result["cost"] == pytest.approx(len(provider.requests) * 0.0011)
    assert {row["name"] for row in result["standings"]["rows"]} == {"a", "b"}

    # With games on record, the estimate for the same again is what these cost.
    again = run.json("tournament", cup(name="again", models=priced, games=6), "--dry-run")
    assert {estimate["basis"] for estimate in again["estimates"]} == {"past games"}
    assert again["estimated_cost"] == pytest.approx(2 * result["cost"], rel=0.01)


@playing
def test_no_more_games_run_at_once_than_asked(run, cup, priced, provider, monkeypatch):
    under_way, start = [], tournaments.start_fixture

    def counting(fixture, work):
        begun = fixture.tournament.fixtures.filter(game__isnull=False, drama=None)
        under_way.append(begun.count() + 1)
        return start(fixture, work)

    monkeypatch.setattr(tournaments, "start_fixture", counting)
    run("tournament", cup(models=["a", "bot"], games=3, parallel=2))
    assert max(under_way) == 2


@playing
def test_a_fault_stops_new_games_but_a_game_stuck_for_good_holds_up_no_other(
    run, cup, priced, provider
):
    file = cup(models=["a", "bot"], games=2, parallel=1)
    provider.script += [Fault(401)] * 20
    with pytest.raises(CommandError, match="game 1 "):
        run("tournament", file)
    stuck = Game.objects.get()

    def refuse_that_game(request):
        begun = Game.objects.count()
        connection.close()  # This is the provider's thread.
        return Fault(401) if begun == 1 else by_schema(request)

    provider.script.clear()
    provider.respond = refuse_that_game
    with pytest.raises(CommandError, match=stuck.pk):
        run("tournament", file)
    assert progress_of(Tournament.objects.get()).done == 1
    assert run.json("tournament", file)["done"] == 2


@playing
def test_ctrl_c_leaves_nothing_for_a_worker_to_go_on_spending(run, cup, priced, provider):
    file = cup(models=priced, parallel=2)
    provider.delay = 0.1
    run("tournament", file, "--queue")

    class Interrupted(Work):
        def progress(self, done, total):
            if provider.requests:
                raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run_job(tournaments.tournament_job(Tournament.objects.get()).pk, Interrupted())
    assert set(open_jobs().values_list("status", flat=True)) == {Job.Status.PAUSED}
    assert not ModelCall.objects.exclude(status="answered").exists()
    provider.delay = 0
    assert run.json("tournament", file)["done"] == 2


@playing
def test_a_worker_that_shuts_down_hands_the_tournament_to_the_next(run, cup, priced, provider):
    def shut_down(request):
        stopping.set()
        return by_schema(request)

    provider.respond = shut_down
    run("tournament", cup(models=["a", "bot"], games=1), "--queue")
    job = tournaments.tournament_job(Tournament.objects.get())
    try:
        run_job(job.pk, Work())
    finally:
        stopping.clear()
    assert dict(open_jobs().values_list("stage", "status")) == {
        "tournament": "queued",
        "play": "queued",
    }
    provider.respond = by_schema
    run_job(job.pk, Work())
    assert progress_of(Tournament.objects.get()).finished


@playing
def test_on_a_worker_stories_are_queued_only_when_asked_for(run, cup):
    def stories_after_a_worker_played(**settings):
        run("tournament", cup(**settings), "--queue")
        run_job(tournaments.tournament_job(Tournament.objects.get()).pk, Work())
        assert progress_of(Tournament.objects.get()).finished
        return [job.then for job in open_jobs().filter(stage="read")]

    assert stories_after_a_worker_played() == []
    stories = stories_after_a_worker_played(produce=True)
    assert [("voice" in then, "publish" in then) for then in stories] == [(True, False)] * 2


@pytest.mark.django_db
def test_a_dry_run_estimates_the_cost_and_stores_and_calls_nothing(run, cup, priced, provider):
    plan = run.json("tournament", cup(models=["a", "openai/unpriced", "bot"], games=3), "--dry-run")
    a, unpriced, bot = plan["estimates"]
    assert 0.005 < a["cost"] < 0.2
    assert (a["seats"], unpriced["cost"], bot["cost"], plan["estimated_cost"]) == (4, None, 0, None)
    text = run("tournament", cup(models=priced, games=40, budget=0.01), "--dry-run")
    assert "over the budget" in text
    assert (Contestant.objects.count(), Game.objects.count(), provider.requests) == (2, 0, [])


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("settings", "problem"),
    [
        ({"bugdet": 1}, "no setting 'bugdet'"),
        ({"games": None}, "games: Field required"),
        ({"games": 0}, "games: .* greater than"),
        ({"games": "ten"}, "games: .* integer"),
        ({"precision": 0}, "precision: "),
        ({"precision": 100, "games": 3}, "allow at least 4"),
        ({"round_games": 1}, "round_games: "),
        ({"budget": -1}, "budget: "),
        ({"budget": 1e30}, "budget: "),
        ({"models": "bot,bot/random"}, "give a list"),
        ({"models": ["bot"]}, "at least two"),
        ({"models": ["bot", "bot"]}, "named twice"),
        ({"models": ["bot", "bot/genius"]}, "no bot 'bot/genius'"),
        ({"models": ["bot", "Human"]}, "to seat a person, use `wolfcast play"),
        ({"models": ["bot", "nonsense"]}, "neither a contestant"),
        ({"models": ["bot", "openai/unpriced"], "budget": 1}, "price of openai/unpriced"),
        ({"board": "nowhere"}, "neither a board"),
        ({"board": "x" * 5000}, "board: "),
        ({"seating": "teams"}, "'teams' is none of mixed, camps"),
        ({"name": "\x00 "}, "name: "),
    ],
)
def test_bad_settings_are_named_and_store_nothing(run, cup, settings, problem):
    with pytest.raises(CommandError, match=problem):
        run("tournament", cup(**settings))
    assert not Tournament.objects.exists()
    assert not Contestant.objects.exists()


@pytest.mark.django_db
def test_a_tournament_cannot_change_into_another(run, cup):
    run("tournament", cup(games=4), "--queue")
    with pytest.raises(CommandError, match="another setting of models"):
        run("tournament", cup(games=4, models=["bot", "bot/casual"]))
    with pytest.raises(CommandError, match="can only be raised"):
        run("tournament", cup(games=2))


@pytest.mark.django_db
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_a_file_reads_however_it_was_saved(run, tmp_path, encoding):
    file = tmp_path / "cup.toml"
    text = "# 这是我们的第一次比赛，大家都可以来看。\r\n"
    text += 'name = "春季联赛"\r\nmodels = ["bot", "bot/random"]\r\ngames = 2\r\n'
    file.write_bytes(text.encode(encoding))
    assert run.json("tournament", file, "--dry-run")["name"] == "春季联赛"


@playing
@pytest.mark.parametrize(("dying_at", "done"), [([1, 2, 3, 4], 4), ([1, 2, 3, 3, 3], 2)])
def test_crashes_fail_a_tournament_only_at_one_place(run, cup, monkeypatch, dying_at, done):
    start_fixture, deaths = tournaments.start_fixture, list(dying_at)

    def start_or_die(fixture, work):
        if deaths[:1] == [fixture.number]:
            raise KeyError(deaths.pop(0))
        return start_fixture(fixture, work)

    monkeypatch.setattr(tournaments, "start_fixture", start_or_die)
    with nullcontext() if done == 4 else pytest.raises(CommandError, match="crashed 3 times"):
        run("tournament", cup(games=4, parallel=1))
    assert (progress_of(Tournament.objects.get()).done, deaths) == (done, [])
