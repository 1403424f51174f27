"""What each release stored must open in this one. The fixtures are never changed.

Each holds a published bot game with its audio, a tournament of two games, and a game that
paused when its stand-in provider's balance ran out. `work.zip` is a backup with the drafts,
schedule, keys and jobs of `unfinished_work.py`. From 0.2 on there are also debates, an edition
and a spoken line. `stocking.py` makes a new release's folder.
"""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from games.checking import check_log
from games.core.errors import WolfcastError
from games.logs import parse_any_log
from games.werewolf.rules.log import parse_log
from games.werewolf.rules.referee import referee
from media.audio.clips import Clip, ClipCache
from media.audio.samples import from_pcm
from media.voices.casting import Voice
from tests.conftest import Wolfcast
from tests.support.bots import bot_game
from tests.support.debaters import court

RELEASES = sorted(Path(__file__).with_name("releases").iterdir())
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
after_the_first = pytest.mark.parametrize("release", RELEASES[1:], ids=lambda path: path.name)

READ_EVERYTHING = """
import json
from django.apps import apps
from django.test import Client
from arena.models import Match

for model in apps.get_models():
    list(model._base_manager.all())
client, match = Client(headers={"host": "localhost"}), Match.objects.get()
page, api = match.get_absolute_url(), f"/api/v1/matches/{match.pk}/"
for path in ("/", "/leaderboard/", "/collections/best/", page, page + "minds/", api + "story/"):
    assert client.get(path).status_code == 200, path
audio = client.head(page + "audio.mp3").status_code
print(json.dumps({"log": client.get(page + "log.json").json(), "audio": audio}))
"""


def log_of(release):
    return json.loads((release / "log.json").read_text("utf-8"))


@each_release
def test_a_log_opens_whole(release):
    log = parse_log(log_of(release))
    referee(log)
    assert len(log.events) == len(log_of(release)["events"])


@each_release
def test_the_same_seed_gives_the_same_game(release):
    log = parse_log(log_of(release))
    assert bot_game(log.board.name, log.seed, log.language).events == log.events


@each_release
def test_a_database_opens_and_its_paused_game_goes_on(release, tmp_path, provider):
    wolfcast = Wolfcast(tmp_path)
    wolfcast.env |= provider.env
    wolfcast.home.mkdir()
    database = gzip.decompress((release / "wolfcast.sqlite3.gz").read_bytes())
    (wolfcast.home / "wolfcast.sqlite3").write_bytes(database)
    stored = json.loads(wolfcast.python(READ_EVERYTHING))
    assert parse_log(stored["log"]) == parse_log(log_of(release))
    assert [game["status"] for game in wolfcast.json("resume")] == ["finished"]


@each_release
def test_a_backup_is_restored_with_its_files(release, wolfcast):
    assert wolfcast.json("restore", release / "backup.zip") == [{"games": 4}]
    assert json.loads(wolfcast.python(READ_EVERYTHING))["audio"] == 200


@each_release
def test_unfinished_work_goes_on(release, wolfcast, provider):
    wolfcast.env |= provider.env | {"WOLFCAST_VOICE_ENGINE": "none"}
    wolfcast("restore", release / "work.zip")
    left = json.loads((release / "work.json").read_text())
    code = f"from tests.compatibility.unfinished_work import take_up; take_up({left})"
    assert json.loads(wolfcast.python(code)) == {
        "pages": {"edited": 200, "scheduled": 200, "withdrawn": 404, "queued": 200},
        "keys": [200, 401],
        "collection": [left["scheduled"], left["edited"]],
        "draft": [True, True, False],
        "tournament": 2,
        "jobs": [["play", "paused"]],
        "published": [True, 1],
    }
    assert [game["status"] for game in wolfcast.json("resume")] == ["finished"]


@after_the_first
def test_a_debates_log_opens_whole(release):
    document = json.loads((release / "debate.json").read_text("utf-8"))
    log = parse_any_log(document)
    check_log(log)
    assert json.loads(log.model_dump_json())["events"] == document["events"]


VISIT_EVERY_MATCH = """
from django.test import Client
from arena.models import Match

client = Client(headers={"host": "localhost"})
for match in Match.objects.order_by("published_at"):
    page = client.get(match.get_absolute_url())
    print(match.game.kind, match.game.language, page.status_code)
"""


@after_the_first
def test_an_edition_and_a_debate_open_and_a_paused_debate_goes_on(release, wolfcast, provider):
    wolfcast.env |= provider.env
    provider.respond = court()
    wolfcast("restore", release / "debates.zip")
    pages = wolfcast.python(VISIT_EVERY_MATCH).splitlines()
    assert pages == ["werewolf en 200", "werewolf zh 200", "debate en 200", "debate en 200"]
    assert [game["status"] for game in wolfcast.json("resume")] == ["finished", "finished"]


@after_the_first
def test_a_spoken_line_is_still_read(release, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    clip, cache = Clip("espeak", Voice(("en-us",)), "A line."), ClipCache(tmp_path)
    default_storage.save(clip.file_name, ContentFile((release / "clip.ogg").read_bytes()))
    assert cache.prepare(clip)
    assert from_pcm(cache.read(clip)).max() > 0.1


@each_release
def test_a_log_of_a_newer_version_is_refused(release):
    with pytest.raises(WolfcastError, match=r"(?i)upgrade|newer"):
        parse_log(log_of(release) | {"version": 999})


RUN_WHAT_IS_QUEUED = """
from arena.pipeline.jobs.actions import take_due_jobs
from arena.pipeline.jobs.running import run_job
from games.work import Work

for job in take_due_jobs():
    run_job(job.pk, Work())
"""


def test_games_of_the_first_release_get_their_edition_and_are_scored_again(wolfcast):
    stored = Path(__file__).with_name("releases") / "0.1" / "wolfcast.sqlite3.gz"
    wolfcast.home.mkdir(exist_ok=True)
    file = wolfcast.home / "wolfcast.sqlite3"
    file.write_bytes(gzip.decompress(stored.read_bytes()))
    # Its finished games are all by bots, so one is made a prompted import with wrong scores.
    with closing(sqlite3.connect(file)) as database, database:
        [game] = database.execute("SELECT game_id FROM games_score").fetchone()
        setup = "json_set(setup, '$.prompt_version', '1+ab12cd34')"
        database.execute(
            f"UPDATE games_game SET origin = 'imported', setup = {setup} WHERE id = ?", [game]
        )
        database.execute("UPDATE games_seatscore SET second_order = 0")
    assert wolfcast.json("leaderboard", "--pool", "imports", "--edition", "1")[0]["games"] == 1
    wolfcast.python(RUN_WHAT_IS_QUEUED)
    [board] = wolfcast.json("leaderboard", "--pool", "imports")
    assert board["rows"][0]["second_order"]["value"] > 0


STORED_VERSIONS = """
from games.models import Score
from games.models.standings import Standings

fitted = {version for fit in Standings.objects.all() for version in fit.scorer_versions}
print(sorted(fitted), sorted({score.scorer_version for score in Score.objects.all()}))
"""


@pytest.mark.parametrize("by_worker", [True, False])
def test_scores_of_the_first_release_are_replaced_all_together(wolfcast, by_worker):
    stored = Path(__file__).with_name("releases") / "0.1" / "wolfcast.sqlite3.gz"
    wolfcast.home.mkdir(exist_ok=True)
    (wolfcast.home / "wolfcast.sqlite3").write_bytes(gzip.decompress(stored.read_bytes()))
    if by_worker:
        wolfcast.python(RUN_WHAT_IS_QUEUED)
    else:
        assert wolfcast.json("leaderboard")[0]["games"] == 3
    assert wolfcast.python(STORED_VERSIONS).strip() == "[2] [2]"
