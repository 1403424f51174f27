from collections import Counter
from itertools import permutations, product

import pytest

from games.werewolf.rules.board import builtin_boards
from games.werewolf.rules.roles import camp_of
from games.werewolf.tournaments.schedules import schedule

STANDARD = builtin_boards()["standard-9"]


def models(count):
    return [f"m{at}" for at in range(count)]


def seats_of(board, lineups):
    return [
        (model, seat, role)
        for lineup in lineups
        for seat, (model, role) in enumerate(
            zip(lineup.models, board.deal(lineup.seed), strict=True)
        )
    ]


def unevenness(held, names, things):
    counts = Counter(held)
    columns = [[counts[name, thing] for name in names] for thing in things]
    return max(max(column) - min(column) for column in columns)


@pytest.mark.parametrize("seating", ["mixed", "camps"])
@pytest.mark.parametrize("board", builtin_boards().values(), ids=lambda board: board.name)
def test_seats_and_roles_fall_as_evenly_as_the_numbers_allow(board, seating):
    for count, games in product([2, 3, 4, 6, 9, 14], [1, 2, 3, 4, 7, 12, 18, 28]):
        names = models(count)
        lineups = schedule(board, names, games, seating, 5)
        seats = seats_of(board, lineups)
        allowed = int(games % count > 0)
        assert len(lineups) == len(set(lineups)) == games
        assert unevenness([(m, seat) for m, seat, _ in seats], names, range(board.size)) <= allowed
        for role, cards in board.roles.items():
            # With one model a camp, all the cards of a role go to the same model.
            limit = allowed * (cards if seating == "camps" else 1)
            assert unevenness([(m, r) for m, _, r in seats], names, [role]) <= limit
        if seating == "mixed":
            assert unevenness([(m, "any") for m, _, _ in seats], names, ["any"]) <= allowed


def test_each_deal_is_replayed_once_for_each_model():
    lineups = schedule(STANDARD, models(3), 7, "mixed", 10)
    assert [lineup.seed for lineup in lineups] == [10, 10, 10, 11, 11, 11, 12]
    assert all(set(lineup.models) == set(models(3)) for lineup in lineups)


def test_with_one_model_a_camp_every_pair_meets_both_ways():
    pairs = []
    for lineup in schedule(STANDARD, models(4), 12, "camps", 0):
        sides = {(camp_of(role), model) for model, _, role in seats_of(STANDARD, [lineup])}
        pairs.append(tuple(model for _, model in sorted(sides)))
    assert sorted(pairs) == sorted(permutations(models(4), 2))


def test_mixed_tables_do_not_always_split_a_model_evenly_over_the_camps():
    lineups = schedule(STANDARD, models(3), 30, "mixed", 0)
    packs = [{m for m, _, role in seats_of(STANDARD, [x]) if role == "werewolf"} for x in lineups]
    assert sum(len(pack) < 3 for pack in packs) > 10
