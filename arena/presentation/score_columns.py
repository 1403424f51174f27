"""What each figure is called, and what it means in a sentence. Names are those of `pooling`."""

from dataclasses import dataclass
from typing import Literal

from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.werewolf.scoring.grades import MASTER_EDGE, MIN_EDGE, Grade

Unit = Literal["score", "percent", "points", "brier", "count", "rating", "per_100", "mark"]
_FORMATS: dict[Unit, str] = {
    "score": "{:.1f}",
    "percent": "{:.0%}",
    "points": "{:+z.0%}",
    "brier": "{:.3f}",
    "count": "{:,.0f}",
    "rating": "{:z.0f}",
    "per_100": "{:.1f}",
    "mark": "{:.1f}",
}
NOTHING = "–"


@dataclass(frozen=True)
class Column:
    name: str
    label: StrOrPromise
    explanation: StrOrPromise
    unit: Unit = "percent"

    def show(self, value: float | None) -> str:
        if value is None:
            return NOTHING
        # A rare slip is not no slip.
        if self.unit == "percent" and 0 < value < 0.01:
            return f"{value:.1%}" if value >= 0.001 else "<0.1%"
        return _FORMATS[self.unit].format(value)

    def interval(self, low: float, high: float) -> str:
        start = self.show(low).removesuffix("%")
        # A dash would be taken for a sign, or run into one.
        joint = " … " if start.startswith(("-", "+")) else "–"
        return start + joint + self.show(high)


_COLUMNS = (
    Column(
        "first_order",
        _("First-order reasoning"),
        _("How well it tells the others' camps and roles; rare roles weigh more."),
        "score",
    ),
    Column(
        "second_order",
        _("Second-order reasoning"),
        _("How well it knows what the others take it for."),
        "score",
    ),
    Column(
        "stability",
        _("Belief stability"),
        _("How much of the truth it holds on to from one decision to the next."),
        "score",
    ),
    Column(
        "dynamic_update",
        _("Dynamic update"),
        _("How soon it comes round once the truth is out, without falling for lies."),
        "score",
    ),
    Column(
        "strategy",
        _("Strategic fit"),
        _("In the village, how well it finds the truth; as a wolf, how often it passes for good."),
        "score",
    ),
    Column(
        "depth",
        _("Game depth"),
        _("How well it keeps track of what the others take it for."),
        "score",
    ),
    Column(
        "update_cases",
        _("Cases to update"),
        _("How often the truth came out while it did not yet believe it."),
        "count",
    ),
    Column(
        "talked_out_rate",
        _("Talked out of the truth"),
        _("How often a false claim made it give up a right belief."),
    ),
    Column(
        "vote_accuracy",
        _("Vote accuracy"),
        _("The share of its exile ballots in the village camp that fell on a wolf."),
    ),
    Column(
        "skill_efficiency",
        _("God-skill efficiency"),
        _("The share of its checks, potions, shots and guards that found their mark."),
    ),
    Column(
        "kill_precision",
        _("Kill precision"),
        _("The share of its kill votes as a wolf that fell on a god."),
    ),
    Column(
        "village_win_rate",
        _("Village win rate"),
        _("The share of its seats in the village camp that won."),
    ),
    Column(
        "wolf_win_rate",
        _("Wolf win rate"),
        _("The share of its seats in the wolves' camp that won."),
    ),
    Column(
        "invalid_rate",
        _("Invalid replies"),
        _("The share of its decisions for which it gave no usable reply."),
    ),
    Column(
        "slip_rate",
        _("Slips of logic"),
        _("The share of its answers that what it knew had already ruled out."),
    ),
    Column(
        "proof_rate",
        _("Proofs used"),
        _("Of the answers that it could prove, the share that it gave."),
    ),
    Column(
        "impossible_rate",
        _("Impossible tables"),
        _("The share of its snapshots that no deal allows, such as one with two seers."),
    ),
    Column(
        "certainty_rate",
        _("Certain without proof"),
        _("The share of its unproven camp reads of which it was at least nine tenths sure."),
    ),
    Column(
        "certainty_accuracy",
        _("Right when certain"),
        _("How often it was right when it was certain without proof."),
    ),
    Column(
        "brier",
        _("Brier score"),
        _("The squared error of its confidence in unproven camps: 0 is perfect, 0.25 a coin toss."),
        "brier",
    ),
    Column(
        "read_accuracy",
        _("Right reads"),
        _("The share of its answers on unproven seats that were right."),
    ),
    Column(
        "read_edge",
        _("Edge over chance"),
        _("By how many percentage points its reads on unproven seats beat blind guessing."),
        "points",
    ),
)
COLUMNS = {column.name: column for column in _COLUMNS}


def _verdict(care: StrOrPromise, reads: StrOrPromise, edge: float) -> StrOrPromise:
    return format_lazy(care, reads=format_lazy(reads, points=round(100 * edge)))


_CAREFUL = _("Its beliefs kept to what it could prove. {reads}")
_CARELESS = _("Its beliefs overlooked or contradicted what it could prove. {reads}")
_ABOVE = _("Its reads of the other seats beat chance by at least {points} points.")
_BELOW = _("Its reads of the other seats beat chance by less than {points} points, if at all.")
_UNSURE = _("There is too little evidence to say whether its reads beat chance by {points} points.")

# The name of each grade, and what it says. A name speaks of reads, lest it pass for a rank.
GRADES: dict[Grade, tuple[StrOrPromise, StrOrPromise]] = {
    "master": (_("Very sharp reads"), _verdict(_CAREFUL, _ABOVE, MASTER_EDGE)),
    "sound": (_("Sharp reads"), _verdict(_CAREFUL, _ABOVE, MIN_EDGE)),
    "guesser": (_("Weak reads"), _verdict(_CAREFUL, _BELOW, MIN_EDGE)),
    "intuitive": (_("Sharp, careless reads"), _verdict(_CARELESS, _ABOVE, MIN_EDGE)),
    "beginner": (_("Weak, careless reads"), _verdict(_CARELESS, _BELOW, MIN_EDGE)),
    "silent": (_("Keeps silent"), _("It gave too few beliefs to be judged.")),
    "not_established": (_("Reads not established"), _verdict("{reads}", _UNSURE, MIN_EDGE)),
}
