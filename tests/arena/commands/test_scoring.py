import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db.models import F

from arena.pipeline.jobs.models import Job
from arena.pipeline.stages.game import score
from games.actions.rating import refit_standings
from games.actions.storing import create_game, store_log
from games.models import Game
from games.models.scores import Score, SeatScore
from games.models.standings import Standings
from games.queries.scores import scores_of
from games.werewolf.scoring.columns import DIMENSIONS, ROW_COLUMNS
from games.werewolf.scoring.pooling import pool
from games.werewolf.scoring.scorecard import Scorecard
from games.work import Work
from tests.support.beliefs import at_random, without_beliefs
from tests.support.bots import bot_game
from tests.support.matches import published
from tests.support.samples import sample

pytestmark = pytest.mark.django_db


def run(*arguments):
    out = StringIO()
    call_command(*map(str, arguments), stdout=out, stderr=StringIO())
    return out.getvalue()


def stored(log):
    return store_log(log, Game.Origin.PLAYED)[0]


def test_a_file_and_a_stored_game_score_alike_and_nothing_is_stored(tmp_path):
    log = bot_game()
    path = tmp_path / "game.json"
    path.write_text(log.model_dump_json(indent=1), "utf-16")
    document = json.loads(run("score", path, "--json"))
    assert document["scorer_version"] == 2
    assert [tuple(seat["tom"]) for seat in document["seats"]] == [DIMENSIONS] * 9
    assert json.loads(run("score", stored(log).pk, "--json")) == document
    assert not Score.objects.exists()


def test_the_table_keeps_names_as_text():
    log = bot_game()
    named = log.players[0].model_copy(update={"name": "[red]A[/red]\n:wolf:"})
    log = log.model_copy(update={"players": (named, *log.players[1:])})
    table = run("score", stored(log).pk)
    assert "[red]A[/red] :wolf:" in table
    assert all(f"{seat.row['first_order']:.2f}" in table for seat in Scorecard(log).seats)


def test_the_trace_adds_up_to_the_figures():
    for seat in json.loads(run("score", stored(at_random(bot_game())).pk, "--trace"))["seats"]:
        trace, logic = seat["trace"], seat["logic"]
        slips = [found for found in trace["logic"] if found["standing"] == "contradicted"]
        assert len(slips) == logic["slips"]
        assert len(trace["impossible"]) == logic["impossible_snapshots"]
        if votes := seat["metrics"]["vote_accuracy"]:
            hits = [ballot["hit"] for ballot in trace["vote_accuracy"]]
            assert votes == {"hits": sum(hits), "of": len(hits)}


@pytest.mark.parametrize(
    "name", ["native/nine-models-1.json", "kaggle/episode.json", "aiwolf/nlp2025-1734125235.log"]
)
def test_imports_have_metrics_and_are_otherwise_unscored(name):
    path = sample(f"games/{name}")
    seats = json.loads(run("score", path, "--json"))["seats"]
    assert {value for seat in seats for value in seat["tom"].values()} == {None}
    assert any(seat["metrics"]["vote_accuracy"] for seat in seats)
    assert "unscored" in run("score", path)


def test_what_cannot_be_scored_is_named():
    with pytest.raises(CommandError, match="no file and no game called 'nothing'"):
        run("score", "nothing")
    with pytest.raises(CommandError, match="has no log yet"):
        run("score", create_game(bot_game()).pk)


def test_the_stage_stores_rows_that_pool_like_the_log_and_may_run_again():
    match = published(at_random(bot_game()))
    match.refresh_from_db()
    before = match.changed_at
    for _ in range(2):
        score(Job(stage="score", game=match.game), Work())

    card = Scorecard(match.game.log)
    assert Score.objects.get().document == card.document()
    rows = list(SeatScore.objects.order_by("player__seat").values(*ROW_COLUMNS, game=F("score_id")))
    assert pool(rows) == pool({**seat.row, "game": match.pk} for seat in card.seats)
    match.refresh_from_db()
    assert match.changed_at > before
    assert Job.objects.filter(stage="rate").count() == 1


def test_rescore_covers_finished_games_and_replaces_old_versions():
    game = stored(bot_game())
    stored(without_beliefs(bot_game(seed=2)))
    create_game(bot_game(seed=3))
    assert json.loads(run("rescore", "--json")) == {"scored": 2, "scorer_version": 2}
    current = scores_of(game)

    Score.objects.filter(game=game).update(scorer_version=0, document={})
    assert scores_of(game) == current
    assert run("rescore", "--missing").startswith("Scored 1 game ")
    assert Score.objects.get(game=game).document == current
    assert SeatScore.objects.count() == 18
    assert Job.objects.filter(stage="rate").exists()


def test_no_standings_mix_scorer_versions():
    old, _ = (stored(bot_game(seed=seed)) for seed in (1, 2))
    run("rescore")
    current = scores_of(old)
    Score.objects.filter(game=old).update(scorer_version=1, document={})
    SeatScore.objects.filter(score__game=old).update(stability=1000)
    refit_standings(Work())
    assert {fit.games for fit in Standings.objects.all()} == {1}

    board = json.loads(run("leaderboard", "--json"))
    assert (board["games"], board["scorer_versions"]) == (2, [2])
    assert board["rows"][0]["stability"]["value"] < 10
    assert Score.objects.get(game=old).document == current
