import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.cache import cache
from django.utils import translation

from tests.support.samples import NO_SAMPLES

pytest_plugins = ["tests.support.provider", "tests.support.receiver", "tests.support.services"]

ROOT = Path(__file__).resolve().parents[1]
# `make test` leaves these to CI, so that it stays within a few minutes.
SLOW = (
    "faults/",
    "journeys/",
    "compatibility/test_releases.py",
    "arena/api/test_conformance.py",
    "arena/commands/test_debate.py::test_a_stopped_run",
    "arena/commands/test_debate.py::test_ctrl_c",
    "arena/commands/test_debate.py::test_marked_text",
    "arena/commands/test_debate.py::test_work_items_under",
    "arena/commands/test_serving.py",
    "arena/commands/test_slow_visitors.py",
    "arena/desk/test_episode_edit.py",
    "arena/desk/test_once.py::test_no_button",
    "arena/desk/test_seen.py",
    "arena/desk/test_verdicts_in_place.py::test_the_reason_that_code_builds",
    "arena/desk/test_workflow.py",
    "arena/feeds/test_video.py",
    "arena/operations/test_backup.py",
    "arena/standings/test_evidence.py::test_every_figure",
    "arena/standings/test_evolve.py",
    "arena/test_routes.py",
    "arena/web/test_debates.py::test_evidence_and_thoughts",
    "games/werewolf/scoring/test_unthinking.py",
    "media/test_hub.py",
    "media/test_voices.py::test_kokoro",
    "summaries/test_story_truth.py::test_bot_games",
    "summaries/test_story_truth.py::test_every_phrase",
    "test_made_up_language.py",
)
DATABASE_FIXTURES = {"django_db_setup", "db", "transactional_db", "live_server"}


class Wolfcast:
    """The real command, as a process with a home of its own."""

    def __init__(self, folder):
        self.folder = folder
        self.source = ROOT
        self.home = folder / "home"
        self.env = os.environ | {
            "DJANGO_SETTINGS_MODULE": "arena.settings",
            "WOLFCAST_HOME": str(self.home),
            "DATABASE_URL": "",
            "PYTHONDONTWRITEBYTECODE": "",
        }

    def _command(self, arguments):
        return [sys.executable, str(self.source / "manage.py"), *map(str, arguments)]

    def start(self, *arguments, **options):
        return subprocess.Popen(
            self._command(arguments), cwd=self.folder, env=self.env, text=True, **options
        )

    def __call__(self, *arguments, ok=True, **options):
        result = subprocess.run(
            self._command(arguments),
            cwd=self.folder,
            env=self.env,
            capture_output=True,
            text=True,
            timeout=600,
            **options,
        )
        assert "Traceback" not in result.stderr, result.stderr
        assert (result.returncode == 0) == ok, result.stderr
        return result

    def python(self, code):
        """Run code inside the installation, and return what it printed."""
        return self("shell", "--no-imports", "-c", code).stdout.strip()

    def json(self, *arguments, ok=True):
        lines = self(*arguments, "--json", ok=ok).stdout.splitlines()
        return [json.loads(line) for line in lines]


@pytest.fixture(autouse=True)
def _fresh_cache():
    """It holds pages and rate limits, which must not pass from one test to the next."""
    cache.clear()


@pytest.fixture(autouse=True)
def _default_language():
    """Django leaves a request's language active in its thread, which here is the next test's."""
    yield
    translation.deactivate()


@pytest.fixture(scope="session")
def migrated_home(tmp_path_factory):
    """Made by the first command on an empty home. Copying it is quicker than migrating again."""
    first = Wolfcast(tmp_path_factory.mktemp("first"))
    first("contestants")
    return first.home


@pytest.fixture
def wolfcast(tmp_path, migrated_home):
    installation = Wolfcast(tmp_path)
    shutil.copytree(migrated_home, installation.home)
    return installation


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        # pytest-django refuses the database to any other test.
        if item.get_closest_marker("django_db") or DATABASE_FIXTURES & {*item.fixturenames}:
            item.add_marker("database")
        if item.nodeid.removeprefix("tests/").startswith(SLOW):
            item.add_marker("slow")
    # These take minutes each. Left for last, they would keep the other workers waiting.
    items.sort(key=lambda item: not item.nodeid.startswith("tests/faults/"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs all that a test can need but the sample games, so other skips fail there."""
    report = yield
    strict = os.environ.get("WOLFCAST_TEST_NO_SKIPS")
    if strict and report.skipped and not report.longrepr[2].endswith(NO_SAMPLES):
        report.outcome = "failed"
        report.longrepr = f"This test may not be skipped here. {report.longrepr[2]}"
    return report
