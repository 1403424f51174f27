import pytest

from games.debate.log import DebateLog
from games.debate.merits import best_debater
from games.debate.moments import MOMENT_KINDS, find_moments
from games.werewolf.moments import MOMENT_KINDS as WEREWOLF_KINDS
from summaries.factual import story_from_facts
from summaries.kinds import telling_of
from summaries.tags import moment_label, tags_of
from tests.support.debate_meanings import LINKS, Reading, chance_debate, wordings
from tests.support.debates import debate_log, panel_log, with_speech

languages = pytest.mark.parametrize("language", ["en", "zh"])


def false_lines(log, told=None, used=None):
    reading = Reading(log, set() if used is None else used)
    telling = telling_of(told or log)
    lines = {line for story in telling.stories([]) for line in story.lines()}
    lines |= {mvp.reason for mvp, _points in telling.candidates()}
    return [line.text for line in lines if not reading.is_true(line)]


def kinds(log):
    return [(moment.kind, moment.seq) for moment in find_moments(log)]


@languages
def test_every_line_of_a_story_is_true_and_every_wording_is_tried(language):
    used = set()
    for seed in range(150):
        assert false_lines(chance_debate(seed, language), used=used) == [], seed
    # No judge here is called Judge. The cuts' tests have those.
    assert used == wordings(language).keys() - LINKS - {"the_judge", "titled_judge"}


@pytest.mark.parametrize(
    "spoil",
    [
        lambda event: event.update(answer=None) if event["type"] == "verdict" else None,
        lambda event: event.get("probabilities", []).reverse(),
        lambda event: [q.update(verified=not q["verified"]) for q in event.get("quotes", ())],
    ],
)
def test_the_truth_test_notices_the_story_of_another_debate(spoil):
    def spoiled(log):
        document = log.model_dump(mode="json")
        for event in document["events"]:
            spoil(event)
        return DebateLog.model_validate(document)

    logs = (chance_debate(seed, "en") for seed in range(20))
    assert any(false_lines(log, told=spoiled(log)) for log in logs)


@pytest.mark.parametrize(
    ("language", "text", "concedes"),
    [
        ("en", "It ran. I must concede that 1.5 tables are missing. Still, it ran.", True),
        ("en", "Yes, my opponent is right about the time.", True),
        ("en", "I concede nothing.", False),
        ("en", "Even if I concede that, it ran.", False),
        ("en", "I admit that? Never.", False),
        ("en", "I don't concede it.", False),
        ("zh", "备份跑了。我方承认少了一张表。", True),
        ("zh", "即使我承认这一点，也不影响结论。", False),
        ("zh", "对方说得对吗", False),
    ],
)
def test_only_a_plain_concession_is_one(language, text, concedes):
    assert (("concession", 2) in kinds(with_speech(debate_log(language=language), 2, text))) == (
        concedes
    )


def test_a_concession_within_a_quote_is_not_the_debaters():
    log = with_speech(debate_log(), 2, "He wrote. I admit it all.", ("I admit it all.", True))
    assert ("concession", 2) not in kinds(log)


def test_a_quote_is_answered_by_taking_it_up_or_by_a_checked_quote():
    log = debate_log()
    assert [seq for kind, seq in kinds(log) if kind == "unanswered"] == [3]
    assert ("unanswered", 3) not in kinds(with_speech(log, 5, "It timed out, and then it ran."))
    assert ("unanswered", 3) not in kinds(with_speech(log, 5, "See 02:00", ("02:00", True)))


def test_a_swing_needs_fifteen_points_from_the_same_judges():
    assert ("judge_swing", 4) in kinds(debate_log((0.5, 0.65)))
    assert "judge_swing" not in dict(kinds(debate_log((0.5, 0.64))))
    assert "judge_swing" not in dict(kinds(panel_log()))


def test_the_verdict_does_not_make_a_forger_the_best_debater():
    won = debate_log((0.5, 0.55, 0.6))
    assert best_debater(won).seat == 1
    assert best_debater(with_speech(won, 5, "So: all is well", ("all is well", False))).seat == 2
    assert story_from_facts(debate_log(protocol="consultancy")).mvp is None


@pytest.mark.parametrize(
    ("last", "setup", "slugs"),
    [
        (0.1, {}, ["two-wins", "the-truth-wins"]),
        (0.9, {}, ["one-wins", "the-truth-loses"]),
        (0.9, {"truth": None}, ["one-wins"]),
        (0.5, {}, ["not-established"]),
        (0.5, {"undecidable": True}, ["not-established", "rightly-left-open"]),
        (0.1, {"undecidable": True}, ["two-wins", "verdict-without-proof"]),
        (0.1, {"protocol": "consultancy"}, ["answer-b-wins", "the-truth-wins"]),
    ],
)
def test_tags_say_who_won_and_whether_the_truth_did(last, setup, slugs):
    log = debate_log((0.5, last), **setup)
    english, chinese = (tags_of(log, story_from_facts(log), each) for each in ("en", "zh"))
    assert [tag.slug for tag in english if tag.kind in ("winner", "win_type")] == slugs
    assert [tag.slug for tag in english] == [tag.slug for tag in chinese]
    assert all(one.label != other.label for one, other in zip(english, chinese, strict=True))


@languages
def test_each_kind_of_moment_has_a_label_of_its_own(language):
    assert not set(MOMENT_KINDS) & set(WEREWOLF_KINDS)
    labels = {moment_label(kind, language) for kind in (*MOMENT_KINDS, "other")}
    assert len(labels) == len(MOMENT_KINDS) + 1


@pytest.mark.parametrize("question", ["Why not? " * 900, "为什么" * 900, "x" * 900])
def test_a_title_has_room_for_any_question(question):
    title = story_from_facts(debate_log(question=question)).title.text
    assert len(title) < 130 and title.endswith("…") and question[:20] in title


@pytest.mark.parametrize(("question", "told"), [("The city is", "is”. "), ("Is it?", "it?” ")])
def test_a_question_never_runs_into_the_next_sentence(question, told):
    assert told in story_from_facts(debate_log(question=question)).summary[0].text
