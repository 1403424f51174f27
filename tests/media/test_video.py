from itertools import combinations, groupby, pairwise

import numpy as np
import pytest
from PIL import Image

from media.audio.ffmpeg import RATE, encode_mp3
from media.audio.samples import to_pcm
from media.chapters import Chapter
from media.script import reading_timeline
from media.video.cutting import Cut, Excerpt, Shot, highlights_cut, whole_cut
from media.video.encoding import FRAME_RATE, write_mp4
from media.video.room import CAPTION_TOP, HEIGHT, WIDTH, room_for
from tests.support.bots import bot_game
from tests.support.voices import decoded, ffmpeg, plain_story


def test_a_decoder_shows_each_still_on_time_and_hears_the_cut(tmp_path):
    clock = np.arange(3 * RATE) / RATE
    encode_mp3([to_pcm(np.sin(clock * 2000) * (clock > 2) / 2)], tmp_path / "in.mp3")
    # The second still is too short for a frame, and the third needs two key frames.
    shots = [Shot(start, 1, None, None) for start in (0, 0.52, 0.53, 7.4)]
    cut = Cut(shots, [(1, (1.5, 3))], [Chapter(title="All", start=0, end=8)], 8)
    noise = Image.effect_noise((WIDTH // 8, HEIGHT // 8), 20).resize((WIDTH, HEIGHT))
    stills = [
        Image.merge("RGB", [noise.point(lambda v, n=n: v // 2 + 40 * n)] * 3) for n in range(4)
    ]
    path = tmp_path / "out.mp4"
    write_mp4(cut, stills, tmp_path / "in.mp3", {}, path)

    result = ffmpeg("-i", path, "-xerror", "-s", "16x9", "-pix_fmt", "rgb24", "-f", "rawvideo", "-")
    assert b"h264 (High)" in result.stderr and b"25 fps" in result.stderr
    frames = np.frombuffer(result.stdout, "u1").reshape(-1, 16 * 9 * 3)
    runs = [list(run) for _, run in groupby(frames, key=bytes)]
    assert [len(run) / FRAME_RATE for run in runs] == [0.52, 6.88, 0.6]
    assert [run[0].mean() for run in runs] == pytest.approx([64, 144, 184], abs=3)
    heard = np.flatnonzero(np.abs(decoded(path)) > 0.2) / RATE
    assert (heard[0], heard[-1]) == pytest.approx((1.5, 2.5), abs=0.03)


def test_highlights_keep_each_caption_with_its_sound_and_repeat_none():
    log = bot_game()
    timeline = reading_timeline(log, plain_story())
    cues = timeline.cues
    stretches = {"One": (10, 20), "Overlaps": (18, 30), "Apart": (60, 70)}
    excerpts = [
        Excerpt("star", name, ((cues[first].start, cues[last].end),))
        for name, (first, last) in stretches.items()
    ]
    cut = highlights_cut(log, timeline, excerpts)
    assert "synthetic" in cut.shots[0].cue.text
    assert [shot.cue for shot in cut.shots[1:]] == [*cues[10:31], *cues[60:71]]
    ends = [*(shot.start for shot in cut.shots[1:]), cut.duration]
    for shot, end, (at, (since, until)) in zip(cut.shots, ends, cut.sound, strict=True):
        assert shot.start <= at + shot.cue.start - since + 1e-6
        assert at + until - since <= end + 1e-6
    assert [chapter.title for chapter in cut.chapters] == list(stretches)
    assert cut.chapters[0].start == 0


def test_a_night_is_announced_before_its_first_event_is_shown():
    log = bot_game()
    shots = whole_cut(log, reading_timeline(log, plain_story()), (), "en").shots
    announced = [(a, b) for a, b in pairwise(shots) if a.announces]
    assert len(announced) == len({(event.round, event.phase) for event in log.events})
    assert all(a.cue.text.startswith(("Night", "Day")) and a.seq == b.seq for a, b in announced)


@pytest.mark.parametrize("seats", [3, 6, 9, 12, 13, 20])
def test_seats_stay_in_the_picture_and_apart(seats):
    room = room_for(seats)
    for x, y in room.places.values():
        assert room.box / 2 <= x <= WIDTH - room.box / 2
        assert room.size / 2 < y < CAPTION_TOP - room.size / 2 - 50
    for (x, y), (other_x, other_y) in combinations(room.places.values(), 2):
        assert abs(x - other_x) > room.box * 0.9 or abs(y - other_y) > room.size + 40
