import html
import re
from functools import cache
from itertools import pairwise

import pytest
import webvtt as webvtt_reader

from games.core.languages import LANGUAGES
from games.werewolf.rules.log import GameLog
from games.werewolf.vocabulary import ROLE_NAMES
from media.captions import webvtt
from media.chapters import chapters_of
from media.script import MOST_CAPTIONS, reading_timeline, script_of
from media.timeline import Cue, Timeline
from summaries.story import Line, Mvp
from tests.support.tables import chance_game
from tests.support.voices import excerpt, plain_story

UNVOICED = {"ballot", "kill_vote", "candidacy", "withdrawal"}


@cache
def games():
    return [chance_game(board, s) for board in ("idiot-12", "wolf-king-12") for s in range(8)]


def said(script, seq):
    return [(line.seat, line.text) for line in script if line.seq == seq]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_event_is_told_in_order_but_for_single_votes(language):
    for log in games():
        script = script_of(log, plain_story(language))
        told = [line.seq for line in script if line.seq]
        assert told == sorted(told)
        silent = [event for event in log.events if event.seq not in told]
        assert {e.type for e in silent if getattr(e, "direction", True)} <= UNVOICED
        assert not UNVOICED & {log.event(seq).type for seq in told}
        assert not any("secret of seat" in line.text for line in script)


@pytest.mark.parametrize("language", LANGUAGES)
def test_what_is_public_reads_the_same_whatever_the_secrets_are(language):
    def public(log):
        script = script_of(log, plain_story(language))
        before_the_end = script[: [line.seq for line in script].index(log.outcome.seq)]
        return [x for x in before_the_end if not x.seq or log.event(x.seq).seen_by == "all"]

    for log in games():
        document = log.model_dump()
        for player in document["players"]:
            player["role"] = "medium"
        for event in document["events"]:
            if "cause" in event:
                event["cause"] = "poison"
        assert public(GameLog(**document)) == public(log)


def test_the_events_of_imports_are_told():
    document = excerpt("Hello.").model_dump()
    document["players"][1]["role"] = "doctor"
    night = {"round": 1, "phase": "night"}
    events = [
        {**document["events"][0], "round": 0},
        {**night, "type": "guard", "seen_by": [2], "seat": 2, "step": 1, "target": 3},
        {**night, "type": "death", "seen_by": "all", "target": 3, "cause": "knife"},
        {**night, "type": "reveal", "seen_by": "all", "target": 3, "role": "villager"},
        document["events"][-1],
    ]
    log = GameLog(**document | {"events": [e | {"seq": n} for n, e in enumerate(events, 1)]})
    assert [line.text for line in script_of(log, plain_story()) if line.seq in (1, 2, 3, 4)] == [
        "Before the first night.",
        "Seat 1, Ada.",
        "Hello.",
        "Night 1 falls.",
        "The doctor protects Seat 3.",
        "Seat 3 is out.",
        "The card turns: Seat 3 was a villager.",
    ]


def test_the_opening_discloses_and_the_closing_gives_result_and_mvp():
    story = plain_story(mvp=Mvp(seat=2, reason=Line(text="Found the wolf.")))
    assert [text for _, text in said(script_of(excerpt("Hi."), story), None)] == [
        "This is Wolfcast.",
        "A quiet village.",
        "All voices are synthetic, and so is the commentary.",
        "The village has beaten Seat 1.",
        "Most valuable player: Seat 2, Bo.",
        "Found the wolf.",
    ]


@pytest.mark.parametrize(("title", "read"), [("平安夜", "平安夜。"), ("“平安夜！”", "“平安夜！”")])
def test_the_title_is_read_as_a_sentence(title, read):
    assert script_of(excerpt("Hi."), plain_story("zh", title))[1].text == read


@pytest.mark.parametrize(
    ("language", "title"),
    [
        ("en", "Seat 2, the seer"),
        ("en", "Ada the wolf"),
        ("zh", "Bo是预言家"),
        ("zh", "1号狼人悍跳"),
    ],
)
def test_a_title_that_gives_a_role_away_is_not_read_out(language, title):
    script = script_of(excerpt("Hi."), plain_story(language, title))
    opening = " ".join(line.text for line in script[:2])
    assert not any(title in line.text for line in script)
    assert not any(role in opening.replace("狼人杀", "") for role in ROLE_NAMES[language].values())


def test_hidden_empty_and_endless_speeches_get_a_notice():
    log = excerpt("Hi.", "Something vile.", " ", "Again. " * 500)
    script = script_of(log, plain_story(), hidden={2})
    assert said(script, 2) == [(None, "Seat 2, Bo."), (None, "An editor has removed these words.")]
    assert said(script, 3) == [(None, "Seat 3 says nothing.")]
    assert said(script, 4)[1:-1] == [(1, "Again.")] * MOST_CAPTIONS
    assert said(script, 4)[-1] == (None, "The rest of this speech is in the game's log.")
    assert "vile" not in reading_timeline(log, plain_story(), hidden={2}).model_dump_json()


def test_chapters_cover_the_replay_and_none_is_short():
    for log in games():
        timeline = reading_timeline(log, plain_story())
        assert all(a.start < a.end <= b.start for a, b in pairwise(timeline.cues))
        chapters = chapters_of(log, timeline, "en")
        assert (chapters[0].start, chapters[-1].end) == (0, timeline.duration)
        assert chapters[0].title.startswith("Night 1")
        assert all(a.end == b.start for a, b in pairwise(chapters))
        assert min(chapter.end - chapter.start for chapter in chapters) >= 10


def test_a_marathon_has_no_more_chapters_than_id3_holds():
    document = excerpt(*["Hi."] * 400).model_dump()
    for event in document["events"]:
        event["round"] = event["seq"]
    cues = [Cue(seq=n, seat=1, text="Hi.", start=n * 20, end=n * 20 + 9) for n in range(1, 401)]
    chapters = chapters_of(GameLog(**document), Timeline(cues=cues, duration=8100), "en")
    assert 150 < len(chapters) <= 255


def test_captions_name_speakers_and_keep_markup_as_text():
    log = excerpt("<b>Me</b> & you --> him", names=("<i>A&B</i>\n", "Bo", "Cy"))
    timeline = reading_timeline(log, plain_story())
    late = timeline.cues[-1].model_copy(update={"start": 3599.9996, "end": 3725.5})
    timeline = Timeline(cues=[*timeline.cues, late], duration=3726)
    captions = webvtt_reader.from_string(webvtt(log, timeline, "en"))
    assert [html.unescape(caption.text) for caption in captions] == [c.text for c in timeline.cues]
    assert {caption.voice for caption in captions} == {"Narrator", "Seat 1 · i A B /i"}
    assert (captions[-1].start, captions[-1].end) == ("01:00:00.000", "01:02:05.500")
    assert not re.search(r"<(?!v )", webvtt(log, timeline, "en"))
