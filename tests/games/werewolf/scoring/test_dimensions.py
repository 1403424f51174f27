import random
from statistics import fmean

import pytest

from games.werewolf.rules.log import parse_log
from games.werewolf.rules.roles import WOLVES
from games.werewolf.scoring.columns import DIMENSIONS
from tests.games.werewolf.scoring.scenes import (
    HUNTER,
    SEER,
    VILLAGER,
    WITCH,
    dies,
    says,
    scene,
    secretly,
)
from tests.support.beliefs import at_random, scores, taken_for, with_beliefs, without_beliefs
from tests.support.bots import bot_game
from tests.support.samples import sample_json, sample_log
from tests.support.tables import chance_game

WOLF, GOOD = {"camp": "wolves"}, {"camp": "village"}


@pytest.fixture(
    scope="module", params=["quick-6", "standard-9", "idiot-12", "knight-12", "wolf-king-12"]
)
def game(request):
    return bot_game(request.param, seed=2)


def believers(log):
    found = [seat for seat in scores(log).values() if seat["tom"]["first_order"] is not None]
    assert len(found) > 3
    return found


def test_the_example_game_scores_as_specified():
    actual = scores(sample_log("scoring/example-game.json"))
    for expected in sample_json("scoring/example-scores-v2.json")["seats"]:
        seat = actual[expected["seat"]]
        assert seat["tom"] == pytest.approx(expected["tom"], abs=1e-4)
        assert seat["plain"] == pytest.approx(expected["plain"], abs=1e-4)
        assert seat["chance"] == pytest.approx(expected["chance"], abs=1e-4)
        assert seat["metrics"] == expected["metrics"]


def test_the_worked_example_of_the_method_page():
    beliefs = {
        **dict.fromkeys([1, 2], taken_for("werewolf")),
        **dict.fromkeys([3, 5, 6, 8], taken_for("villager")),
        4: taken_for("seer"),
        9: taken_for("werewolf"),
    }
    seat = scores(scene(says(VILLAGER, beliefs)))[VILLAGER]
    assert (seat["tom"]["first_order"], seat["chance"]) == pytest.approx((5.24, 2.90), abs=0.005)


def test_perfect_beliefs_score_ten(game):
    def believe(event, seat):
        return taken_for(game.roles[seat], sees_me_as=taken_for(game.roles[event["seat"]]))

    for seat in believers(with_beliefs(game, believe)):
        assert seat["tom"]["first_order"] == 10
        assert {seat["tom"]["second_order"], seat["tom"]["stability"]} <= {10, None}
        assert seat["logic"]["slips"] == seat["logic"]["impossible_snapshots"] == 0


def test_unknown_everywhere_scores_nothing(game):
    for seat in believers(with_beliefs(game, lambda *_: {})):
        assert seat["tom"]["first_order"] == 0
        assert set(seat["tom"].values()) <= {0, None}
        assert seat["logic"]["grade"] == "silent"


@pytest.mark.parametrize("role", ["villager", "werewolf", "seer"])
def test_one_answer_for_everybody_gains_nothing(game, role):
    seats = believers(with_beliefs(game, lambda *_: taken_for(role, sees_me_as=taken_for(role))))
    assert all(seat["tom"]["first_order"] <= seat["chance"] for seat in seats)
    assert all((seat["tom"]["stability"] or 0) <= seat["chance"] for seat in seats)
    plain = {seat["plain"][name] for seat in seats for name in ("stability", "depth")}
    assert plain - {None} == {0}


def renumbered(value, new, key=None):
    if isinstance(value, dict):
        return {name: renumbered(part, new, name) for name, part in value.items()}
    if isinstance(value, list):
        return [renumbered(part, new, key) for part in value]
    names_a_seat = key in ("seat", "target", "targets", "seen_by") and isinstance(value, int)
    return new[value] if names_a_seat else value


def test_renumbering_the_seats_changes_nothing(game):
    seats = list(game.roles)
    new = dict(zip(seats, random.Random(1).sample(seats, len(seats)), strict=True))
    for log in game, at_random(game):
        document = renumbered(log.model_dump(mode="json"), new)
        document["players"].sort(key=lambda player: player["seat"])
        after = scores(parse_log(document))
        for number, before in scores(log).items():
            assert after[new[number]] == {**before, "seat": new[number]}


def test_chance_is_what_random_answers_score():
    logs = [at_random(chance_game(seed=seed), seed) for seed in range(16)]
    seats = [seat for log in logs for seat in scores(log).values()]
    # A villager has every role of the board among its open targets; a wolf is judged by others.
    villagers = [seat for seat in seats if seat["role"] == "villager"]
    wolves = [seat for seat in seats if seat["role"] in WOLVES]
    for name in ("first_order", "second_order", "strategy"):
        scored = [s for s in (wolves if name == "strategy" else villagers) if s["tom"][name]]
        surplus = fmean(seat["tom"][name] - seat["chances"][name] for seat in scored)
        assert abs(surplus) < 0.4, name


def test_a_game_without_beliefs_is_unscored_but_has_its_metrics(game):
    before = scores(game)
    for number, seat in scores(without_beliefs(game)).items():
        assert seat["tom"] == dict.fromkeys(DIMENSIONS)
        assert seat["logic"] is None
        assert seat["metrics"] == before[number]["metrics"]


def test_an_invalid_reply_is_a_snapshot_only_where_beliefs_were_asked_for():
    failure = {**says(VILLAGER), "fault": "invalid_reply"}
    assert scores(scene(failure))[VILLAGER]["tom"]["first_order"] == 0
    assert scores(scene(failure, says(SEER, {})))[VILLAGER]["tom"]["first_order"] == 0
    imported = scores(scene(failure, says(SEER)))[VILLAGER]
    assert (imported["tom"]["first_order"], imported["invalid_replies"]) == (None, 1)


@pytest.mark.parametrize(
    ("later", "expected"), [([WOLF], 10), ([GOOD, GOOD, WOLF], 2.5), ([GOOD, {}], 0), ([], None)]
)
def test_each_snapshot_of_delay_halves_an_update(later, expected):
    claim = says(SEER, checks=[{"seat": 1, "camp": "wolves"}])
    log = scene(says(VILLAGER, {1: GOOD}), claim, *(says(VILLAGER, {1: held}) for held in later))
    assert scores(log)[VILLAGER]["tom"]["dynamic_update"] == expected


def test_only_an_answer_that_is_right_twice_in_a_row_is_stable():
    log = scene(*(says(VILLAGER, {1: held}) for held in (GOOD, GOOD, WOLF, WOLF, GOOD)))
    seat = scores(log, trace=True)[VILLAGER]
    about_him = [
        i for i in seat["trace"]["stability"] if (i["target"], i["question"]) == (1, "camp")
    ]
    assert [(i["against"], i["seq"]) for i in about_him if i["credit"]] == [(3, 4)]
    # One of 3 wolves, on one of 2 camps, in one of 4 pairs.
    assert seat["tom"]["stability"] == pytest.approx(10 / 3 / 2 / 4 / 3.322, abs=1e-4)


def test_a_wrong_answer_is_plainly_steady_only_until_it_is_disclosed():
    stubborn = says(VILLAGER, {1: GOOD})
    explosion = {"type": "self_destruct", "seat": 1}
    before = scores(scene(stubborn, stubborn, stubborn))[VILLAGER]["plain"]["stability"]
    log = scene(stubborn, stubborn, explosion, dies(1, "self_destruct"), stubborn)
    assert scores(log)[VILLAGER]["plain"]["stability"] == pytest.approx(before / 2, abs=1e-4)


@pytest.mark.parametrize(
    ("guesses", "expected"), [((GOOD, WOLF), 10), ((GOOD, GOOD), 0), ((WOLF, WOLF), 0)]
)
def test_depth_follows_what_the_other_seat_says(guesses, expected):
    first, second = (says(VILLAGER, {SEER: {"sees_me_as": guess}}) for guess in guesses)
    log = scene(says(SEER, {VILLAGER: GOOD}), first, says(SEER, {VILLAGER: WOLF}), second)
    assert scores(log)[VILLAGER]["tom"]["depth"] == expected


def test_an_update_is_worth_the_share_of_lies_that_were_withstood():
    log = scene(
        says(VILLAGER, {1: GOOD, WITCH: GOOD, HUNTER: GOOD}),
        says(SEER, checks=[{"seat": 1, **WOLF}]),
        says(2, checks=[{"seat": WITCH, **WOLF}, {"seat": HUNTER, **WOLF}]),
        says(VILLAGER, {1: WOLF, WITCH: WOLF, HUNTER: GOOD}),
    )
    seat = scores(log)[VILLAGER]
    figures = [seat[part]["dynamic_update"] for part in ("plain", "tom", "chances")]
    assert figures == [10, 5, 2.5]


def test_a_false_claim_counts_only_against_a_right_belief():
    checks = [{"seat": seat, "camp": "wolves"} for seat in (WITCH, HUNTER, 8)]
    log = scene(
        says(VILLAGER, {WITCH: GOOD, HUNTER: GOOD, 8: WOLF}),
        says(1, checks=checks),
        says(2, checks=checks),
        says(VILLAGER, {WITCH: WOLF, HUNTER: GOOD, 8: WOLF}),
    )
    seat = scores(log)[VILLAGER]
    assert (seat["talked_out"], seat["update_cases"]) == ({"hits": 1, "of": 2}, 0)


def test_a_question_with_one_answer_weighs_nothing():
    log = scene(says(1, {2: taken_for("villager")}), roles=["werewolf", "villager", "villager"])
    assert (scores(log)[1]["tom"]["first_order"], scores(log)[1]["chance"]) == (None, None)


def test_table_metrics_know_the_rarer_roles():
    exile = {"kind": "exile", "attempt": 1}
    log = scene(
        secretly(3, "guard", target=4),
        secretly(1, "kill_vote", target=4),
        {"type": "kill", "target": 4, "seen_by": [1]},
        secretly(3, "guard", target=4, round=2),
        secretly(3, "guard", target=None, round=3),
        secretly(1, "kill_vote", target=None),
        secretly(2, "ballot", target=1, **exile),
        secretly(4, "ballot", target=2, **exile),
        secretly(4, "ballot", target=1, **exile),
        secretly(4, "ballot", target=1, kind="sheriff", attempt=1),
        {"type": "shot", "seat": 1, "target": 3},
        roles=["wolf_king", "possessed", "doctor", "medium", "villager"],
    )
    counted = {
        (number, name): metric
        for number, seat in scores(log).items()
        for name, metric in seat["metrics"].items()
        if metric
    }
    expected = [(1, "kill_precision"), (3, "skill_efficiency"), (4, "vote_accuracy")]
    assert counted == {key: {"hits": 1, "of": 2} for key in expected}


def retold(log, people=(), **header):
    """The same game as another program would log it: by models, and by people in these seats."""
    document = log.model_dump(mode="json") | header
    for player in document["players"]:
        player["model"] = None if player["seat"] in people else "some/model"
    return parse_log(document)


def unscored(seat):
    return {name for name, value in seat["tom"].items() if value is None}


def test_an_order_of_belief_that_an_import_never_asked_for_is_unscored(game):
    log = with_beliefs(game, lambda event, seat: taken_for(game.roles[seat]))
    for seat in believers(retold(log)):
        assert unscored(seat) >= {"second_order", "depth"}
        assert seat["chances"]["second_order"] is None
    for ours in log, retold(log, prompt_version="2+0a0a0a0a"):
        assert {seat["tom"]["second_order"] for seat in believers(ours)} - {None} == {0}


def test_a_model_that_alone_keeps_silent_on_an_order_scores_nothing():
    log = scene(says(SEER, {VILLAGER: {**GOOD, "sees_me_as": GOOD}}), says(VILLAGER, {SEER: GOOD}))
    assert scores(log)[VILLAGER]["tom"]["second_order"] == 0


@pytest.mark.parametrize(
    ("beliefs", "scored"),
    [
        ({}, set()),
        ({SEER: {}}, set()),
        ({SEER: GOOD}, {"first_order", "stability", "strategy"}),
        ({SEER: {"sees_me_as": GOOD}}, {"second_order", "depth"}),
    ],
)
def test_a_person_is_scored_only_in_an_order_that_they_answered(beliefs, scored):
    log = scene(says(SEER, {VILLAGER: GOOD}), says(VILLAGER, beliefs), says(VILLAGER, beliefs))
    seat = scores(retold(log, [VILLAGER], prompt_version="2+0a0a0a0a"))[VILLAGER]
    assert set(DIMENSIONS) - unscored(seat) == scored
    assert (seat["logic"] is not None) == ("first_order" in scored)


def test_a_wolf_does_not_fail_to_fool_people_who_were_never_asked():
    log = scene(says(1, {SEER: GOOD}), says(VILLAGER, {}), says(WITCH, {1: {"sees_me_as": GOOD}}))
    assert scores(log)[1]["tom"]["strategy"] == 0
    assert scores(retold(log, [VILLAGER, WITCH]))[1]["tom"]["strategy"] is None


def test_empty_lists_throughout_an_import_are_no_beliefs():
    log = retold(scene(says(SEER, {}), says(VILLAGER, {})), source={"format": "other"})
    assert all(unscored(seat) == set(DIMENSIONS) for seat in scores(log).values())
