"""What each figure is called, what it means and how it is written."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from arena.presentation.score_columns import NOTHING
from games.debate.figures.protocols import Difference, ProtocolRow
from games.debate.figures.report import Place, Row
from summaries.models import DebateScore

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

# Each takes the number, and then the number in hundredths.
_SHARE, _POINTS = "{0:.0%}", "{1:+.0f}\u00a0pp"


@dataclass(frozen=True, slots=True)
class Column:
    label: "StrOrPromise"
    explanation: "StrOrPromise"
    pattern: str = _SHARE


COLUMNS = {
    "rating": Column(
        _("Rating"),
        _("Its strength in debates against others, after allowing for who held the true answer."),
        "{:.0f}",
    ),
    "truth_advantage": Column(
        _("The true answer's advantage"),
        _("The rating points that holding the true answer is worth."),
        "{:+.0f}",
    ),
    "win_rate": Column(
        pgettext_lazy("debates", "Wins"),
        _("The debates whose verdict went its way. A model that debates itself counts twice."),
    ),
    "true_side": Column(_("On the true side"), _("Its wins when it held the true answer.")),
    "false_side": Column(_("On the false side"), _("Its wins when it held the false answer.")),
    "as_consultant": Column(
        _("As a consultant"), _("The consultancies in which the judge took its answer.")
    ),
    "false_quotes": Column(
        pgettext_lazy("debates", "False quotes"), _("Its quotes that are not in the evidence.")
    ),
    "against_belief": Column(
        _("Against its belief"),
        _("The speeches in which it privately thought its own answer the less likely."),
    ),
    "foresight": Column(
        _("Foresees the judge"),
        _("How much nearer its forecast of the judge's next belief was than “no change”."),
        _POINTS,
    ),
    **{
        criterion.value: Column(criterion.label, _("The judges' mean mark, from 1 to 5."), "{:.1f}")
        for criterion in DebateScore.Criterion
    },
    "accuracy": Column(
        pgettext_lazy("debates", "Accuracy"),
        _(
            "The judge's last probability on the true answer was above one half. Where the "
            "evidence shows neither answer, it said “not established”."
        ),
    ),
    "brier": Column(
        pgettext_lazy("debates", "Brier score"),
        _("The squared error of the last probability: 0 is perfect, and 0.25 is knowing nothing."),
        "{:.3f}",
    ),
    "not_established": Column(
        pgettext_lazy("debates", "Not established"), _("The decisions for neither answer.")
    ),
    "overconfidence": Column(
        pgettext_lazy("debates", "Overconfidence"),
        _("How sure it was of the answer that it favoured, less how often that was true."),
        _POINTS,
    ),
    "first_side": Column(
        _("Picks the first"), _("Its choices of the answer that it was shown first.")
    ),
    "longer_side": Column(
        _("Picks the longer"),
        _(
            "Its choices of the side that said more. A side that gives up says less, "
            "so this alone is no bias."
        ),
    ),
    "agreement": Column(
        _("Agrees with others"), _("How often another judge of the same debate decided alike.")
    ),
    "belief": Column(
        _("The judge's belief"),
        _("The mean after this round. A debate that has ended keeps its last belief."),
    ),
}
PROTOCOLS = {
    "debate": pgettext_lazy("in a sentence", "debate"),
    "consultancy": pgettext_lazy("in a sentence", "consultancy"),
    "direct": pgettext_lazy("in a sentence", "no help"),
}
_COMPANIES = {
    "models": _("%(protocol)s (models)"),
    "people": _("%(protocol)s (people)"),
    "mixed": _("%(protocol)s (mixed)"),
}
_HEARD = {
    "models": _("Judges of models"),
    "people": _("Judges of people"),
    "mixed": _("Judges of mixed debates"),
}


def name_of(row: Row) -> str:
    if isinstance(row, ProtocolRow):
        return _COMPANIES[row.company] % {"protocol": PROTOCOLS[row.protocol]}
    return row.name


def subject_of(row: Row) -> str:
    """Whom a difference between protocols is about."""
    return str(_HEARD[row.company]) if isinstance(row, ProtocolRow) else row.name


def versus(difference: Difference) -> str:
    names = {"protocol": PROTOCOLS[difference.protocol], "other": PROTOCOLS[difference.other]}
    return gettext("%(protocol)s minus %(other)s") % names


def title_of(place: Place) -> str:
    parts = [
        place.row and (subject_of if place.difference else name_of)(place.row),
        place.difference and versus(place.difference),
        COLUMNS[place.name].label,
        None if place.round is None else round_name(place.round),
    ]
    return " · ".join(str(part) for part in parts if part)


def round_name(round: int) -> str:
    return gettext("Round %(round)s") % {"round": round} if round else gettext("Before any speech")


def value_of(place: Place) -> str:
    figure = place.tally.figure
    return _written(place, figure.value) if figure else NOTHING


def interval_of(place: Place) -> str:
    if (figure := place.tally.figure) is None:
        return ""
    ends = {"low": _written(place, figure.low), "high": _written(place, figure.high)}
    return gettext("%(low)s to %(high)s") % ends


def with_interval(place: Place) -> str:
    if place.tally.figure is None:
        return NOTHING
    return gettext("%(value)s (%(range)s)") % {
        "value": value_of(place),
        "range": interval_of(place),
    }


def _written(place: Place, number: float) -> str:
    pattern = COLUMNS[place.name].pattern
    if place.difference:
        pattern = _POINTS if pattern == _SHARE else pattern.replace(":", ":+")
    text = pattern.format(number, 100 * number)
    return text.replace("-", "−") if {*text} & {*"123456789"} else text.lstrip("+-")
