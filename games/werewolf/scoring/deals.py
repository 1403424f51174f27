"""Count the deals that fit what a seat knows, without listing them.

Cards are dealt seat by seat, the dead first. Only the cards still in hand matter for what follows,
so deals that leave the same hand are counted together: `standard-9` has 128 hands for its 10,080
deals, and `wolf-king-12` has 640 for 3,326,400. After the first n dead, the hand is the living.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import prod

from games.werewolf.rules.board import Rules
from games.werewolf.rules.roles import ROLES, Role
from games.werewolf.rules.table import Table

# Every board that can be played has fewer. A log under house rules could have millions.
MAX_HANDS = 4096

Hand = tuple[Role, ...]


@dataclass(frozen=True, slots=True)
class Holds:
    """A seat has one of these roles."""

    seat: int
    roles: frozenset[Role]


@dataclass(frozen=True, slots=True)
class Lived:
    """One of these roles was alive after the first `deaths` deaths."""

    deaths: int
    roles: frozenset[Role]

    def allows(self, living: Hand) -> bool:
        return not self.roles.isdisjoint(living)


@dataclass(frozen=True, slots=True)
class WentOn:
    """Nobody had won after the first `deaths` deaths."""

    deaths: int
    rules: Rules

    def allows(self, living: Hand) -> bool:
        return not Table(dict(enumerate(living)), self.rules, None).endings()


Constraint = Holds | Lived | WentOn


@dataclass(frozen=True, slots=True)
class Deals:
    total: int
    # For each seat, the number of deals in which it has each role.
    by_seat: Mapping[int, Mapping[Role, int]]

    def where(self, seat: int, roles: Iterable[Role]) -> int:
        return sum(self.by_seat[seat].get(role, 0) for role in roles)


def is_countable(cards: Iterable[Role]) -> bool:
    return prod(count + 1 for count in Counter(cards).values()) <= MAX_HANDS


def count_deals(
    cards: Iterable[Role], dead: Sequence[int], constraints: Iterable[Constraint]
) -> Deals:
    """`cards` go to the seats from 1 on, and `dead` are those that have died, in order."""
    deck = tuple(sorted(cards))
    seats = [*dead, *(seat for seat in range(1, len(deck) + 1) if seat not in dead)]
    possible = dict.fromkeys(seats, frozenset(ROLES))
    tests: dict[int, list[Lived | WentOn]] = defaultdict(list)
    for constraint in constraints:
        if isinstance(constraint, Holds):
            possible[constraint.seat] &= constraint.roles
        else:
            tests[constraint.deaths].append(constraint)

    # Forwards: in how many ways each hand is reached.
    ways: list[dict[Hand, int]] = [{deck: 1}]
    for dealt, seat in enumerate(seats, 1):
        reached: dict[Hand, int] = defaultdict(int)
        for hand, count in ways[-1].items():
            for role, rest in _draws(hand):
                if role in possible[seat]:
                    reached[rest] += count
        for test in tests.get(dealt, ()):
            reached = {hand: count for hand, count in reached.items() if test.allows(hand)}
        ways.append(reached)

    # Backwards: in how many ways each hand is dealt out.
    endings = dict.fromkeys(ways.pop(), 1)
    by_seat: dict[int, dict[Role, int]] = {}
    for seat in reversed(seats):
        by_seat[seat] = defaultdict(int)
        earlier: dict[Hand, int] = defaultdict(int)
        for hand, count in ways.pop().items():
            for role, rest in _draws(hand):
                if role in possible[seat] and (onward := endings.get(rest)):
                    earlier[hand] += onward
                    by_seat[seat][role] += count * onward
        endings = earlier
    return Deals(endings.get(deck, 0), by_seat)


@lru_cache(maxsize=4 * MAX_HANDS)
def _draws(hand: Hand) -> tuple[tuple[Role, Hand], ...]:
    """Each different card of a hand, and what is left without it."""
    places = {role: place for place, role in enumerate(hand)}
    return tuple((role, hand[:place] + hand[place + 1 :]) for role, place in places.items())
