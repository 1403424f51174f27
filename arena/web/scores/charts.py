"""The geometry of the charts. Their templates draw it as SVG."""

from collections.abc import Sequence
from math import cos, sin, sqrt, tau
from typing import Any

from arena.presentation.score_columns import COLUMNS
from games.ratings.intervals import Figure
from games.werewolf.scoring.columns import DIMENSIONS
from games.werewolf.scoring.pooling import Pooled

RADIUS = 100  # of the radar, at a score of 10
SIDE = 200  # of the reliability plot


def radar(contestants: Sequence[Pooled]) -> dict[str, Any]:
    """The six dimensions of one or two contestants, against their mean chance level."""
    scores = [[_value(pooled.figures[name]) for name in DIMENSIONS] for pooled in contestants]
    chance = []
    for name in DIMENSIONS:
        levels = [f.value for pooled in contestants if (f := pooled.figures[f"{name}_chance"])]
        chance.append(sum(levels) / len(levels) if levels else None)
    axes = []
    for axis, name in enumerate(DIMENSIONS):
        column = COLUMNS[name]
        x, y = _spoke(axis, 11.2)
        lines = str(column.label).split(" ", 1)
        # A label of several lines has to clear the web above it, or below it.
        rise = {0: 14 * len(lines) + 2, 3: -10}.get(axis, 7 * len(lines) - 4)
        axes.append(
            {
                "label": column.label,
                "lines": lines,
                "values": [column.show(score[axis]) for score in scores],
                "chance": column.show(chance[axis]),
                "end": _spoke(axis, 10),
                "x": x,
                "y": y - rise,
                "anchor": "middle" if axis % 3 == 0 else "start" if axis < 3 else "end",
            }
        )
    return {
        "axes": axes,
        "rings": [_corners([level] * len(DIMENSIONS)) for level in (2.5, 5, 7.5, 10)],
        "chance": _corners(chance),
        "shapes": [_corners(score) for score in scores],
    }


def reliability(pooled: Pooled) -> list[dict[str, Any]]:
    most = max((bin.accuracy.of for bin in pooled.reliability), default=1)
    return [
        {
            "x": round(SIDE * bin.confidence),
            "y": round(SIDE * (1 - bin.accuracy.value)),
            "top": round(SIDE * (1 - bin.accuracy.high)),
            "bottom": round(SIDE * (1 - bin.accuracy.low)),
            "radius": round(3 + 5 * sqrt(bin.accuracy.of / most)),
            "confidence": f"{bin.confidence:.0%}",
            "accuracy": f"{bin.accuracy.value:.0%}",
            "count": bin.accuracy.of,
        }
        for bin in pooled.reliability
    ]


def edge_scale(edge: Figure) -> dict[str, int]:
    """Places along a line with chance in its middle, in per cent of its length."""
    reach = max(0.25, abs(edge.low), abs(edge.high)) * 1.08
    places = {"low": edge.low, "value": edge.value, "high": edge.high}
    return {name: round(50 + 50 * value / reach) for name, value in places.items()}


def _value(figure: Figure | None) -> float | None:
    return figure.value if figure else None


def _spoke(axis: int, score: float) -> tuple[int, int]:
    angle, length = tau * axis / len(DIMENSIONS), RADIUS * score / 10
    return round(length * sin(angle)), round(-length * cos(angle))


def _corners(scores: Sequence[float | None]) -> list[tuple[int, int]]:
    """An unscored dimension has no corner: at the centre it would read as 0."""
    return [_spoke(axis, score) for axis, score in enumerate(scores) if score is not None]
