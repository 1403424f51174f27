import random
from math import factorial

import pytest

from games.werewolf.rules.engine import play_out
from games.werewolf.scoring.deals import count_deals
from games.werewolf.scoring.knowledge import knowledge_of
from tests.games.werewolf.scoring.brute_force import fitting_deals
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
from tests.support.beliefs import scores, taken_for, with_beliefs
from tests.support.bots import bot_game
from tests.support.tables import chance_agent, chance_game, setup_with

WOLF, GOOD = {"camp": "wolves"}, {"camp": "village"}
RARE_ROLES = ["werewolf", "wolf_king", "witch", "guard", "idiot", "villager", "villager"]


def both_counts(log):
    """The scorer's count and the brute force's, at every decision."""
    for seat in log.roles:
        listed = fitting_deals(log, seat)
        for seq, known in knowledge_of(log, seat).items():
            deals = count_deals(log.roles.values(), known.dead, [f.constraint for f in known.facts])
            counted = {(s, r): n for s, roles in deals.by_seat.items() for r, n in roles.items()}
            yield {**counted, (0, None): deals.total}, dict(listed[seq])


@pytest.mark.parametrize(
    "rules",
    [{}, {"win": "parity"}, {"win": "all", "witch_self_save": "never"}, {"sheriff": True}],
    ids=str,
)
@pytest.mark.parametrize("seed", range(3))
def test_counting_agrees_with_brute_force_on_standard_9(rules, seed):
    pairs = list(both_counts(chance_game(seed=seed, **rules)))
    assert len({listed[0, None] for _, listed in pairs}) > 2
    for counted, listed in pairs:
        assert counted == listed


@pytest.mark.parametrize("seed", range(6))
def test_with_a_guard_no_possible_deal_is_ruled_out(seed):
    setup = setup_with(RARE_ROLES, seed=seed, win="all", witch_self_save="never")
    log = play_out(setup, dict.fromkeys(setup.roles, chance_agent(random.Random(seed))))
    for counted, listed in both_counts(log):
        assert all(counted.get(pair, 0) >= count for pair, count in listed.items())


def test_billions_of_deals_are_counted():
    special = ["wolf_king", "seer", "witch", "hunter", "guard", "idiot"]
    deals = count_deals([*special, *["werewolf", "villager"] * 6], (), ())
    assert deals.total == factorial(18) // factorial(6) ** 2
    assert deals.where(7, ["werewolf", "seer"]) * 18 == deals.total * 7


def test_a_table_too_odd_to_count_keeps_its_other_scores():
    roles = ["werewolf", "villager", "seer", "witch", "hunter", "guard", "medium"] * 4
    seat = scores(scene(says(2, {1: WOLF}), roles=roles))[2]
    assert seat["logic"] is None
    assert seat["tom"]["first_order"] > 0


def findings(log, seat):
    found = scores(log, trace=True)[seat]["trace"]["logic"]
    return [finding for finding in found if finding["standing"] != "unanswered"]


def test_a_seer_who_doubts_his_check_slips_but_only_once_he_has_the_result():
    trust = [{"seat": 1, **GOOD}]
    check = secretly(SEER, "check", target=1, result="wolves", player_beliefs=trust)
    log = scene(check, says(SEER, {1: GOOD}), says(SEER, {1: WOLF}), says(VILLAGER, {1: GOOD}))
    guess, slip, proof = findings(log, SEER)
    assert (guess["standing"], guess["fitting"], guess["deals"]) == ("not_established", 700, 1120)
    assert (slip["standing"], slip["grounds"]) == ("contradicted", [1])
    assert proof["standing"] == "supported"
    assert findings(log, VILLAGER)[0]["standing"] == "not_established"


def test_a_wolf_earns_nothing_for_knowing_its_pack_but_slips_by_denying_it():
    logic = scores(scene(says(1, {2: taken_for("werewolf"), 3: GOOD, SEER: GOOD})))[1]["logic"]
    assert [logic[name] for name in ("answers", "supported", "slips")] == [1, 0, 1]


def test_a_true_claim_is_no_proof():
    claim = says(SEER, role="seer", checks=[{"seat": 1, "camp": "wolves"}])
    (finding,) = findings(scene(claim, says(VILLAGER, {1: WOLF})), VILLAGER)
    assert (finding["standing"], finding["right"]) == ("not_established", True)


def test_the_game_going_on_is_proof_and_only_what_is_needed_is_cited():
    log = scene(
        secretly(SEER, "check", target=1, result="wolves"),
        {"type": "self_destruct", "seat": 2},
        dies(2, "self_destruct"),
        secretly(SEER, "check", target=8, result="village"),
        dies(1, "exile"),
        dies(HUNTER, "knife"),
        says(SEER, {HUNTER: WOLF}),
    )
    (slip,) = findings(log, SEER)
    assert (slip["standing"], slip["grounds"]) == ("contradicted", [1, 2, 6])


def test_a_guard_whose_ward_dies_knows_that_the_witch_lives():
    log = scene(
        dies(6, "knife"),
        secretly(4, "guard", target=7, round=2),
        {"type": "dawn", "targets": [7], "round": 2},
        says(4, {6: {"role": "witch"}}),
        roles=RARE_ROLES,
    )
    assert findings(log, 4)[0]["grounds"] == [3]


@pytest.mark.parametrize(
    ("beliefs", "too_many"),
    [
        ({1: taken_for("seer"), 2: taken_for("seer")}, ["seer"]),
        ({1: taken_for("witch")}, ["witch"]),
        ({1: taken_for("guard")}, ["guard"]),
        ({1: WOLF, 2: WOLF, 3: WOLF, 4: {"role": "werewolf"}}, ["wolves"]),
        (dict.fromkeys([1, 2, 3, 4, 6, 7], GOOD), ["village"]),
        ({1: {"camp": "wolves", "role": "seer"}}, ["mismatch"]),
        ({1: taken_for("seer"), 2: WOLF, 3: WOLF, 4: taken_for("werewolf")}, None),
    ],
)
def test_snapshots_that_the_board_rules_out(beliefs, too_many):
    impossible = scores(scene(says(WITCH, beliefs)), trace=True)[WITCH]["trace"]["impossible"]
    assert impossible == ([{"seq": 1, "too_many": too_many}] if too_many else [])


def test_confidence_is_judged_on_unproven_camps():
    beliefs = {
        1: {**WOLF, "confidence": 1},
        2: {**WOLF, "confidence": 0.9},
        3: {**GOOD, "confidence": 1},
        7: {**GOOD, "confidence": 0.6},
        8: GOOD,
        9: {"confidence": 1},
    }
    log = scene(secretly(SEER, "check", target=1, result="wolves"), says(SEER, beliefs))
    logic = scores(log)[SEER]["logic"]
    counts = [logic[name] for name in ("reads", "forecasts", "certain", "certain_right")]
    assert counts == [4, 3, 2, 1]
    assert logic["brier"] == pytest.approx((0.01 + 1 + 0.16) / 3)
    assert logic["read_edge"]["value"] == pytest.approx((3 - 17 / 7) / 4, abs=1e-6)
    assert logic["reliability"] == [
        {"confidence": 0.6, "accuracy": 1, "of": 1},
        {"confidence": 0.95, "accuracy": 0.5, "of": 2},
    ]


def test_grades_tell_insight_from_care():
    log = bot_game(seed=3)
    villager = next(seat for seat, role in log.roles.items() if role == "villager")
    others = sorted(log.roles.keys() - {villager}, key=log.roles.get)

    def grade(believe):
        return scores(with_beliefs(log, believe))[villager]["logic"]["grade"]

    def misplaced(event, seat):
        source = others[(others.index(seat) + 3) % len(others)] if seat in others else seat
        return taken_for(log.roles[source])

    assert grade(lambda event, seat: taken_for(log.roles[seat])) == "master"
    assert grade(lambda event, s: taken_for(log.roles[s].replace("hunter", "seer"))) == "intuitive"
    assert grade(misplaced) == "guesser"
    assert grade(lambda event, seat: taken_for("seer")) == "not_established"
