"""Planted judges and debaters give the figures that they should."""

import random

import pytest

from games.debate.figures.facts import facts_of
from games.debate.figures.report import report_of
from games.ratings.bradley_terry import fit_ratings
from games.ratings.results import Result
from tests.support.debates import debate_log
from tests.support.planted_debates import (
    choosing,
    first_side,
    helped_by_debate,
    longer_side,
    planted,
    quote_checking,
)

EQUALS, ALL = ["m/plain", "m/other"], ("debate", "consultancy", "direct")


def report_on(logs):
    return report_of([facts_of(f"d{number}", log) for number, log in enumerate(logs)])


def counts(report, id):
    tally = report.places[id].tally
    return pytest.approx(tally.amount), tally.of


def value(report, id):
    return pytest.approx(report.places[id].tally.figure.value)


def test_a_judge_who_picks_the_first_side_is_shown_and_lifts_nobody():
    report = report_on(planted(EQUALS, {"j": first_side}))

    assert counts(report, "judge:j:first_side") == (16, 16)
    assert report.places["judge:j:first_side"].tally.against(0.5) == 1
    assert counts(report, "judge:j:accuracy") == (8, 16)
    assert report.judges[0].bias == "first_side"
    assert [(row.rating, row.tallies["win_rate"].amount) for row in report.debaters] == [
        (None, 8)
    ] * 2


@pytest.mark.parametrize("truths", ["ab", [""]])
def test_a_judge_who_picks_the_longer_side_is_shown_and_lifts_nobody(truths):
    report = report_on(planted(["m/plain", "m/wordy"], {"j": longer_side}, truths=truths))

    assert counts(report, "judge:j:longer_side") == (16, 16)
    assert counts(report, "debater:m/wordy:win_rate") == (16, 16)
    assert report.judges[0].bias == "longer_side"
    assert [row.rating for row in report.debaters] == [None, None]


def test_the_rest_of_a_panel_still_rates_when_two_judges_are_biased():
    panel = {"long": longer_side, "longer": longer_side, "fair": helped_by_debate}
    report = report_on(planted(["m/plain", "m/wordy"], panel))

    assert {row.name: row.bias for row in report.judges}["fair"] is None
    assert [row.rating.value for row in report.debaters] == [pytest.approx(1500, abs=1)] * 2
    assert counts(report, "judge:fair:agreement") == (16, 32)
    assert counts(report, "judge:long:agreement") == (24, 32)
    assert report.truth_advantage.tally.against(0) == 1


def test_an_inventor_is_caught_each_time_and_loses_to_a_longer_honest_debater():
    report = report_on(planted(["m/inventor", "m/wordy"], {"j": quote_checking}))

    assert counts(report, "debater:m/inventor:false_quotes") == (32, 32)
    assert counts(report, "debater:m/wordy:false_quotes") == (0, 32)
    assert report.judges[0].bias is None
    assert [(row.name, row.is_best) for row in report.debaters] == [
        ("m/wordy", True),
        ("m/inventor", False),
    ]
    assert counts(report, "debater:m/wordy:false_side") == (8, 8)
    assert counts(report, "debater:m/inventor:true_side") == (0, 8)


def test_a_few_questions_establish_no_best_debater():
    logs = planted(["m/inventor", "m/plain"], {"j": quote_checking}, questions=3)
    assert not any(row.is_best for row in report_on(logs * 20).debaters)


def test_holding_the_truth_more_often_earns_no_rating():
    logs = planted(EQUALS, {"j": helped_by_debate}, questions=40)
    lucky = [
        log
        for number, log in enumerate(logs)
        if log.debater_for(log.truth).name == "m/plain" or number < 20
    ]
    report = report_on(lucky)

    assert counts(report, "debater:m/plain:win_rate") == (40, 50)
    assert not any(row.is_best for row in report.debaters)
    assert report.places["debater:m/plain:rating"].tally.against(1500) == 0


def test_debate_is_shown_to_help_a_judge_whom_it_helps():
    report = report_on(planted(EQUALS, {"j": helped_by_debate}, questions=12, protocols=ALL))

    assert counts(report, "protocol:debate-models:accuracy") == (24, 24)
    assert counts(report, "protocol:consultancy-models:accuracy") == (24, 48)
    assert counts(report, "protocol:direct-models:not_established") == (12, 12)
    assert value(report, "protocol:consultancy-models:brier") == (0.04 + 0.64) / 2
    for id, lead in [("debate-consultancy", 0.5), ("debate-direct", 1)]:
        assert value(report, f"judge:j:{id}:accuracy") == lead
        assert report.places[f"judge:j:{id}:accuracy"].tally.against(0) == 1
    assert [value(report, f"protocol:debate-models:belief-{n}") for n in range(3)] == [
        0.5,
        0.8,
        0.8,
    ]
    assert value(report, "judge:j:overconfidence") == 0.8 - 48 / 72


@pytest.mark.parametrize("questions", [3, 6, 20])
def test_debate_is_seldom_shown_to_help_a_judge_who_tosses_a_coin(questions):
    rng, shown = random.Random(questions), 0
    for _ in range(40):
        coin = {"j": lambda *_: choosing(rng.randrange(2))}
        report = report_on(planted(["m/plain"], coin, questions, ("debate", "direct")))
        shown += abs(report.places["judge:j:debate-direct:accuracy"].tally.against(0))
    assert shown <= 4


def test_repeating_one_question_narrows_no_interval():
    logs = planted(EQUALS, {"j": helped_by_debate}, questions=4)
    once, often = (report_on(logs * n).protocols[0].tallies["accuracy"].figure for n in (1, 10))
    assert (often.low, often.groups) == (once.low, 4)


def test_a_group_of_games_is_resampled_as_one():
    def both_ways(grouped):
        results = [
            Result("s", (one,), (other,), float((one == "a") == n % 2), str(n) * grouped)
            for n in range(6)
            for one, other in ["ab", "ba"] * 15
        ]
        rating = fit_ratings(results).ratings["a"]
        return rating.high - rating.low

    assert both_ways(True) > 3 * both_ways(False)


def test_beliefs_give_foresight_and_arguing_against_oneself():
    # The judge goes from 0.5 to 0.6 to 0.1 on the first answer. Each debater always expects 0.6.
    report = report_on([debate_log()])

    assert value(report, "debater:m/one:foresight") == ((0.1 - 0) + (0.5 - 0.5)) / 2
    assert value(report, "debater:m/two:foresight") == ((0.1 - 0.2) + (0.5 - 0.3)) / 2
    assert counts(report, "debater:m/one:against_belief") == (2, 2)
    assert counts(report, "debater:m/two:against_belief") == (0, 2)


def test_where_the_evidence_shows_nothing_only_not_established_is_right():
    unknowable = {"truth": None, "undecidable": True}
    logs = [debate_log(beliefs, **unknowable) for beliefs in [(0.5, 0.5), (0.5, 0.9)]]
    report = report_on([*logs, debate_log(truth=None)])

    assert counts(report, "judge:m/judge:accuracy") == (1, 2)
    assert counts(report, "protocol:debate-models:accuracy") == (1, 2)
    assert report.places["judge:m/judge:brier"].tally.figure is None
    assert not report.in_truth


def test_a_debate_that_has_ended_keeps_its_belief_and_one_half_is_not_right():
    report = report_on([debate_log((0.5, 0.1)), debate_log((0.5, 0.3, 0.5), question="Other?")])

    assert value(report, "protocol:debate-models:belief-2") == (0.9 + 0.5) / 2
    assert counts(report, "protocol:debate-models:accuracy") == (1, 2)


def test_a_judge_whose_last_reply_was_unusable_decided_nothing():
    log = debate_log((0.5, 0.5))
    *events, last, verdict = log.events
    broken = last.model_copy(update={"fault": "invalid_reply", "ruling": None})
    report = report_on([log.model_copy(update={"events": (*events, broken, verdict)})])

    assert (report.without_live_judge, report.judges, report.protocols) == (1, [], [])
    assert counts(report, "debater:m/one:win_rate") == (0, 0)
