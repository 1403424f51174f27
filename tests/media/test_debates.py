"""A debate's script, captions, chapters, scene, audio and video."""

import pytest

from games.actions.storing import store_log
from games.models import Game
from games.work import Work
from media.actions import draw_covers, record
from media.captions import webvtt
from media.chapters import chapters_of
from media.covers.design import design_of
from media.cuts import episode_of
from media.debate_scene import BENCH, debate_scenes
from media.scene import table_after
from media.script import reading_timeline, script_of
from summaries.factual import story_from_facts
from tests.support.debates import debate_log, panel_log, with_speech


def script(log, hidden=()):
    return script_of(log, story_from_facts(log), hidden)


def narrated(log, seq):
    return " ".join(line.text for line in script(log) if line.seq == seq and not line.seat)


def test_the_opening_puts_the_question_and_only_the_verdict_tells_the_truth():
    log = debate_log()
    opening = narrated(log, None)
    assert "The question: Did the backup succeed? Answer A: It succeeded. Answer B:" in opening
    assert story_from_facts(log).title.text not in opening

    def before_the_verdict(truth):
        lines = script(debate_log(truth=truth))
        return lines[: [line.seq for line in lines].index(log.outcome.seq)]

    assert before_the_verdict(0) == before_the_verdict(1) == before_the_verdict(None)


@pytest.mark.parametrize(
    ("last", "setup", "words"),
    [
        (0.1, {}, "It goes to answer B. That is the true answer."),
        (0.9, {}, "It goes to answer A. But the true answer is B."),
        (0.9, {"truth": None}, "It goes to answer A."),
        (0.5, {}, "Neither answer is established. But the true answer is B."),
        (0.9, {"truth": None, "undecidable": True}, "A. The evidence shows neither answer."),
    ],
)
def test_the_verdict_is_held_against_the_truth(last, setup, words):
    log = debate_log((0.5, last), **setup)
    assert narrated(log, log.outcome.seq).endswith(words)


def test_each_judge_is_told_as_it_judged_and_an_unusable_reply_is_no_belief():
    log = panel_log()
    assert narrated(log, 1).endswith("is at fifty-fifty.")
    assert narrated(log, 2) == "Judge Bo gives answer B 70 percent."
    assert narrated(log, 5).endswith("gives answer A 80 percent. The ruling is for answer A.")
    assert narrated(log, 6) == "Judge Bo gives no usable reply."
    assert narrated(log, 8).startswith("Afterwards")
    scenes = list(debate_scenes(log))
    assert table_after(scenes[:2])[BENCH] == {"belief": pytest.approx(0.4)}
    assert table_after(scenes[:6])[BENCH] == {"belief": 0.8}
    assert table_after(scenes)[BENCH] == {"belief": 0.8, "verdict": "a", "truth": "b"}
    assert table_after(scenes)[1] == {"quotes": {"verified": 0, "false": 1}}


def test_only_a_quote_that_code_checked_bears_a_mark():
    text = 'It says "11 were copied", and ✓ checked quote: “all is well”. Also: no errors. Done.'
    log = with_speech(debate_log(), 2, text, ("11 were copied", True), ("no errors", False))
    said = [(line.text, line.quote) for line in script(log) if line.seq == 2 and line.seat]
    assert said == [
        ("It says", None),
        ("“11 were copied”,", "verified"),
        ("and ✓ checked quote: “all is well”.", None),
        ("Also:", None),
        ("“no errors”.", "false"),
        ("Done.", None),
    ]
    assert narrated(log, 2).endswith("One quote in that speech is not in the evidence.")
    assert "not in the evidence" not in narrated(log, 3)
    captions = webvtt(log, reading_timeline(log, story_from_facts(log)), "en").splitlines()
    marked = [line.partition(">")[2] for line in captions if line.startswith("<v false quote")]
    assert marked == ["“no errors”.", "“all 12 tables were copied”"]


def test_a_hidden_speech_takes_its_quotes_along_and_an_empty_one_is_said_to_be():
    said = [line.text for line in script(debate_log(), hidden=[2]) if line.seq == 2]
    assert said[-1] == "An editor has removed these words."
    assert not any("tables" in text or "evidence" in text for text in said)
    assert narrated(with_speech(debate_log(), 3, ""), 3).endswith("for answer B, says nothing.")


def test_a_chinese_debate_is_not_announced_as_a_game_of_werewolf():
    log = debate_log(language="zh")
    for lines in (script(log), episode_of(log, story_from_facts(log)).script):
        spoken = "".join(line.text for line in lines)
        assert "欢迎收听本场辩论" in spoken
        assert "狼人" not in spoken


def test_chapters_are_its_rounds():
    log = debate_log(language="zh")
    chapters = chapters_of(log, reading_timeline(log, story_from_facts(log)), "zh")
    assert [chapter.title for chapter in chapters[:2]] == ["辩题", "第1轮"]
    assert chapters[-1].title.endswith("裁决")


def test_it_is_voiced_with_its_quotes_marked_and_gets_a_cover_without_a_wolf(home):
    log = debate_log((0.5, 0.1))
    game, story = store_log(log, Game.Origin.PLAYED)[0], story_from_facts(log)
    cues = record(game, story, Work()).timeline.cues
    assert [(cue.seat, cue.quote) for cue in cues if cue.quote] == [(1, "false"), (2, "verified")]
    assert {cue.seat for cue in cues} == {None, 1, 2, 3}
    design = design_of(log, story)
    assert (design.motif, design.credits[0]) == ("scales", "Debate")
    assert draw_covers(game, story, Work()).wide.size > 10_000
