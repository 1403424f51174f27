"""Who the wolves are: every possible pack, weighed by how well it explains the game so far."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import combinations
from math import log

import numpy as np
from numpy.typing import NDArray

from games.werewolf.agents.bots.memory import Memory
from games.werewolf.rules.roles import GODS, WOLVES, Role
from games.werewolf.rules.view import SeatView

Array = NDArray[np.float64]

# In log-odds. Proof outweighs any amount of talk, yet stays finite so that sums are defined.
PROOF = 1e5
# What it says of a seat that it alone died in the night.
KNIFED = -3
# How often the village lies about a role or a check. Bots never do, but models and people may.
_VILLAGE_LIE = 0.004


def _link(good_good: float, good_wolf: float, wolf_good: float, wolf_wolf: float) -> list[float]:
    """How likely an act is for each camp of actor and target, as terms for: actor, target, both."""
    base, target, actor, both = map(log, (good_good, good_wolf, wolf_good, wolf_wolf))
    return [actor - base, target - base, both - actor - target + base]


_LINKS = {
    "ballot": _link(1, 1.2, 1.25, 0.45),
    "call": _link(1, 1, 1.1, 0.7),
    "support": _link(1, 1, 0.8, 1.5),
    "wolves": _link(_VILLAGE_LIE, 1, 0.65, 0.05),
    "village": _link(1, _VILLAGE_LIE, 0.55, 0.75),
    "save": _link(1, 0.1, 1, 1),
}


@lru_cache(maxsize=8)
def _packs(seats: int, wolves: int) -> Array:
    """A row for each possible pack and a column for each seat. Column 0 is unused."""
    members = np.array(list(combinations(range(1, seats + 1), wolves)))
    packs = np.zeros((len(members), seats + 1))
    np.put_along_axis(packs, members, 1, axis=1)
    return packs


class Odds:
    """One opinion: a log-weight for each pack."""

    def __init__(self, packs: Array, weights: Array) -> None:
        self._packs = packs
        self._weights = weights
        shares = np.exp(weights - weights.max())
        self._shares = shares / shares.sum()
        self._wolf = self._shares @ packs
        # Rounded, so that the last bits of a sum cannot decide anything.
        self._chances: list[float] = self._wolf.round(6).tolist()

    def __getitem__(self, seat: int) -> float:
        """The chance that a seat is a wolf."""
        return self._chances[seat]

    def given(self, leanings: Mapping[int, float]) -> "Odds":
        """This opinion with log-odds added for some seats."""
        added = [leanings.get(seat, 0.0) for seat in range(len(self._chances))]
        return Odds(self._packs, self._weights + self._packs @ np.array(added))

    def suspicion_of(self, seat: int) -> list[float]:
        """For each observer, the chance that `seat` is a wolf if the observer is none."""
        both = (self._shares * self._packs[:, seat]) @ self._packs
        chances = (self._wolf[seat] - both) / np.maximum(1 - self._wolf, 1e-6)
        return list(chances.round(6).tolist())

    def likeliest_pack(self, including: int | None = None) -> list[int]:
        """A pack that fits together and has the top suspects. Only proof keeps `including` out."""
        scores = self._weights + self._packs @ (4 * self._wolf)
        if including is not None:
            scores = scores + 100 * self._packs[:, including]
        return list(self._packs[scores.round(6).argmax()].nonzero()[0].tolist())


def public_odds(view: SeatView, memory: Memory, attention: float) -> Odds:
    """The opinion of a spectator who knows no card."""
    wolves = sum(view.board.get(role, 0) for role in WOLVES)
    packs = _packs(len(view.seats), wolves)
    weights = _proof(view, memory, packs)
    if attention and (memory.speeches or memory.dawns):
        evidence = _conduct(memory, packs)
        for role in view.board:
            if role in GODS and (claimants := memory.claimants(role)):
                evidence += _contest(role, claimants, view, memory, packs)
        weights += attention * evidence
    return Odds(packs, weights)


def _marks(packs: Array, seats: list[int] | tuple[int, ...]) -> Array:
    """How many of these seats each pack holds."""
    return packs @ np.bincount(seats, minlength=packs.shape[1])


def _proof(view: SeatView, memory: Memory, packs: Array) -> Array:
    """Rule out the packs that go against a shown card, or that would have ended the game."""
    if len(view.alive) == len(view.seats) and not memory.shown:
        return np.zeros(len(packs))
    living = _marks(packs, view.alive)
    others = len(view.alive) - living
    needed = living + 1 if view.rules.win == "parity" else {"side": 2, "all": 1}[view.rules.win]
    faults: Array = ((living == 0) | (others < needed)).astype(np.float64)
    for seat, camp in memory.proven.items():
        faults += packs[:, seat] != (camp == "wolves")
    for seat, role in memory.shown.items():
        faults += packs[:, seat] != (role in WOLVES)
    if len(memory.shooters) == 2:
        faults += _marks(packs, memory.shooters) != 1
    return -PROOF * faults


def _conduct(memory: Memory, packs: Array) -> Array:
    """Wolves spare each other, and the knife seldom falls on one."""
    size = packs.shape[1]
    alone = [0.0] * size
    together = np.zeros((size, size))
    for act, actor, target in _acts(memory):
        for_actor, for_target, for_both = _LINKS[act]
        alone[actor] += for_actor
        alone[target] += for_target
        together[actor, target] += for_both
    for seat, witch in memory.claimed_poison.items():
        # If she is a wolf, it was the knife after all.
        together[witch, seat] += KNIFED
    for dawn in memory.dawns:
        dead = [seat for seat in dawn if seat not in memory.claimed_poison]
        if len(dead) == 1:
            alone[dead[0]] += KNIFED
        elif dead:
            # One was knifed, and the other poisoned by a witch with her reasons.
            alone[dead[0]] += 0.5
            alone[dead[1]] += 0.5
            together[dead[0], dead[1]] -= 4
    weights: Array = ((packs @ together + np.array(alone)) * packs).sum(axis=1)
    return weights


def _acts(memory: Memory) -> list[tuple[str, int, int]]:
    acts = [
        ("ballot" if tally.kind == "exile" else "support", ballot.seat, ballot.target)
        for tally in memory.tallies
        for ballot in tally.ballots
        if ballot.target is not None and ballot.target != ballot.seat and tally.attempt == 1
    ]
    acts += [("call", *call) for calls in memory.calls.values() for call in calls.items()]
    acts += [("save", *save) for save in memory.claimed_saves.items()]
    for seer in memory.claimed_checks:
        acts += [(camp, seer, seat) for seat, camp in memory.checks_of(seer).items()]
    return acts


def _contest(
    role: Role, claimants: list[int], view: SeatView, memory: Memory, packs: Array
) -> Array:
    """There is one such card. If every claimant is a wolf, its holder must have kept quiet."""
    bluff, silence = (0.35, 0.04) if role == "seer" else (0.06, 0.25)
    hiding = [0.0] * packs.shape[1]
    for seat in view.seats:
        if memory.claimed.get(seat, "villager") == "villager":
            hiding[seat] = silence if seat in memory.spoke else 1
    hidden = sum(hiding) - packs @ np.array(hiding) + _VILLAGE_LIE
    count = len(claimants)
    # By the number of wolves among the claimants. A pack seldom sends two.
    chances = [
        bluff**wolves * 0.1 ** max(wolves - 1, 0) * _VILLAGE_LIE ** max(count - wolves - 1, 0)
        for wolves in range(count + 1)
    ]
    lying = _marks(packs, claimants).astype(int)
    weights: Array = np.log(np.array(chances)[lying] * np.where(lying == count, hidden, 1))
    return weights
