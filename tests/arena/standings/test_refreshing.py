"""Commands that show the standings while games keep arriving."""

import pytest
from django.core.management import CommandError

from arena.pipeline.jobs import actions, running
from arena.pipeline.jobs.models import Job
from arena.pipeline.jobs.refitting import standings_changed
from arena.pipeline.stages import ratings
from games.actions.rating import refit_standings
from games.work import Work
from tests.support.standings import beats, store_results

pytestmark = pytest.mark.django_db


@pytest.fixture
def fits(monkeypatch):
    """Another game is scored during each fit, as while a tournament runs."""
    done = []

    def refit(work):
        refit_standings(work)
        done.append(work)
        assert len(done) < 5
        store_results(beats("a", "b"))
        standings_changed()

    store_results(beats("a", "b", 2))
    monkeypatch.setattr(ratings, "refit_standings", refit)
    return done


@pytest.fixture
def busy_worker(monkeypatch, fits):
    """It is in the middle of a fit, and starts the next as soon as one ends."""
    standings_changed()
    held = [actions.claim(actions.open_jobs().get().pk)]

    def finish(seconds):
        ratings.refit_standings(Work())
        held.append(actions.claim(actions.end(held.pop(), Job.Status.DONE).pk))

    monkeypatch.setattr(running.time, "sleep", finish)


def test_the_leaderboard_prints_after_one_fit(run, fits):
    assert run.rows()["a"]["games"] == 2
    assert len(fits) == 1
    assert "still being rated" in run.err.getvalue()
    assert actions.open_jobs().get().status == Job.Status.QUEUED


def test_the_leaderboard_waits_only_for_the_fit_that_a_worker_has_begun(run, fits, busy_worker):
    assert run.rows()["a"]["games"] == 2
    assert len(fits) == 1


@pytest.mark.parametrize(("flags", "expected"), [(["--queue"], 1), ([], 2)])
def test_only_a_tournament_played_here_waits_for_a_fit_of_its_last_games(
    run, fits, busy_worker, tmp_path, flags, expected
):
    file = tmp_path / "cup.toml"
    file.write_text('models = ["bot", "bot/random"]\ngames = 1\nboard = "quick-6"')
    with pytest.MonkeyPatch.context() as patch:
        # Playing is not at issue, and its threads would need a database of their own.
        patch.setattr("arena.management.commands.tournament.run_now", lambda *_: None)
        run("tournament", file, *flags)
    assert len(fits) == expected


def test_a_fit_that_crashes_is_an_error_and_not_an_old_table(run, monkeypatch):
    store_results(beats("a", "b", 2))
    monkeypatch.setattr(ratings, "refit_standings", lambda work: 1 / 0)
    with pytest.raises(CommandError, match="ZeroDivisionError"):
        run("leaderboard")
