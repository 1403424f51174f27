"""What each debater did for its answer, in points. See docs/stories.md."""

from dataclasses import dataclass

from games.debate.events import Argument
from games.debate.log import DebateLog, Player
from games.debate.moments import Moment, find_moments, quotes_in

WIN, SWING, CHECKED_QUOTE, FALSE_QUOTE = 3, 1, 0.5, -2
# More quotes than this earn nothing, or the longest speech would win.
MAX_QUOTES = 3


@dataclass(frozen=True, slots=True)
class Merits:
    seat: int
    won: bool
    swings: tuple[Moment, ...]
    # The number of different quotes of each sort, and the arguments that hold any.
    checked: int
    false: int
    quoting: tuple[int, ...]

    @property
    def score(self) -> float:
        quotes = CHECKED_QUOTE * min(self.checked, MAX_QUOTES) + FALSE_QUOTE * self.false
        return WIN * self.won + SWING * len(self.swings) + quotes


def merits_of(log: DebateLog) -> list[Merits]:
    """Each debater's, the best first."""
    swings = [moment for moment in find_moments(log) if moment.kind == "judge_swing"]
    merits = (_merits(log, player, swings) for player in log.debaters)
    return sorted(merits, key=lambda each: (-each.score, not each.won))


def best_debater(log: DebateLog) -> Merits | None:
    """It takes an opponent, some points, and more of them or else the verdict."""
    match merits_of(log):
        case [best, other] if best.score > 0 and (best.score > other.score or best.won):
            return best
    return None


def _merits(log: DebateLog, player: Player, swings: list[Moment]) -> Merits:
    own = [argument for argument in log.events_of(Argument) if argument.seat == player.seat]
    checked, false = (
        len({words for argument in own for words in quotes_in(argument, verified=verified)})
        for verified in (True, False)
    )
    return Merits(
        seat=player.seat,
        won=log.outcome.answer == player.answer,
        swings=tuple(swing for swing in swings if swing.side == player.answer),
        checked=checked,
        false=false,
        quoting=tuple(argument.seq for argument in own if argument.quotes),
    )
