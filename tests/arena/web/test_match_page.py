"""A match's page and files, as a client without scripts gets them."""

import gzip
import io
import json
import re

import extruct
import pytest
import webvtt
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import escape
from PIL import Image

from arena.pipeline.jobs.models import Job
from arena.presentation.replay import replay_of
from arena.publishing.actions import draft_match, touch_match, withdraw_match
from games.werewolf.rules.log import parse_log
from games.work import Work
from media.actions import draw_covers
from summaries.story import Highlight, Line
from tests.support.bots import bot_game
from tests.support.matches import add_tone, drafted, published
from tests.support.voices import excerpt, plain_story

pytestmark = pytest.mark.django_db

ROUTES = ["", "?view=guess", "embed/", "related/", "replay.json", "audio.mp3", "log.json"]
ROUTES += ["summary.txt", "captions.vtt", "cover.jpg", "square.jpg"]


def with_covers(match):
    draw_covers(match.game, match.latest.story, Work())
    return match


def statuses(client, match):
    return {client.get(match.get_absolute_url() + route).status_code for route in ROUTES}


def open_graph(response):
    return dict(
        extruct.extract(response.text, syntaxes=["opengraph"])["opengraph"][0]["properties"]
    )


def test_nothing_of_a_draft_can_be_reached(client):
    match = with_covers(drafted(bot_game("quick-6")))
    add_tone(match)
    assert statuses(client, match) == {404}


def test_a_withdrawal_takes_effect_at_once_though_pages_are_cached(client, match):
    assert statuses(client, with_covers(match)) == {200}
    withdraw_match(match)

    assert statuses(client, match) == {404}
    for path in ["/", "/matches/", "/matches/?result=village", "/matches/?result=wolves"]:
        assert match.pk not in client.get(path).text
    assert client.get("/guess/").url == "/"


def test_a_newer_draft_shows_nowhere(client, match):
    story = match.live.story.model_copy(update={"title": Line(text="Not yet for the public")})
    with_covers(draft_match(match.game, story))
    touch_match(match.pk)

    for route in ["", "embed/", "replay.json", "summary.txt"]:
        assert "Not yet" not in client.get(match.get_absolute_url() + route).text
    assert client.get(f"{match.get_absolute_url()}cover.jpg").status_code == 404


def test_the_page_holds_the_summary_and_all_that_is_said(client, match):
    page = client.get(match.get_absolute_url()).text
    story = match.live.story
    for said in [*story.summary, story.mvp.reason, *match.live.recording.timeline.cues]:
        assert escape(said.text) in page
    assert "Built from the game's log by code." in page
    assert "Played by scripted bots" in page


def test_the_downloads(client, match):
    def download(name):
        response = client.get(f"{match.get_absolute_url()}{name}?download")
        assert response["Content-Disposition"].startswith("attachment")
        return response.getvalue()

    assert parse_log(json.loads(download("log.json"))) == match.game.log
    assert match.live.story.summary[-1].text in download("summary.txt").decode()
    assert len(download("audio.mp3")) == match.live.recording.size
    captions = webvtt.from_string(download("captions.vtt").decode())
    assert len(captions) == len(match.live.recording.timeline.cues)
    assert client.get(f"{match.get_absolute_url()}other.txt").status_code == 404


def test_a_link_unfolds_with_title_and_cover_unless_it_is_for_guessing(client, match):
    url = with_covers(match).get_absolute_url()
    tags = open_graph(client.get(url))
    assert tags["og:title"] == match.live.title
    assert tags["og:url"] == f"http://127.0.0.1:8000{url}"
    assert Image.open(io.BytesIO(client.get(tags["og:image"]).getvalue())).size == (1280, 720)

    guessing = client.get(f"{url}?view=guess")
    assert open_graph(guessing)["og:url"].endswith("?view=guess")
    head = guessing.text.partition("</head>")[0]
    for spoiler in ["cover.jpg", match.live.title, match.live.story.summary[0].text]:
        assert escape(spoiler) not in head


def test_the_page_leads_to_its_oembed(client, match):
    for suffix in ["", "?view=guess"]:
        page = client.get(match.get_absolute_url() + suffix).text
        [link] = re.findall(r'json\+oembed" href="(.*?)"', page)
        assert f'{match.pk}/embed/{suffix}"' in client.get(link).json()["html"]


def test_only_the_embed_may_be_framed(client, match):
    assert client.get(match.get_absolute_url())["X-Frame-Options"] == "DENY"
    for _ in ("rendered", "cached"):
        embed = client.get(f"{match.get_absolute_url()}embed/")
        assert "X-Frame-Options" not in embed
        assert "frame-ancestors 'none'" not in embed.get("Content-Security-Policy", "")


def test_the_page_is_compressed_revalidated_and_kept_by_language(client, match):
    url = match.get_absolute_url()
    plain = client.get(url)
    assert (
        gzip.decompress(client.get(url, headers={"Accept-Encoding": "gzip"}).content)
        == plain.content
    )
    assert client.get(url, headers={"If-None-Match": plain["ETag"]}).status_code == 304

    chinese = client.get(url, headers={"Accept-Language": "zh-CN", "If-None-Match": plain["ETag"]})
    assert "上帝视角" in chinese.text
    assert escape(match.live.title) in chinese.text


def test_the_replay_says_whether_audio_is_coming(client):
    match = published(bot_game("quick-6"))

    def state():
        return client.get(f"{match.get_absolute_url()}replay.json").json()["sound"]["state"]

    assert state() == "none"
    Job.objects.create(game=match.game, stage="voice")
    assert state() == "coming"
    add_tone(match)
    assert state() == "ready"


def test_queries_do_not_grow_with_the_game_and_a_cached_page_takes_one(client, match):
    def queries(url):
        with CaptureQueriesContext(connection) as captured:
            assert client.get(url).status_code == 200
        return len(captured)

    large = published(bot_game("wolf-king-12"), audio=True)
    for route in ["", "replay.json"]:
        assert queries(match.get_absolute_url() + route) == queries(
            large.get_absolute_url() + route
        )
        assert queries(large.get_absolute_url() + route) == 1


@pytest.mark.django_db
def test_highlights_only_stops_at_the_end_of_a_sentence():
    long = "I have listened to all of you, and to be honest with the table, " * 3 + "I doubt you."
    moment = Highlight(kind="finale", seq=1, last_seq=3, caption=Line(text="The end"))
    story = plain_story().model_copy(update={"highlights": (moment,)})
    replay = replay_of(published(excerpt(f"{long} " * 3, f"{long} " * 3), story).live)
    ends = {cue.end: cue.text for cue in replay.timeline.cues}
    last_words = [ends[end] for _, end in replay.highlights[0]["spans"]]
    assert any(words.endswith("I doubt you.") for words in last_words)
    assert all(words.endswith(".") for words in last_words)
