import random
import re
from collections import Counter
from functools import cache

import pytest

from games.core.errors import WolfcastError
from summaries.audit.game_claims import game_items, scenarios_in
from summaries.audit.work import DOMAINS, work_items
from tests.support.bots import bot_game


@cache
def logs():
    return [bot_game("standard-9", seed) for seed in range(3)]


def test_items_come_from_their_seed_and_half_of_each_domain_is_broken():
    items = work_items(192, 1)
    assert items == work_items(192, 1) != work_items(192, 2)
    assert set(Counter((item.domain, item.works) for item in items).values()) == {32}
    assert list(Counter(item.fault for item in items if item.fault).values()) == [8] * 12
    assert len({item.background for item in items}) == 192


@pytest.mark.parametrize("domain", DOMAINS)
def test_twins_differ_in_the_full_evidence_and_in_nothing_else(domain):
    for seed in range(20):
        scenario = DOMAINS[domain](random.Random(seed))
        twins = [scenario.item("id", fault) for fault in ("", *scenario.faults)]
        assert len({twin.case("excerpt") for twin in twins}) == 1
        assert len({twin.full for twin in twins}) == len(twins)
        for twin in twins:
            assert set(twin.excerpt.splitlines()) < set(twin.full.splitlines())
            assert len(re.findall(r"^\[.*\]$", twin.excerpt, re.M)) == 3


def is_true(claim, log):
    """Read from the log without the code that made the claim."""
    if found := re.fullmatch(r"The role of Seat (\d+) was: (.+)\.", claim):
        return log.roles[int(found[1])] == found[2]
    round, seat, *target = map(int, re.findall(r"\d+", claim))
    facts = set()
    for event in (event for event in log.events if event.round == round):
        if event.type == "death":
            words = {"knife": "killed by", "poison": "poisoned", "exile": "voted out"}
            facts.add((words.get(event.cause), event.target))
        elif event.type == "check":
            facts.add(("checked", event.seat, event.target))
        elif event.type == "tally" and (event.kind, event.attempt) == ("exile", 1):
            facts |= {("voted for", ballot.seat, ballot.target) for ballot in event.ballots}
    verb = re.search("killed by|poisoned|voted out|checked|voted for", claim)[0]
    return (verb, seat, *target) in facts


def test_a_claim_about_a_game_works_exactly_if_the_log_bears_it_out():
    faults = set()
    for log in logs():
        for pool in scenarios_in([log], random.Random(1)).values():
            for scenario in pool:
                for fault in ("", *scenario.faults):
                    item = scenario.item("id", fault)
                    assert is_true(item.claim, log) == item.works, item.claim
                    assert log.players[0].name not in item.full
                    faults.add(fault)
    assert faults == {"", "wrong_role", "lie_retold", "wrong_seat", "wrong_cause", "wrong_round"}


def test_games_give_as_many_items_as_they_have_facts():
    items = game_items(logs(), 16, 1)
    assert Counter(item.domain for item in items) == dict.fromkeys(
        ["checks", "deaths", "roles", "votes"], 4
    )
    assert sum(item.works for item in game_items(logs(), 40, 1)) == 20
    with pytest.raises(WolfcastError, match="too few facts"):
        game_items(logs(), 192, 1)
