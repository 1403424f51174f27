"""What a person is told of their reads when the game is over."""

from typing import Any

from django.utils.translation import gettext as _

from arena.presentation.score_columns import COLUMNS
from games.werewolf.rules.log import GameLog
from games.werewolf.scoring.dimensions import Dimension, Marks, Observer
from games.werewolf.scoring.disclosures import Tellings
from games.werewolf.scoring.minds import Minds, Order


def reads_report(log: GameLog, seat: int) -> dict[str, Any]:
    """The marks that were made, against chance; then the dimensions, in which a blank is wrong."""
    minds = Minds(log)
    observer = Observer(minds, Tellings(minds), seat)
    marks = list(observer.marks())
    with_blanks = {counted.order for counted in marks if counted.unknown}
    rests_on: dict[str, Order | None] = {"second_order": "sees_me_as", "depth": "sees_me_as"}
    if minds.truth["camp"][seat] == "wolves":
        rests_on["strategy"] = None  # It is made of the village's marks.
    return {
        "marks": [_marks(counted) for counted in marks],
        "note": _note(marks),
        "scores": [
            # Chance is what guessing at every mark scores, which is no yardstick for a part.
            _score(name, dimension, rests_on.get(name, "answers") not in with_blanks)
            for name, dimension in observer.dimensions().items()
            if dimension.value is not None
        ],
    }


def _marks(counted: Marks) -> dict[str, str]:
    labels = {
        ("answers", "camp"): _("Their camps"),
        ("answers", "role"): _("Their roles"),
        ("sees_me_as", "camp"): _("The camp they took you for"),
        ("sees_me_as", "role"): _("The role they took you for"),
    }
    label = labels[counted.order, counted.question]
    if not counted.given:
        return {"label": label, "value": _("Not marked")}
    if counted.unknown:
        label = _("%(label)s (%(blank)d blank)") % {"label": label, "blank": counted.unknown}
    return {
        "label": label,
        "value": _("%(right)d of %(given)d right") % counted._asdict(),
        "chance": f"{round(counted.chance, 1):g}",
    }


def _score(name: str, dimension: Dimension, with_chance: bool) -> dict[str, str]:
    column = COLUMNS[name]
    return {
        "label": str(column.label),
        "explanation": str(column.explanation),
        "value": column.show(dimension.value),
        "chance": column.show(dimension.chance) if with_chance else "",
    }


def _note(marks: list[Marks]) -> str:
    if not marks:
        return _("None of your moves carried a mark that could be scored.")
    blank = sum(counted.unknown for counted in marks)
    if not blank:
        return _("Marks count again with each move. The scores below run from 0 to 10.")
    return _(
        "Marks count again with each move, and you left %(blank)d of %(all)d blank. "
        "In the scores below, from 0 to 10, a blank counts as wrong, as a model's “unknown” does."
    ) % {"blank": blank, "all": blank + sum(counted.given for counted in marks)}
