"""An episode's way from the voice stage to the page, the feed and the API."""

from datetime import timedelta
from io import BytesIO

import podcastparser
import pytest
import webvtt

from arena.operations.pruning import prune
from arena.pipeline.jobs.dispatch import submit
from arena.publishing.actions import publish_match
from arena.publishing.editing import save_draft
from arena.publishing.queries import episode_cut
from games.work import Work
from tests.support.bots import bot_game
from tests.support.debates import debate_log
from tests.support.desk import staff, work
from tests.support.matches import add_episode_tone, published


def listed(client, url):
    return podcastparser.parse("https://x.example/", BytesIO(client.get(url).content))["episodes"]


@pytest.mark.django_db(transaction=True)
def test_the_episode_is_voiced_first_and_kept(client, episode, settings):
    settings.WOLFCAST_VOICE_ENGINE = "espeak"
    match = episode(audio=False)
    submit(["voice"], match.game)
    work("voice")
    match.refresh_from_db()
    cut, full = match.live.episode, match.live.recording
    assert cut.created_at < full.created_at
    assert cut.timeline.sections == episode_cut(match.live).sections

    prune(timedelta(0), Work())
    base = match.get_absolute_url()
    assert client.get(f"{base}episode.mp3").getvalue() == cut.audio.read()
    assert client.get(f"{base}audio.mp3").getvalue() == full.audio.read()


@pytest.mark.parametrize(
    ("make", "feed"),
    [(lambda: bot_game("quick-6", 1, "zh"), "/podcast"), (debate_log, "/podcast/debates")],
)
def test_episodes_have_a_feed_of_their_own(client, make, feed):
    match = published(make(), audio=True)
    assert listed(client, f"{feed}/episodes.xml") == []
    recording = add_episode_tone(match)

    [whole], [cut] = listed(client, f"{feed}.xml"), listed(client, f"{feed}/episodes.xml")
    assert cut["guid"] != whole["guid"]
    assert whole["total_time"] == round(match.live.recording.duration)
    assert client.get(cut["enclosures"][0]["url"]).getvalue() == recording.audio.read()
    files = f"/podcast/episodes/{match.pk}/cut"
    assert client.get(f"{files}/chapters.json").json()["chapters"][-1]["endTime"] == (
        recording.duration
    )
    captions = webvtt.from_string(client.get(f"{files}/transcript.vtt").text)
    assert len(captions) == len(recording.timeline.cues)


def test_the_audio_outlasts_a_new_tag_but_not_a_hidden_line(client):
    match, editor = published(bot_game("quick-6"), audio=True), staff("publisher")
    recording, base = add_episode_tone(match), match.get_absolute_url()
    said = next(cue for cue in recording.timeline.cues if cue.seat)

    def saved(**changes):
        return save_draft(
            match, match.latest.content.model_copy(update=changes), editor, match.latest
        )

    assert saved(own_tags=("Classic",)).episode == recording
    saved(hidden=frozenset([said.seq]))
    publish_match(match)
    assert client.get(f"{base}episode.mp3").status_code == 404
    cues = client.get(f"{base}replay.json").json()["episode"]["cues"]
    assert cues and not [cue for cue in cues if cue["seq"] == said.seq and cue["seat"]]
