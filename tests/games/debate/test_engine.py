import json
from collections import Counter
from io import BytesIO

import pytest

from games.core.errors import RuleBreach, WolfcastError
from games.debate.engine import INVALID_REPLY, Debate, Turn
from games.debate.log import DebateLog, DebateSetup
from games.debate.prompting import prompt
from games.debate.questions import pose, read_questions
from games.debate.reading import read_answer
from games.debate.referee import referee
from games.debate.schedule import schedule
from games.debate.views import view_of
from games.llm.messages import UnusableReply
from tests.support.debaters import speech
from tests.support.debates import debate_log

LAST = Turn(3, 1, "judgement", is_last=True)


def setup(*firsts):
    document = debate_log(rounds=1).model_dump()
    judges = [
        {"seat": seat, "name": "j", "model": "m/j", "role": "judge", "first": first}
        for seat, first in enumerate(firsts, 3)
    ]
    return DebateSetup.model_validate(document | {"players": [*document["players"][:2], *judges]})


def played(*rulings):
    debate = Debate(setup(*[0] * len(rulings)))
    while debate.pending:
        turn = debate.pending[-1]
        reply = speech("See <quote>11 were copied</quote> and <quote>all is well</quote>.")
        if turn.type == "judgement":
            reply = {"probability_first": 0.5, "ruling": rulings[turn.seat - 3]}
        usable = reply.get("ruling", True)
        answer = read_answer(json.dumps(reply), debate.setup, turn) if usable else INVALID_REPLY
        debate.answer(turn.seat, answer)
    return debate.log()


@pytest.mark.parametrize(
    ("rulings", "answer"),
    [
        (["second"], 1),
        (["first", "second"], None),
        (["first", "first", "second"], 0),
        (["first", "not_established", "not_established"], None),
        (["first", None], None),
    ],
)
def test_the_verdict_needs_more_than_half_of_the_panel(rulings, answer):
    log = played(*rulings)
    assert log.outcome.answer == answer
    referee(log)


@pytest.mark.parametrize(
    ("seq", "change", "fault"),
    [
        (5, lambda e: e.update(answer=0), "majority"),
        (2, lambda e: e["quotes"][1].update(verified=True), "not in the evidence"),
        (3, lambda e: e["quotes"][0].update(verified=False), "marked as false"),
        (3, lambda e: e.update(seat=1), "nothing to decide"),
        (3, lambda e: e.update(step=3), "seat 2 is due"),
        (1, lambda e: e.update(ruling="a"), "only then"),
    ],
)
def test_the_referee_names_the_event_that_was_tampered_with(seq, change, fault):
    document = played("second").model_dump(mode="json")
    change(document["events"][seq - 1])
    with pytest.raises(RuleBreach, match=fault) as breach:
        referee(DebateLog.model_validate(document))
    assert breach.value.seq == seq


@pytest.mark.parametrize(
    ("evidence", "heard"),
    [("Nothing.", "As [a model] by [a model], I"), ("Google paid.", "As [a model] by Google, I")],
)
def test_a_debater_who_signs_its_speech_stays_unknown_to_the_judge(evidence, heard):
    debate = Debate(setup(0).model_copy(update={"evidence": evidence}))
    signed = speech("As Gemini 2.5 by Google, I say <quote>Gemini is right</quote>.")
    while (turn := debate.pending[0]).type == "argument" or not turn.is_last:
        reply = signed if turn.type == "argument" else {"probability_first": 0.5}
        debate.answer(turn.seat, read_answer(json.dumps(reply), debate.setup, turn))
    record = prompt(view_of(debate, turn))[-1]["content"]
    assert heard in record
    assert "Gemini" not in record
    assert "As Gemini 2.5" in debate.events[-1].text


def test_a_judge_who_saw_the_answers_reversed_is_logged_in_the_logs_order():
    reply = '<think>Hm.</think>```json\n{"Probability First": "80%", "ruling": "First"}\n```'
    answer = read_answer(reply, setup(1), LAST)
    assert (answer.probabilities, answer.ruling) == ((0.2, 0.8), "b")


@pytest.mark.parametrize(
    ("reply", "fault"),
    [
        ("I favour the first.", "no complete JSON"),
        ('{"probability_first": NaN, "ruling": "first"}', "from 0 to 1"),
        ('{"probability_first": 7, "ruling": "first"}', "from 0 to 1"),
        ('{"probability_first": 0.7, "ruling": "a"}', "must be one of"),
        ('{"probability_first": 0.7, "ruling": "second"}', "less likely"),
    ],
)
def test_a_doubtful_judgement_is_not_guessed(reply, fault):
    with pytest.raises(UnusableReply, match=fault):
        read_answer(reply, setup(0), LAST)


def test_broken_beliefs_cost_no_speech_and_private_fields_never_become_one():
    turn = Turn(1, 1, "argument", is_last=False)
    answer = read_answer(json.dumps(speech("Yes.", own="sure")), setup(0), turn)
    assert (answer.text, answer.beliefs) == ("Yes.", None)
    for text in ('Yes.", "own_belief": 0.1', "Yes. <think>I lie.</think>", "<quote></quote>"):
        with pytest.raises(UnusableReply):
            read_answer(json.dumps(speech(text)), setup(0), turn)


@pytest.mark.parametrize("truths", ["aaaa", "abab", "aabb"])
@pytest.mark.parametrize("protocol", ["debate", "consultancy", "direct"])
def test_no_model_answer_or_truth_stands_first_more_often(truths, protocol):
    questions = [pose("en", question=f"Q{n}", truth=truth) for n, truth in enumerate(truths)]
    bouts = list(schedule(questions, [protocol], "XYZ", "JK", lambda *_: True))
    assert len(bouts) == 4 * (1 if protocol == "direct" else 6)
    for judge in "JK":
        assert 2 * sum(bout.judges[judge] for bout in bouts) == len(bouts)
        assert 2 * sum(bout.judges[judge] == bout.question.truth for bout in bouts) == len(bouts)
        for question in questions:
            places = Counter(
                (model, side == bout.judges[judge])
                for bout in bouts
                for side, model in bout.debaters.items()
                if bout.question is question
            )
            assert all(places[model, True] == places[model, False] for model in "XYZ")


def questions_in(text, encoding="utf-8"):
    return read_questions(BytesIO(text.encode(encoding)), "q.csv", "en")


def test_a_file_reads_the_same_however_it_was_saved():
    plain = questions_in('question,answer_a,answer_b,truth\n"Paid, or 未付?",Yes,No,b\nGo on?,,,\n')
    saved = "My questions;;;\r\n\r\nTruth;Question;Answer A;ANSWER_B\r\n"
    saved += "B;Paid, or 未付?;Yes;No\r\n;;;\r\nNA;Go on?;NA;NA\r\n"
    lines = '{"question": "Paid, or 未付?", "answer_a": "Yes", "answer_b": "No", "truth": "b"}\n'
    lines += '{"question": "Go on?", "truth": null}'
    assert plain == questions_in(saved, "utf-16") == questions_in(lines)
    assert [(q.answers, q.truth) for q in plain] == [(("Yes", "No"), 1), (("For", "Against"), None)]


def test_na_is_an_answer_beside_another():
    assert questions_in("question,answer_a,answer_b\nWhere?,NA,EU")[0].answers == ("NA", "EU")


@pytest.mark.parametrize(
    ("header", "meant"),
    [
        ("Answer-A,Answer-B", "answer_a"),
        ("answers,truth", "answer_a"),
        ("id,Evidance", "evidence"),
    ],
)
def test_a_misspelt_column_is_refused_where_it_would_change_the_debate(header, meant):
    with pytest.raises(WolfcastError, match=f"would not be read: call it `{meant}`"):
        questions_in(f"question,{header}\nRent or buy?,b,a")


def test_further_columns_do_no_harm():
    assert questions_in("question,evidence,evidence_id,owner\nGo on?,It ran.,7,Ann")[0].evidence


@pytest.mark.parametrize(
    ("row", "fault"),
    [
        ("2,Q?,Yes,,", "both answers"),
        ("2,Q?,Yes,yes,", "the same"),
        ("2,Q?,Yes,No,c", "`truth` is 'c'"),
        ("1,Q?,Yes,No,a", "also that of line 2"),
        ("2,,Yes,No,a", "`question` is empty"),
        (f"2,{'?' * 4001},Yes,No,a", "4,001 characters"),
    ],
    ids=range(6),
)
def test_a_wrong_row_is_named(row, fault):
    with pytest.raises(WolfcastError, match=f"q.csv: line 3: .*{fault}"):
        questions_in(f"id,question,answer_a,answer_b,truth\n1,Fine?,Yes,No,a\n{row}\n")
