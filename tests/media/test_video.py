from itertools import combinations, groupby, pairwise

import numpy as np
import pytest
from PIL import Image

from media.audio.ffmpeg import RATE, encode_mp3
from media.audio.samples import to_pcm
from media.chapters import Chapter
from media.cuts import Section
from media.script import reading_timeline
from media.timeline import Cue, Timeline
from media.video.art import add_meter, plate
from media.video.cutting import Moment, Reel, cut_reel, highlights_reel, whole_reel
from media.video.encoding import FRAME_RATE, write_mp4
from media.video.pacing import beats_of
from media.video.room import UPRIGHT, WIDE, room_for
from media.video.screen import Screen, Sheet
from tests.support.bots import bot_game
from tests.support.voices import decoded, ffmpeg, plain_story


def test_a_decoder_shows_each_still_on_time_and_hears_the_cut(tmp_path):
    clock = np.arange(3 * RATE) / RATE
    encode_mp3([to_pcm(np.sin(clock * 2000) * (clock > 2) / 2)], tmp_path / "in.mp3")
    # The second still is too short for a frame, and the third needs two key frames.
    reel = Reel([], [(1, (1.5, 3))], [Chapter(title="All", start=0, end=8)], 8)
    noise = Image.effect_noise((160, 90), 20).resize(WIDE.size)
    stills = [
        Image.merge("RGB", [noise.point(lambda v, n=n: v // 2 + 40 * n)] * 3) for n in range(4)
    ]
    path = tmp_path / "out.mp4"
    write_mp4(reel, (0, 0.52, 0.53, 7.4), map(Sheet, stills), tmp_path / "in.mp3", {}, path)

    result = ffmpeg("-i", path, "-xerror", "-s", "16x9", "-pix_fmt", "rgb24", "-f", "rawvideo", "-")
    assert b"h264 (High)" in result.stderr and b"25 fps" in result.stderr
    frames = np.frombuffer(result.stdout, "u1").reshape(-1, 16 * 9 * 3)
    runs = [list(run) for _, run in groupby(frames, key=bytes)]
    assert [len(run) / FRAME_RATE for run in runs] == [0.52, 6.88, 0.6]
    assert [run[0].mean() for run in runs] == pytest.approx([64, 144, 184], abs=3)
    heard = np.flatnonzero(np.abs(decoded(path)) > 0.2) / RATE
    assert (heard[0], heard[-1]) == pytest.approx((1.5, 2.5), abs=0.03)


@pytest.mark.parametrize("frame", [WIDE, UPRIGHT])
def test_the_meter_moves_while_a_voice_is_heard_and_nothing_else_does(tmp_path, frame):
    clock = np.arange(2 * RATE) / RATE
    encode_mp3([to_pcm(np.sin(clock * 2000) * (clock > 0.6) / 2)], tmp_path / "in.mp3")
    first = Sheet(Image.new("RGB", frame.size, "#203040"))
    add_meter(first, (352, 320), (4, 2), "white")
    second = first.copy()
    second.put(plate(64, 32, "white", 4), (352, 272))
    reel = Reel([], [(0, (0, 2))], [], 1.6, frame)
    write_mp4(reel, (0, 1.2), [first, second], tmp_path / "in.mp3", {}, tmp_path / "out.mp4")

    look = ["-vf", "crop=96:96:304:256", "-pix_fmt", "gray", "-f", "rawvideo", "-"]
    result = ffmpeg("-v", "warning", "-i", tmp_path / "out.mp4", "-xerror", *look)
    assert not result.stderr
    frames = np.frombuffer(result.stdout, "u1").reshape(40, 96, 96).astype(int)
    bars = (frames[:, 48:80, 16:80] > 150).sum(axis=(1, 2))
    assert len(set(bars[:12])) == 1 and bars[18:29].min() > 3 * bars[0] < bars[32:38].min()
    assert len(set(bars[18:29])) == 2
    assert list(frames[:, 16, 48] > 200) == [False] * 30 + [True] * 10
    assert np.abs(frames[:, 36:46] - frames[0, 40, 0]).max() <= 3


def test_repainting_what_changed_gives_the_same_frame_as_painting_all():
    backdrop = Image.effect_noise((128, 64), 60).convert("RGB")
    red, blue = plate(41, 21, "#ff000080", 6), plate(33, 33, "blue", 9, "white")
    screen = Screen(backdrop.size)
    for places in ([(20, 20), (35, 25)], [(20, 20), (121, 61)], [(-3, 7)], [(300, 7)]):
        sheet = Sheet(backdrop)
        for picture, at in zip((red, blue), places, strict=False):
            sheet.put(picture, at)
        assert bytes(screen.show(sheet)) == bytes(Screen(backdrop.size).show(sheet))


def cut_of(*lines):
    """A turn whose lines, each (seq, seat, text, thought), last four seconds."""
    cues = [
        Cue(seq=seq, seat=seat, text=text, thought=thought, section=0, start=4 * n, end=4 * n + 4)
        for n, (seq, seat, text, thought) in enumerate(lines)
    ]
    timeline = Timeline(cues=cues, duration=4 * len(cues))
    return cut_reel([Section("turn", "Day 1", 9, "Seat 3 is out")], timeline, WIDE)


def test_a_thought_stands_beside_its_own_players_words_and_votes_wait_for_the_payoff():
    reel = cut_of(
        (9, None, "The vote nears.", False),
        (5, 1, "I am the seer.", False),
        (5, 1, "I am no seer.", True),
        (6, 2, "I believe him.", False),
        (9, None, "Seat 3 is out.", False),
        (9, None, "A pity.", False),
    )
    beside = [[cue.text for cue in (*shot.said, *shot.thought)] for shot in reel.shots[1:4]]
    assert beside == [["I am the seer."], ["I am the seer.", "I am no seer."], ["I believe him."]]
    landings = [beat for beat in beats_of(reel, lambda seq: 3) if beat.landed]
    assert [(beat.start, beat.landed) for beat in landings] == [(16, 1), (16.2, 2), (16.4, 3)]


def test_a_close_up_gives_way_to_the_table_when_the_narrator_talks_on():
    remarks = [(5, None, "A remark.", False)] * 3
    reel = cut_of((5, 1, "I am the seer.", False), *remarks)
    assert [shot.close_on for shot in reel.shots] == [1, 1, 1, None]
    reel = cut_of((5, 1, "I am the seer.", False), *remarks, (5, 1, "I am no seer.", True))
    assert {shot.close_on for shot in reel.shots} == {1}


@pytest.mark.parametrize(
    "phrases",
    [
        ["I checked Seat 4 last night,", " and he is a werewolf."],
        ["我昨晚查验了4号玩家，", "他是一匹狼，请跟我投票。"],
    ],
)
def test_a_caption_is_reached_phrase_by_phrase(phrases):
    text = "".join(phrases)
    first, second = beats_of(cut_of((5, 1, text, False)), lambda seq: 0)
    assert (text[: first.heard], text[: second.heard]) == (phrases[0], text)
    assert second.start == pytest.approx(4 * len(phrases[0]) / len(text), abs=0.2)


def test_highlights_keep_each_caption_with_its_sound_and_repeat_none():
    log = bot_game()
    timeline = reading_timeline(log, plain_story())
    cues = timeline.cues
    stretches = {"One": (10, 20), "Overlaps": (18, 30), "Apart": (60, 70)}
    moments = [
        Moment("star", name, ((cues[first].start, cues[last].end),))
        for name, (first, last) in stretches.items()
    ]
    reel = highlights_reel(log, timeline, moments)
    assert "synthetic" in reel.shots[0].cue.text
    assert [shot.cue for shot in reel.shots[1:]] == [*cues[10:31], *cues[60:71]]
    ends = [*(shot.start for shot in reel.shots[1:]), reel.duration]
    for shot, end, (at, (since, until)) in zip(reel.shots, ends, reel.sound, strict=True):
        assert shot.start <= at + shot.cue.start - since + 1e-6
        assert shot.shift == pytest.approx(at - since)
        assert at + until - since <= end + 1e-6
    assert [chapter.title for chapter in reel.chapters] == list(stretches)
    assert reel.chapters[0].start == 0


def test_a_night_is_announced_before_its_first_event_is_shown():
    log = bot_game()
    shots = whole_reel(log, reading_timeline(log, plain_story()), (), "en").shots
    announced = [(a, b) for a, b in pairwise(shots) if a.announces]
    assert len(announced) == len({(event.round, event.phase) for event in log.events})
    assert all(a.cue.text.startswith(("Night", "Day")) and a.seq == b.seq for a, b in announced)


@pytest.mark.parametrize("seats", [3, 6, 9, 12, 13, 20])
@pytest.mark.parametrize("frame", [WIDE, UPRIGHT])
def test_seats_stay_in_the_picture_and_apart(seats, frame):
    room = room_for(seats, frame)
    for x, y in room.places.values():
        assert room.box / 2 <= x <= frame.width - room.box / 2
        assert frame.top + room.size / 2 < y < frame.floor - room.size / 2 - 50
    for (x, y), (other_x, other_y) in combinations(room.places.values(), 2):
        assert abs(x - other_x) > room.box * 0.9 or abs(y - other_y) > room.size + 40
