import html
from io import BytesIO
from xml.etree import ElementTree

import feedparser
import podcastparser
import pytest
import webvtt
from django.db import connection
from django.test.utils import CaptureQueriesContext
from PIL import Image

from arena.publishing.actions import withdraw_match
from arena.publishing.models import Collection
from games.work import Work
from media.actions import draw_covers
from tests.support.matches import add_tone, published

PODCAST = "{https://podcastindex.org/namespace/1.0}"
MARKUP = '<script>alert("x")</script> & ]]> --> \uffff.'


def read(client, url="/podcast.xml"):
    response = client.get(url)
    assert response["Content-Type"] == "application/rss+xml; charset=utf-8"
    feed = feedparser.parse(response.content)
    assert not feed.bozo, feed.bozo_exception
    return feed


def titles(client, url="/podcast.xml"):
    return [entry.title for entry in read(client, url).entries]


def item(client):
    return ElementTree.fromstring(client.get("/podcast.xml").content).find("channel/item")


def test_a_podcast_app_finds_the_show_and_downloads_an_episode(client, episode):
    match = episode()
    recording = match.live.recording
    draw_covers(match.game, match.live.story, Work())
    show = podcastparser.parse("https://x.example/", BytesIO(client.get("/podcast.xml").content))
    assert (show["title"], show["language"], show["explicit"]) == ("Wolfcast", "en", False)
    assert show["itunes_categories"] == [["Leisure", "Games"]]
    [listed] = show["episodes"]
    assert "synthetic" in show["description"] and "synthetic" in listed["description"]
    assert listed["link"] == f"https://wolfcast.example/matches/{match.pk}/"
    assert listed["total_time"] == round(recording.duration)
    for url in (show["cover_url"], listed["episode_art_url"]):
        picture = Image.open(BytesIO(client.get(url).getvalue()))
        assert (picture.size, picture.mode) == ((1400, 1400), "RGB")

    [enclosure] = listed["enclosures"]
    url = enclosure["url"]
    assert url.isascii() and url.endswith(".mp3") and enclosure["mime_type"] == "audio/mpeg"
    assert int(client.head(url)["Content-Length"]) == enclosure["file_size"] == recording.size
    assert client.get(url).getvalue() == recording.audio.read()


def test_a_download_resumes_to_the_end_of_the_file(client, episode, monkeypatch):
    monkeypatch.setattr("arena.presentation.ranges.PIECE_BYTES", 1000)
    size = episode().live.recording.size
    url = item(client).find("enclosure").get("url")
    etag = client.head(url)["ETag"]
    rest = client.get(url, headers={"Range": "bytes=100-", "If-Range": etag})
    assert (rest.status_code, len(rest.getvalue())) == (206, size - 100)
    assert client.get(url, headers={"If-None-Match": etag}).status_code == 304


def test_chapters_transcript_and_soundbites_keep_to_the_audio(client, episode):
    timeline = episode().live.recording.timeline
    tags = item(client)
    chapters, transcript = (
        client.get(tags.find(PODCAST + name).get("url")) for name in ("chapters", "transcript")
    )
    assert (
        chapters["Access-Control-Allow-Origin"] == transcript["Access-Control-Allow-Origin"] == "*"
    )
    listed = chapters.json()["chapters"]
    assert (listed[0]["startTime"], listed[-1]["endTime"]) == (0, timeline.duration)
    captions = webvtt.from_string(transcript.text)
    assert [caption.text for caption in captions] == [cue.text for cue in timeline.cues]
    bite = tags.find(PODCAST + "soundbite")
    start, seconds = float(bite.get("startTime")), float(bite.get("duration"))
    assert bite.text == "The end" and 15 <= seconds <= 120
    assert start <= timeline.start_of(3) + 0.001 < start + seconds <= timeline.duration + 0.001


def test_only_published_matches_with_audio_are_reachable(client, episode):
    episode("Silent", audio=False)
    match = episode("Voiced")
    assert titles(client) == ["Voiced"]
    urls = [tag.get("url") for tag in item(client) if tag.get("url")]
    assert [client.get(url).status_code for url in urls] == [200] * 3
    withdraw_match(match)
    assert titles(client) == []
    assert [client.get(url).status_code for url in urls] == [404] * 3


def test_a_guid_outlasts_a_new_title_new_audio_and_a_new_address(client, episode, settings):
    match = episode("First")
    [before] = read(client).entries
    settings.WOLFCAST_SITE_URL = "https://moved.example"
    story = match.live.story
    title = story.title.model_copy(update={"text": "Second"})
    add_tone(published(match.game.log, story.model_copy(update={"title": title})))
    [after] = read(client).entries
    assert (after.title, after.id, after.published) == ("Second", before.id, before.published)
    assert after.enclosures[0].href.split("/")[-1] != before.enclosures[0].href.split("/")[-1]
    assert client.get(before.enclosures[0].href).status_code == 200


def test_an_unchanged_feed_is_not_sent_again(client, episode):
    episode()
    known = {"If-None-Match": client.get("/podcast.xml")["ETag"]}
    assert client.get("/podcast.xml", headers=known).status_code == 304
    episode("Another")
    assert client.get("/podcast.xml", headers=known).status_code == 200


def test_episodes_with_one_title_are_told_apart(client, episode):
    episode("Twins")
    assert [f"Twins ({episode('Twins').pk})", "Twins"] == titles(client)


def test_feeds_by_language_and_by_collection(client, episode):
    english, _ = episode("English"), episode("中文", "zh")
    assert titles(client, "/podcast/en.xml") == ["English"]
    chinese = read(client, "/podcast/zh.xml")
    assert (chinese.feed.language, [entry.title for entry in chinese.entries]) == (
        "zh-cn",
        ["中文"],
    )
    assert "人工智能合成" in chinese.entries[0].summary

    collection = Collection.objects.create(slug="best", title="Best\x01", description="Ours")
    assert client.get("/podcast/collections/best.xml").status_code == 404
    collection.entries.create(match=english)
    best = read(client, "/podcast/collections/best.xml")
    assert (best.feed.title, len(best.entries)) == ("Wolfcast: Best", 1)
    assert client.get(best.feed.image.href)["Content-Type"] == "image/jpeg"


def test_a_long_feed_comes_in_pages_of_constant_queries(client, episode, monkeypatch):
    def queries():
        with CaptureQueriesContext(connection) as made:
            client.get("/podcast.xml")
        return len(made)

    monkeypatch.setattr("arena.web.feeds.podcast.EPISODES_A_PAGE", 3)
    episode("0")
    for_one = queries()
    for number in "1234":
        episode(number)
    assert queries() == for_one
    assert titles(client) == ["4", "3", "2"]
    [older] = [link.href for link in read(client).feed.links if link.rel == "next"]
    assert titles(client, older) == ["1", "0"]
    assert "next" not in [link.rel for link in read(client, older).feed.links]


@pytest.mark.parametrize("after", ["x", "1-2-3", "2026\x00-x"])
def test_a_broken_page_link_is_a_bad_request(client, after):
    assert client.get("/podcast.xml", {"after": after}).status_code == 400


def test_markup_stays_text(client, episode):
    episode(MARKUP, text=MARKUP, names=("<i>Ada</i>", "Bo", "Cy"))
    tags, text = item(client), MARKUP.replace("\uffff", "")
    assert tags.findtext("title") == tags.findtext(PODCAST + "soundbite") == text
    notes = tags.findtext("description")
    assert "<script" not in notes and "<i>" not in notes
    assert text in html.unescape(notes)


def test_show_notes_keep_the_disclosure_within_apples_limit(client, episode):
    episode(language="zh", text="狼&人。" * 400)
    notes = item(client).findtext("description")
    assert 3900 < len(notes.encode()) <= 4000
    assert "人工智能合成" in ElementTree.fromstring(f"<div>{notes}</div>")[0].text


def test_a_show_has_its_owners_title_author_and_address(client, episode, settings):
    def show(url="/podcast.xml"):
        return podcastparser.parse("https://x.example/", BytesIO(client.get(url).content))

    episode()
    usual, artwork = show(), client.get("/podcast/en.jpg").content
    assert usual["itunes_author"] == "Wolfcast" and "itunes_owner" not in usual

    settings.WOLFCAST_PODCAST_EMAIL = "li@example.org"
    settings.WOLFCAST_PODCAST_AUTHOR = "Li & <Wang>"
    assert show()["itunes_owner"] == {"name": "Li & <Wang>", "email": "li@example.org"}
    assert show()["itunes_author"] == "Li & <Wang>"

    settings.WOLFCAST_PODCAST_TITLE = "月下 & Co"
    urls = ("/podcast.xml", "/podcast/en.xml", "/podcast/zh.xml")
    assert [show(url)["title"] for url in urls] == [
        "月下 & Co",
        "月下 & Co (English)",
        "月下 & Co（中文）",
    ]
    assert client.get("/podcast/en.jpg").content != artwork
