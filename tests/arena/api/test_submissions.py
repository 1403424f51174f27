import gzip

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from arena.partners.models import Submission
from arena.pipeline.jobs.actions import enqueue
from arena.pipeline.jobs.models import Job
from arena.publishing.actions import publish_match, withdraw_match
from arena.publishing.models import Match
from games.actions.storing import store_log
from games.files import limits
from games.models import Game
from summaries.factual import story_from_facts
from summaries.story import Line
from tests.support import foreign_games as foreign
from tests.support.matches import published
from tests.support.partners import Api, new_key, problem, write_drafts


def test_a_log_becomes_a_draft_and_waits_for_an_editor(api, game_log):
    response = api.submit(game_log())
    submission = response.json()
    assert (response.status_code, response["Location"]) == (202, submission["url"])
    assert (submission["status"], submission["draft_url"]) == ("queued", None)
    problem(api.get(submission["url"] + "draft/"), 404)
    assert "publish" not in Job.objects.get().then

    write_drafts()
    ready = api(submission["url"])
    assert (ready["status"], ready["match_id"]) == ("ready", None)
    match = Match.objects.get()
    assert api(ready["draft_url"])["story"]["title"]["text"] == match.latest.title
    assert api("matches/")["data"] == api("changes/")["data"] == []

    publish_match(match)
    assert api(api(submission["url"])["match_url"])["id"] == match.pk
    withdraw_match(match)
    assert api(submission["url"]) == ready


def test_a_failed_job_shows_without_its_cause(api, game_log):
    url = api.submit(game_log()).json()["url"]
    for stage in ("score", "read"):
        Job.objects.update(stage=stage, status="running")
        assert api(url)["status"] == "processing"
    Job.objects.update(stage="story", status="failed", error="no space in /srv/private")
    assert api(url)["status"] == "failed"
    assert "private" not in str(api(url))


def test_an_idempotency_key_replays_and_belongs_to_its_partner(api, game_log):
    first, again = api.submit(game_log(), "one"), api.submit(game_log(), "one")
    assert (again.status_code, again.json()) == (202, first.json())
    assert (first.get("Idempotent-Replayed"), again["Idempotent-Replayed"]) == (None, "true")
    assert problem(api.submit(game_log(2), "one"), 409)["code"] == "idempotency_key_reused"
    assert Submission.objects.count() == Game.objects.count() == Job.objects.count() == 1
    assert Api(new_key("Other")).submit(game_log(2), "one").status_code == 202

    problem(api.submit(b"broken", "two"), 422)
    second = api.submit(game_log(3), "two").json()
    assert api.all("submissions/", limit=1) == [second, first.json()]
    problem(api.submit(game_log(), "x" * 256), 400)


def test_partners_with_the_same_game_see_only_their_own(api):
    files = {"game_complete.json": foreign.arena(), "game_logs.json": foreign.arena_reasoning()}
    form = {"file": [SimpleUploadedFile(n, foreign.as_bytes(d)) for n, d in files.items()]}
    ours = api.client.post("/api/v1/submissions/", form).json()
    write_drafts()
    other = Api(new_key("Other"))
    theirs = other.submit(foreign.as_bytes(foreign.arena())).json()

    assert Game.objects.count() == 1
    assert other.all("submissions/") == [theirs]
    for path in (ours["url"], ours["url"] + "draft/"):
        problem(other.get(path), 404)
        assert Api(new_key("Acme")).get(path).status_code == 200
    own_story = story_from_facts(foreign.log_of(foreign.as_bytes(foreign.arena())))
    assert own_story != Match.objects.get().latest.story
    summary = other(theirs["draft_url"])["story"]["summary"]
    assert [line["text"] for line in summary] == [line.text for line in own_story.summary]
    assert {line["verdict"]["outcome"] for line in summary} == {"supported"}


def test_a_stored_games_edits_stay_unseen_and_untouched(api, game_log):
    title = Line(text="An embargoed title", author="editor")
    story = story_from_facts(game_log()).model_copy(update={"title": title})
    match = published(game_log(), story)
    withdraw_match(match)

    submission = api.submit(game_log()).json()
    seen = str([submission, api(submission["draft_url"])])
    assert "embargoed" not in seen
    assert match.pk not in seen
    assert not Job.objects.exists()


def test_a_submission_wakes_no_job_that_would_publish(api, game_log):
    game, _ = store_log(game_log(), Game.Origin.PLAYED)
    enqueue(["score", "story", "publish"], game)
    Job.objects.update(status="paused")
    assert api.submit(game_log()).status_code == 202
    assert Job.objects.get().status == "paused"


@pytest.mark.parametrize("game", [foreign.fanlang, foreign.aiwolf, foreign.kaggle])
def test_other_formats_also_compressed(api, game):
    content = game()
    data = content.encode() if isinstance(content, str) else foreign.as_bytes(content)
    url = api.submit(gzip.compress(data)).json()["url"]
    write_drafts()
    assert api(api(url)["draft_url"])["winner"] == foreign.log_of(data).outcome.winner


def test_refusals_name_their_cause_and_store_nothing(api, game_log, monkeypatch):
    one, two = (game_log(seed).model_dump_json().encode() for seed in (1, 2))
    for body, cause in [
        (b"hello", "not a game"),
        (one[:900], "JSON"),
        (one.replace(b'"version":1', b'"version":9'), "version 9"),
        (foreign.zipped({"a.json": one, "b.json": two}), "exactly one game"),
    ]:
        assert cause in problem(api.submit(body), 422)["detail"]
    problem(api.submit(b""), 400)
    problem(api.client.post("/api/v1/submissions/", {"log": "misnamed"}), 400)
    problem(api.client.post("/api/v1/submissions/", b"x", "multipart/form-data"), 400)

    monkeypatch.setattr(limits, "FILE_BYTES", limits.MEGABYTE)
    large = one + b" " * limits.MEGABYTE
    assert problem(api.submit(large), 413)["code"] == "too_large"
    assert "limit of 1 MB" in problem(api.submit(gzip.compress(large)), 422)["detail"]
    assert not Game.objects.exists()
    assert not Submission.objects.exists()
