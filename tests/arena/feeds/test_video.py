import errno
import json
import re
from io import BytesIO, StringIO
from pathlib import Path

import numpy as np
import pytest
from django.core.management import CommandError, call_command
from imageio_ffmpeg import read_frames
from mutagen.mp3 import MP3
from mutagen.mp4 import MP4
from PIL import Image

from arena.pipeline.jobs.models import Job
from arena.pipeline.stages.filming import material_of
from arena.pipeline.stages.game import voice
from arena.publishing.actions import draft_match, publish_match, withdraw_match
from arena.publishing.covers import upload_cover
from arena.publishing.models import Revision
from games.work import Work
from media.models import Video
from media.timeline import Cue
from media.video.cutting import Reel, Shot
from media.video.stage import Stage
from tests.support.bots import bot_game
from tests.support.debates import debate_log
from tests.support.desk import Screen, client_of, said, staff, work
from tests.support.matches import drafted, published
from tests.support.partners import Api, new_key
from tests.support.story_writer import known_game, seq_of
from tests.support.voices import decoded, excerpt, plain_story, stored_excerpt

# A job renews its lease from another thread.
pytestmark = pytest.mark.django_db(transaction=True)


def render(match, *arguments):
    output = StringIO()
    call_command("video", match.pk, "--json", *arguments, stdout=output, stderr=StringIO())
    return json.loads(output.getvalue())


def test_a_video_is_rendered_once_and_is_as_visible_as_its_page(
    client, episode, settings, tmp_path
):
    memory = {"BACKEND": "django.core.files.storage.InMemoryStorage"}
    settings.STORAGES = settings.STORAGES | {"default": memory}
    match = episode("<b>a=b;#c\\d</b>\n[CHAPTER]")
    result = render(match, "--output", tmp_path)
    file = MP4(result["video"])
    assert file.info.length == pytest.approx(match.live.recording.duration, abs=0.1)
    assert file["©nam"] == ["<b>a=b;#c\\d</b> [CHAPTER]"] and "synthetic" in file["©cmt"][0]
    assert result["stamps"] == [f"0:{int(c.start):02} {c.title}" for c in file.chapters]

    rendered_at = Video.objects.get().rendered_at
    assert render(match)["url"] == result["url"]
    assert Video.objects.get().rendered_at == rendered_at
    start = client.get(result["url"], headers={"Range": "bytes=0-99"})
    assert (start.status_code, start["Content-Type"]) == (206, "video/mp4")
    assert b"moov" in start.content  # A player can begin before the download ends.
    assert client.get(f"/matches/{match.pk}/highlights.mp4").status_code == 404

    retitled = plain_story(title="Another title")
    draft_match(match.game, retitled)
    assert client.head(result["url"]).status_code == 200
    published(match.game.log, retitled)
    assert client.head(result["url"]).status_code == 404


def test_an_uploaded_cover_reaches_the_mp3_and_the_video(client, episode, settings):
    settings.WOLFCAST_VOICE_ENGINE = "espeak"
    match, red = episode(audio=False), BytesIO()
    voice(Job(game=match.game), Work())
    outdated = render(match, "--highlights")["url"]
    assert client.head(outdated).status_code == 200

    Image.new("RGB", (90, 60), "red").save(red, "PNG")
    Revision.objects.update(cover=upload_cover(match.game, red.getvalue()))
    assert client.head(outdated).status_code == 404
    voice(Job(game=match.game), Work())
    tags = MP3(Revision.objects.latest("pk").recording.audio.path)
    assert Image.open(BytesIO(tags["APIC:Cover"].data)).getpixel((9, 9))[0] > 240
    frames = read_frames(render(match, "--highlights")["video"])
    opening = Image.frombytes("RGB", next(frames)["size"], next(frames))
    frames.close()
    assert opening.getpixel((640, 300)) == pytest.approx((255, 0, 0), abs=15)


def test_highlights_need_no_audio_and_go_with_a_withdrawn_match(client, episode):
    match = episode("中文", "zh", audio=False)
    result = render(match, "--highlights")
    assert result["stamps"] == ["0:00 The end"]
    assert MP4(result["video"]).info.length == pytest.approx(result["duration"], abs=0.1)
    assert "attachment" in client.head(result["url"] + "?download")["Content-Disposition"]
    withdraw_match(match)
    assert client.head(result["url"]).status_code == 404
    assert render(match, "--highlights")["url"] is None


def size_of(path):
    frames = read_frames(path)
    size = next(frames)["size"]
    frames.close()
    return size


def test_the_cuts_are_offered_until_a_line_of_theirs_is_hidden(client, episode, settings):
    settings.WOLFCAST_VOICE_ENGINE = "none"
    match, api = episode(audio=False), Api(new_key())
    wide, upright = render(match, "--cut", "episode"), render(match, "--cut", "short")
    assert (size_of(wide["video"]), size_of(upright["video"])) == ((1280, 720), (1080, 1920))
    assert MP4(upright["video"]).info.length == pytest.approx(upright["duration"], abs=0.1)
    media = api(f"matches/{match.pk}/media/")
    assert (media["video"], media["episode_video"]["url"]) == (None, wide["url"])
    assert [(short["url"], short["seq"]) for short in media["shorts"]] == [(upright["url"], None)]
    page = client.get(match.get_absolute_url()).text
    assert "/episode.mp4?download" in page and "/short.mp4?download" in page
    assert [client.head(cut["url"]).status_code for cut in (wide, upright)] == [200, 200]

    Revision.objects.update(hidden=[3])
    assert [client.head(cut["url"]).status_code for cut in (wide, upright)] == [404, 404]


def test_an_editor_makes_a_voiced_short_of_any_highlight_and_watches_it_first(client, settings):
    settings.WOLFCAST_VOICE_ENGINE = "espeak"
    match, editor = drafted(debate_log()), client_of(staff("editor"))
    seq, screen = match.latest.story.highlights[-1].seq, Screen(editor, match)
    assert "no longer in the draft" in said(screen.press("short:999"))
    assert f'value="short:{seq}"' in screen.response.text
    screen.press(f"short:{seq}")
    work("short")
    video = Video.objects.get()
    assert np.abs(decoded(video.file.path)).max() > 0.2
    link = re.search(r'href="(/preview/[^"]+mp4)"', Screen(editor, match).response.text)[1]
    public = f"/matches/{match.pk}/short-{seq}.mp4"
    assert [client.head(url).status_code for url in (link, public)] == [200, 404]
    publish_match(match)
    assert client.head(public).status_code == 200
    assert client.head(f"/matches/{match.pk}/short.mp4").status_code == 404
    assert render(match, "--cut", "short", "--at", seq)["duration"] == video.duration
    assert Video.objects.get().rendered_at == video.rendered_at


def test_mistakes_are_named(episode, tmp_path):
    with pytest.raises(CommandError, match="has no match yet: `wolfcast produce"):
        render(stored_excerpt("Hi."))
    match = episode()
    with pytest.raises(CommandError, match="there is no folder"):
        render(match, "--output", tmp_path / "absent" / "match.mp4")
    with pytest.raises(CommandError, match="it needs --cut short"):
        render(match, "--at", 3)
    with pytest.raises(CommandError, match="no highlight at event 2: choose from 3"):
        render(match, "--cut", "short", "--at", 2)
    assert not Job.objects.exists()
    with pytest.raises(CommandError, match="has no highlights"):
        render(drafted(excerpt("Hello."), plain_story()), "--highlights")
    audio = match.live.recording.audio
    audio.storage.delete(audio.name)
    with pytest.raises(CommandError, match="audio file is gone"):
        render(match)


def test_a_disk_that_fills_during_the_copy_leaves_no_video(episode, tmp_path, monkeypatch):
    def halfway(source, target, **options):
        Path(target).write_bytes(b"half")
        raise OSError(errno.ENOSPC, "No space left on device")

    match = episode(audio=False)
    monkeypatch.setattr("django.core.files.storage.filesystem.file_move_safe", halfway)
    with pytest.raises(CommandError, match=r"the disk is full \(No space left"):
        render(match, "--highlights")
    assert (list(tmp_path.rglob("*.*")), Video.objects.count()) == ([], 0)


def staged(log, kind=Video.Kind.WHOLE):
    material = material_of(drafted(log).latest, kind, Work())
    return Stage(log, material.story, material.words, None, material.reel)


def test_every_kind_of_event_changes_the_table_in_the_picture():
    log = bot_game("wolf-king-12", seed=3)
    stage = staged(log)
    told = [beat for beat in stage.beats() if beat.shot.seq and not beat.shot.announces]
    kinds = {log.event(beat.shot.seq).type: beat for beat in told}
    del kinds["speech_order"]  # It only lights the sheriff, as a speech does.
    tables = {stage.sheet(beat).painted((0, 80, 1280, 590)).tobytes() for beat in kinds.values()}
    assert len(tables) == len(kinds) >= 12

    tally = kinds["tally"].shot.seq
    votes = {beat.landed: beat for beat in told if beat.shot.seq == tally}
    tables = {stage.sheet(beat).painted((0, 80, 1280, 590)).tobytes() for beat in votes.values()}
    assert len(tables) == 1 + sum(bool(ballot.target) for ballot in log.event(tally).ballots)


def test_a_cut_shows_the_deed_that_the_narrator_tells_of():
    log = known_game()
    poison = log.event(seq_of(log, kind="poison"))
    knife = log.event(seq_of(log, type="kill", round=poison.round))
    death = seq_of(log, type="death", target=knife.target)
    material = material_of(drafted(log).latest, Video.Kind.WHOLE, Work())
    cues = [
        Cue(seq=death, seat=None, text=f"Seat {deed.target} dies.", start=at, end=at + 1)
        for at, deed in enumerate((knife, poison))
    ]
    reel = Reel([Shot(cue.start, death, cue) for cue in cues], [], [], 2, edited=True)
    beats = Stage(log, material.story, material.words, None, reel).beats()
    assert {beat.shot.cue.start: beat.shot.seq for beat in beats} == {0: knife.seq, 1: poison.seq}


def test_the_full_replay_shows_a_thought_beside_a_lie_unless_the_speech_is_hidden():
    log = known_game(bluff="I am the seer, and Seat 4 is a werewolf.")
    lie, thought = seq_of(log, type="speech", seat=1), "I am a wolf, so I will fake the seer."
    events = [
        e.model_copy(update={"reasoning": thought}) if e.seq == lie else e for e in log.events
    ]
    revision = drafted(log.model_copy(update={"events": tuple(events)})).latest
    for hidden, expected in (([], {thought}), ([lie], set())):
        revision.hidden = hidden
        shots = material_of(revision, Video.Kind.WHOLE, Work()).reel.shots
        assert {cue.text for shot in shots for cue in shot.thought} == expected
