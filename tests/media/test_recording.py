import errno
import subprocess
import sys
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
import soundfile
from mutagen.mp3 import MP3, BitrateMode
from PIL import Image

from arena.pipeline.registry import RUNS
from games.core.errors import WolfcastError
from media.actions import record
from media.audio.clips import Clip
from media.audio.ffmpeg import RATE, encode_mp3
from media.audio.tags import write_tags
from media.chapters import Chapter, chapters_of
from media.models import Recording
from media.queries import voice_names
from media.speakable import own_readings
from media.voices.casting import Voice
from media.voices.espeak import Espeak
from tests.conftest import ROOT
from tests.support.voices import Listener, decoded, loudness_and_peak, plain_story, stored_excerpt

SPEECHES = ("I am only a simple villager. Trust me.", "Last night I checked seat one.")


@pytest.fixture
def game(home):
    return stored_excerpt(*SPEECHES)


@pytest.fixture
def spoken(monkeypatch):
    """Each (text, voice) that espeak is asked for."""
    calls, speak = [], Espeak.speak

    def noting(engine, text, voice):
        calls.append((text, voice.name))
        return speak(engine, text, voice)

    monkeypatch.setattr(Espeak, "speak", noting)
    return calls


def stored_files(home):
    return [path for name in ("files/audio", "tmp") for path in (home / name).rglob("*.*")]


def test_the_mp3_matches_its_timeline_and_is_as_loud_as_a_podcast(game):
    work = Listener()
    recording = record(game, plain_story(), work)
    audio = np.abs(decoded(recording.audio.path))
    assert len(audio) / RATE == pytest.approx(recording.duration, abs=0.05)
    for cue in recording.timeline.cues:
        start, end = round(cue.start * RATE), round(cue.end * RATE)
        assert audio[start : start + RATE // 10].max() > 0.01, cue
        assert audio[end - RATE // 10 : end].max() > 0.002, cue
        assert audio[end + RATE // 50 : end + RATE // 15].max() < 0.01, cue  # MP3 rings a little.
    loudness, peak = loudness_and_peak(recording.audio.path)
    assert loudness == pytest.approx(-16, abs=1)
    assert peak < -1
    assert "about" in work.notes[0]
    assert work.steps == sorted(work.steps)
    assert (work.steps[0][0], work.steps[-1][0]) == (0, work.steps[0][1])


def test_the_mp3_has_a_constant_bitrate_chapters_a_cover_and_the_disclosure(game):
    story = plain_story(title="<b>狼</b> & more")
    recording = record(game, story, Listener())
    file = MP3(recording.audio.path)
    assert (file.info.bitrate_mode, round(file.info.bitrate, -3)) == (BitrateMode.CBR, 64_000)
    assert recording.size == Path(recording.audio.path).stat().st_size
    assert str(file["TIT2"]) == story.title.text
    assert "synthetic" in str(file.tags.getall("COMM")[0])
    assert Image.open(BytesIO(file["APIC:Cover"].data)).format == "JPEG"
    listed = [file[f"CHAP:{name}"] for name in file["CTOC:toc"].child_element_ids]
    assert [(str(c.sub_frames["TIT2"]), c.start_time / 1000) for c in listed] == [
        (c.title, c.start) for c in chapters_of(game.log, recording.timeline, "en")
    ]


def test_chapters_are_written_in_their_order_whatever_their_titles(tmp_path):
    titles = ["Night 1 – Day 1", "Night 2", "第2天", "Result"]
    chapters = [Chapter(title=title, start=n, end=n + 1) for n, title in enumerate(titles)]
    encode_mp3([bytes(8 * RATE)], tmp_path / "a.mp3")
    write_tags(tmp_path / "a.mp3", "Title", "en", chapters, b"")
    written = (tmp_path / "a.mp3").read_bytes()
    assert sorted(titles, key=lambda title: written.index(title.encode("utf-16-le"))) == titles


def test_only_what_changed_is_spoken_again(game, spoken):
    first = record(game, plain_story(), Listener())
    spoken.clear()
    assert record(game, plain_story(), Listener()) == first
    assert record(game, plain_story(title="New."), Listener()).audio.name != first.audio.name
    assert spoken == [("New.", "en-us")]

    spoken.clear()
    voice = voice_names("en")[9]
    cut = record(game, plain_story(), Listener(), recast={2: voice}, hidden={1})
    assert sorted(spoken) == [("An editor has removed these words.", "en-us"), (SPEECHES[1], voice)]
    assert "Trust me." not in [cue.text for cue in cut.timeline.cues]


@pytest.mark.parametrize("kept", [500, -1])
def test_a_lost_file_and_a_damaged_clip_are_made_again(game, home, spoken, kept):
    first = record(game, plain_story(), Listener())
    Path(first.audio.path).unlink()
    clip = next((home / "files/clips").rglob("*.ogg"))
    clip.write_bytes(clip.read_bytes()[:kept])
    spoken.clear()
    again = record(game, plain_story(), Listener())
    assert (again.pk, len(spoken)) == (first.pk, 1)
    assert Path(again.audio.path).exists()


@pytest.mark.parametrize("by_worker", [True, False])
def test_the_first_releases_clips_are_compressed_and_not_spoken_again(
    game, home, spoken, by_worker
):
    first = record(game, plain_story(), Listener())
    clips = home / "files/clips"
    for ogg in list(clips.rglob("*.ogg")):
        soundfile.write(ogg.with_suffix(".wav"), soundfile.read(ogg)[0], RATE, "PCM_16")
        ogg.unlink()
    before = sum(wav.stat().st_size for wav in clips.rglob("*.wav"))
    short = next(clips.rglob("*.wav"))
    short.write_bytes(short.read_bytes()[:-2])
    Path(first.audio.path).unlink()
    spoken.clear()
    if by_worker:
        RUNS["compress"](None, Listener())
        assert not list(clips.rglob("*.wav"))
    again = record(game, plain_story(), Listener())
    assert (again.duration, len(spoken)) == (pytest.approx(first.duration, abs=0.1), 1)
    assert sum(file.stat().st_size for file in clips.rglob("*.*")) < before / 3


def test_lines_that_cannot_be_said_keep_their_captions(home, spoken):
    work = Listener()
    game = stored_excerpt("🐺🐺", "我觉得他是狼人")
    recording = record(game, plain_story(), work, recast={1: "nobody"})
    assert [cue.text for cue in recording.timeline.cues if cue.seat] == ["🐺🐺", "我觉得他是狼人"]
    assert {voice for _, voice in spoken} == {"en-us"}
    assert "espeak has no voice nobody" in work.notes[0]
    assert "not spoken: 1" in work.notes[-1]


def test_a_full_disk_is_named_and_leaves_no_file(game, home, monkeypatch):
    def full(*arguments, **options):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("django.core.files.storage.filesystem.file_move_safe", full)
    with pytest.raises(WolfcastError, match="audio could not be written: No space left"):
        record(game, plain_story(), Listener())
    assert (stored_files(home), Recording.objects.count()) == ([], 0)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_the_encoder_reports_a_full_disk():
    with pytest.raises(WolfcastError, match="No space left"):
        encode_mp3([bytes(2 * RATE)] * 100, Path("/dev/full"))


def test_work_that_is_stopped_while_mixing_leaves_no_file(game, home):
    class Stopped(Listener):
        def progress(self, done, total):
            if list((home / "tmp").rglob("*.mp3")) or done == total:
                raise WolfcastError("no longer wanted")

    with pytest.raises(WolfcastError, match="no longer wanted"):
        record(game, plain_story(), Stopped())
    assert (stored_files(home), Recording.objects.count()) == ([], 0)


def test_storage_need_not_be_a_disk(game, home, settings):
    memory = {"BACKEND": "django.core.files.storage.InMemoryStorage"}
    settings.STORAGES = settings.STORAGES | {"default": memory}
    recording = record(game, plain_story(), Listener())
    assert MP3(BytesIO(recording.audio.read())).info.length == pytest.approx(
        recording.duration, abs=0.2
    )
    assert list(home.rglob("*.*")) == []


def test_importing_and_checking_health_load_no_engine():
    code = (
        "import sys, django; django.setup(); import media.actions, media.queries;"
        "media.queries.health();"
        "print(sys.modules.keys() & {'onnxruntime', 'piper', 'edge_tts', 'pydub'})"
    )
    result = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert result.stdout.strip() == "set()", result.stderr


def test_a_stored_clip_stands_unless_one_of_its_words_has_a_reading_of_the_tables():
    def key(text):
        return Clip("kokoro", Voice(("zm_yunxi",)), text, own_readings(text, "zh", "kokoro")).key

    assert key("我是好人。").startswith("c11f9bf46cd293d3")  # As release 0.1 stored it.
    assert key("他中刀了。") != Clip("kokoro", Voice(("zm_yunxi",)), "他中刀了。").key
