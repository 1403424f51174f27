"""Seeking: the audio answers HEAD, Range, If-Range and conditional requests."""

import pytest

from arena.presentation import ranges
from tests.support.matches import add_tone


@pytest.fixture
def sound(match):
    with match.live.recording.audio.open("rb") as file:
        return file.read()


@pytest.fixture
def url(match):
    return f"{match.get_absolute_url()}audio.mp3"


def played_url(client, match):
    return client.get(f"{match.get_absolute_url()}replay.json").json()["sound"]["url"]


def test_a_range_gives_exactly_those_bytes(client, url, sound):
    size = len(sound)
    for header, first, last in [
        ("bytes=0-1", 0, 1),
        ("bytes=1000-70000", 1000, 70000),
        ("bytes=500-", 500, size - 1),
        ("bytes=-128", size - 128, size - 1),
        (f"bytes={size - 1}-{size * 9}", size - 1, size - 1),
        (f"BYTES=-{size * 9}", 0, size - 1),
    ]:
        response = client.get(url, headers={"Range": header})
        assert response.status_code == 206, header
        assert response["Content-Range"] == f"bytes {first}-{last}/{size}"
        assert int(response["Content-Length"]) == last - first + 1
        assert response.getvalue() == sound[first : last + 1]


def test_a_range_that_cannot_be_read_gives_the_whole_file(client, url, sound):
    for header in ["", "bytes=9-2", "bytes=0-1,5-6", "bytes=-", "lines=1-2", "bytes=a-b"]:
        response = client.get(url, headers={"Range": header})
        assert (response.status_code, response.getvalue()) == (200, sound), header


def test_a_range_outside_the_file_is_refused(client, url, sound):
    for header in [f"bytes={len(sound)}-", "bytes=-0"]:
        response = client.get(url, headers={"Range": header})
        assert (response.status_code, response["Content-Range"]) == (416, f"bytes */{len(sound)}")


def test_head_and_conditional_requests(client, url, sound):
    head = client.head(url)
    assert (head["Accept-Ranges"], head["Content-Type"]) == ("bytes", "audio/mpeg")
    assert int(head["Content-Length"]) == len(sound)
    assert client.get(url, headers={"If-None-Match": head["ETag"]}).status_code == 304
    assert client.get(url, headers={"If-Modified-Since": head["Last-Modified"]}).status_code == 304
    for condition, status in [(head["ETag"], 206), (head["Last-Modified"], 206), ('"old"', 200)]:
        response = client.get(url, headers={"Range": "bytes=0-9", "If-Range": condition})
        assert response.status_code == status


def test_only_the_page_gets_the_rest_of_the_file_in_pieces(client, match, url, sound, monkeypatch):
    monkeypatch.setattr(ranges, "PIECE_BYTES", 1000)
    played = played_url(client, match)

    assert client.get(played, headers={"Range": "bytes=10-"}).getvalue() == sound[10:1010]
    assert client.get(played, headers={"Range": "bytes=10-4999"}).getvalue() == sound[10:5000]
    assert client.get(url, headers={"Range": "bytes=10-"}).getvalue() == sound[10:]


def test_an_open_page_is_not_given_audio_that_its_timeline_does_not_fit(client, match):
    old = played_url(client, match)
    add_tone(match, pace=1.5)

    assert client.head(old).status_code == 404
    assert client.head(played_url(client, match)).status_code == 200


def test_audio_that_is_lost_from_storage_is_not_found(client, match, url):
    audio = match.live.recording.audio
    audio.storage.delete(audio.name)
    assert client.get(url).status_code == 404
