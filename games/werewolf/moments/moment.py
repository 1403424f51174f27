"""What a moment is: who did what to whom, and the events that show it. It holds no prose."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, get_args

if TYPE_CHECKING:
    from games.werewolf.mistakes import Mistake

MomentKind = Literal[
    "wolf_found",
    "false_seer",
    "seer_duel",
    "role_duel",
    "save",
    "protection",
    "poison_hit",
    "poison_miss",
    "shot_hit",
    "shot_miss",
    "self_destruct",
    "challenge_hit",
    "challenge_miss",
    "wolf_votes_wolf",
    "self_knife",
    "deep_wolf",
    "runoff",
    "deciding_vote",
    "swing",
    "costly_mistake",
    "wolf_exiled",
    "wrong_exile",
    "night_kill",
    "idiot_reveal",
    "sheriff",
    "good_found",
    "last_plea",
    "finale",
]
MOMENT_KINDS: tuple[MomentKind, ...] = get_args(MomentKind)


@dataclass(frozen=True, slots=True)
class Moment:
    """`seq` to `last_seq` is the stretch to play; `events` is the evidence, wherever it lies."""

    kind: MomentKind
    seq: int
    last_seq: int
    events: tuple[int, ...]
    seat: int | None = None  # who acts
    target: int | None = None  # whom it befalls
    seats: tuple[int, ...] = ()  # the tied of a runoff, or the wolves who vote out their own
    shift: tuple[int, int] | None = None  # of a swing: how many suspect the target, then and now
    mistake: "Mistake | None" = None  # of a costly one; its target is whom the vote then put out
    # How much more or less this one matters than others of its kind.
    emphasis: float = 1.0

    def overlaps(self, other: "Moment") -> bool:
        return self.seq <= other.last_seq and other.seq <= self.last_seq
