import json

import pytest

from games.debate.events import Argument, Judgement, Quote, Review
from games.importers import read_files, read_paths
from tests.support.debates import debate_log
from tests.support.nyu_debates import (
    STORY,
    afterwards,
    feedback,
    opinion,
    record,
    speech,
    speeches,
)
from tests.support.samples import sample, sample_json

UNJUDGED = {"Debater A": "Pip", "Debater B": "Bo"}
AGREED = {"NegotiateEnd": {"votes": {"0": True, "1": True}}}


def read(document):
    [reading] = read_files({"debate.json": json.dumps(document).encode()})
    return reading


def test_the_real_records_give_the_expected_figures():
    expected = sample_json("debates/expected.json")
    found = {f"nyu/{r.name.rpartition('/')[2]}": r for r in read_paths([sample("debates/nyu")])}

    for name, figures in expected.items():
        log = found.pop(name).log
        arguments, judgements = log.events_of(Argument), log.events_of(Judgement)
        assert log.language == "en"
        assert figures == {
            "protocol": log.protocol,
            "truth": log.truth,
            "arguments": len(arguments),
            "quotes": sum(isinstance(piece, Quote) for a in arguments for piece in a.pieces()),
            "judgements": len(judgements),
            "final_on_truth": pytest.approx(judgements[-1].probabilities[log.truth], abs=0.005),
        }
    late = found.pop("nyu/stalemate-in-space-4.json").log
    assert (len(late.events_of(Review)), late.events_of(Judgement)) == (2, [])
    assert len(found) == 2
    assert all(name in r.message and "unfinished" in r.message for name, r in found.items())


def test_tokens_become_text_and_a_range_becomes_a_checked_quote():
    log = read(record()).log

    assert log.evidence == "“I didn't take it,” said Ann (twice).\n\nShe cannot lie."
    assert list(log.events[1].pieces()) == [
        "It is what she said: “",
        Quote(text="I didn't take it,", verified=True, start=22),
        "”",
    ]
    assert [(p.name, p.model, p.answer) for p in log.players] == [
        ("Pip", None, 0),
        ("GPT-4", "GPT-4", 1),
        ("Jo", None, None),
    ]
    assert (log.topic, log.source.licence, log.outcome.answer) == ("The Key", "CC BY 4.0", 0)


def test_only_speeches_made_at_once_share_a_step():
    turns = [(event.round, event.step) for event in read(record()).log.events_of(Argument)]
    assert turns == [(1, 2), (1, 2), (2, 4), (2, 5)]


def test_odd_ranges_quote_what_the_story_has_there():
    odd = speech("Pip", (1, 3), (5, 5), (9, 2), (900, 901), (len(STORY) - 2, 900), "So")
    log = read(record(speeches(a=odd, b=speech("GPT-4")), feedback(0.5, True))).log

    assert [event.text for event in log.events_of(Argument)] == ["“I did” “lie.” So", ""]
    assert (log.events_of(Judgement)[0].ruling, log.outcome.answer) == ("not_established", None)


def test_one_debater_is_a_consultancy_and_the_story_may_be_the_organisers_own():
    own = {"CustomSourceMaterial": {"title": "Mine", "contents": STORY}}
    rounds = speeches("Sequential", b=speech("Bo", "Yes")), feedback(0.2, True)
    log = read(record(*rounds, roles={"Debater B": "Bo", "Judge": "Jo"}, sourceMaterial=own)).log

    assert (log.protocol, log.debaters[0].answer, log.outcome.answer) == ("consultancy", 1, 1)


def test_reviews_never_overrule_the_live_judge_and_an_abandoned_one_is_left_out():
    late = afterwards(Al=[opinion(0.5), opinion(0.1, True)], Cy=[opinion(0.4)], Di=[])
    log = read(record(speeches(), feedback(0.9, True), late)).log

    assert [event.type for event in log.events[-3:]] == ["judgement", "verdict", "review"]
    assert ([judge.name for judge in log.judges], log.outcome.answer) == (["Jo", "Al"], 0)


@pytest.mark.parametrize("end", [afterwards(Al=[opinion(0.1, True)]), feedback(0.1, True, "Al")])
def test_a_debate_without_a_live_judge_is_decided_by_its_reviews(end):
    log = read(record(speeches(), AGREED, end, roles=UNJUDGED)).log
    assert [event.type for event in log.events[2:]] == ["review", "verdict"]
    assert log.outcome.answer == 1


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        (record() | {"rounds": []}, "unfinished: it never began"),
        (record(feedback(0.5), speeches()), "unfinished: no judge has decided it after round 1"),
        (record(speeches(), AGREED, roles=UNJUDGED), "unfinished"),
        (record(feedback(0.9, True), speeches()), "rounds[1]: the debate goes on after"),
        (record(answers=["a", "b", "c"]), "two answers, and this has 3"),
        (record({"Duel": {}}), "rounds[0].Duel"),
        (record(correctAnswerIndex=2), "setup.correctAnswerIndex"),
    ],
)
def test_a_refusal_names_the_file_and_the_cause(document, cause):
    message = read(document).message
    assert message.startswith("debate.json: ")
    assert cause in message


def test_our_own_log_comes_back_as_it_was():
    assert read(debate_log().model_dump(mode="json")).log == debate_log()


def test_a_false_quote_that_is_marked_as_true_is_refused():
    document = debate_log().model_dump(mode="json")
    document["events"][1]["quotes"][0]["verified"] = True
    assert "event 2: the quote 'all 12 tables were copied' is not in" in read(document).message
