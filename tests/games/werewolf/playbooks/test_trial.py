import random
from functools import cache
from math import comb

import numpy as np
import pytest

from games.werewolf.playbooks.deals import deals_of
from games.werewolf.playbooks.settings import Settings
from games.werewolf.playbooks.trial import FALSE_PROMOTION, FEWEST_DEALS, POWER, Pairs
from games.werewolf.rules.engine import play_out
from games.werewolf.rules.log import LoggedBoard, Player, Setup
from games.werewolf.rules.roles import camp_of
from tests.support.learner import SOUND, TINY_BOARD, player_with


@cache
def split(ahead, behind, deals):
    return Pairs(candidate_only=ahead, incumbent_only=behind, neither=deals - ahead - behind)


def chance_that(holds, deals, ahead, behind):
    """Exactly, over every result, from the chance that only the one or the other wins a deal."""
    return sum(
        comb(deals, a) * comb(deals - a, b) * ahead**a * behind**b
        * (1 - ahead - behind) ** (deals - a - b)
        for a in range(deals + 1)
        for b in range(deals + 1 - a)
        if holds(split(a, b, deals))
    )  # fmt: skip


@pytest.mark.parametrize("deals", [3, 6, 8, 13, 20, 40, 80])
def test_an_equal_candidate_is_promoted_within_the_level_however_many_deals_are_tied(deals):
    for each in (0.01, 0.05, 0.1, 0.2, 0.35, 0.5):
        assert chance_that(lambda pairs: pairs.shows_gain, deals, each, each) <= FALSE_PROMOTION


def test_the_interval_covers_the_true_gain_in_a_small_trial():
    for ahead in (0, 0.02, 0.1, 0.3, 0.5, 0.7):
        for behind in (0, 0.02, 0.1, 0.3):

            def covers(pairs, gain=ahead - behind):
                return pairs.interval[0] <= gain <= pairs.interval[1]

            assert chance_that(covers, 10, ahead, behind) >= 0.95


def test_promotion_is_the_interval_above_zero():
    results = [split(a, b, 10) for a in range(11) for b in range(11 - a)]
    assert all(pairs.shows_gain == (pairs.interval[0] > 0) for pairs in results)
    assert all(pairs.interval[0] <= pairs.gain <= pairs.interval[1] for pairs in results)
    assert split(FEWEST_DEALS, 0, 40).shows_gain
    assert not split(FEWEST_DEALS - 1, 0, 40).shows_gain


def test_a_large_trial_agrees_with_the_normal_curve():
    margin = 1.96 * ((0.3 - 0.04**2) / 10_000) ** 0.5
    interval = split(1700, 1300, 10_000).interval
    assert interval == pytest.approx((0.04 - margin, 0.04 + margin), abs=0.0005)


@pytest.mark.parametrize(("ahead", "behind"), [(10, 6), (12, 4), (5, 3)])
def test_the_games_that_it_would_take_do_establish_such_a_gain(ahead, behind):
    needed = split(ahead, behind, 40).deals_needed
    chances = [ahead / 40, behind / 40, 1 - (ahead + behind) / 40]
    trials = np.random.default_rng(1).multinomial(needed, chances, 2000).tolist()
    passed = np.mean([split(a, b, needed).shows_gain for a, b, _ in trials])
    assert POWER - 0.03 < passed < POWER + 0.1


def test_without_a_lead_the_number_is_for_a_gain_worth_having():
    assert split(0, 0, 40).sought_gain == split(3, 5, 40).sought_gain == 0.1
    assert 40 < split(0, 0, 40).deals_needed < split(3, 5, 40).deals_needed


def settings_for(seed, games, opponents=("rival",)):
    return Settings(board=TINY_BOARD, opponents=opponents, coach="m", seed=seed, games=games)


def test_no_deal_serves_twice_and_every_opponent_is_met_in_both_camps():
    settings = settings_for(1, 40, ("a", "b"))
    parts = [deals_of(settings, n, part) for n in (1, 2, 3) for part in ("practice", "trial")]
    seeds = [deal.seed for part in parts for deal in part]
    assert len(set(seeds)) == len(seeds) == 3 * (12 + 40)
    assert len({(deal.camp, deal.opponent) for deal in parts[1][:4]}) == 4


def trial_in_memory(seed, deals, candidate, incumbent):
    def wins(deal, note):
        setup = Setup(
            language="en",
            seed=deal.seed,
            board=LoggedBoard(name="tiny", rules=TINY_BOARD.rules),
            players=[
                Player(seat=seat, name="stand-in", role=role, model="stand-in")
                for seat, role in enumerate(deal.roles, 1)
            ],
        )
        # Any change of the words changes its luck, as it does a model's.
        own = player_with(note, random.Random(f"{deal.seed}:{note}"))
        rival = player_with(SOUND, random.Random(deal.seed))
        seats = {s: own if camp_of(role) == deal.camp else rival for s, role in setup.roles.items()}
        return play_out(setup, seats).outcome.winner == deal.camp

    dealt = deals_of(settings_for(seed, deals), 1, "trial")
    return Pairs.count((wins(deal, candidate), wins(deal, incumbent)) for deal in dealt)


def test_over_seeded_trials_a_better_playbook_is_promoted_and_a_reworded_one_is_not():
    better = [trial_in_memory(seed, 24, SOUND, "") for seed in range(10)]
    assert sum(pairs.shows_gain for pairs in better) >= 8
    equal = [trial_in_memory(seed, 24, f"{SOUND} Stay calm.", SOUND) for seed in range(120)]
    assert sum(pairs.gain > 0 for pairs in equal) > 30  # What keeping the leader would promote.
    assert sum(pairs.shows_gain for pairs in equal) <= FALSE_PROMOTION * len(equal)
