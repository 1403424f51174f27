"""Werewolf's figures, each as what one seat adds to it."""

from django.db.models import (
    Avg,
    Case,
    Count,
    Exists,
    F,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
    Sum,
    Value,
    When,
)
from django.db.models.expressions import Combinable
from django.db.models.functions import Coalesce, Least
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from arena.presentation.evidence.counting import Measure
from arena.presentation.score_columns import COLUMNS, Column
from arena.presentation.standings.columns import BOARD_COLUMNS, MISTAKES
from games.models import ModelCall
from games.werewolf.scoring.columns import DIMENSIONS, MEANS, RATES
from summaries.judge.scoring import CRITERIA
from summaries.mistake_rates import ALL, BLUFFS, PER
from summaries.models import DebateScore, FoundMistake

GAMES, UNRATED_GAMES, ALL_GAMES = "games", "unrated_games", "all_games"
# The others leave unrated games out.
OF_ALL_GAMES = (ALL_GAMES, "invalid_rate", MISTAKES)

_CHANCE = _("What blind guessing would score.")
_OWN_COLUMNS = (
    Column(GAMES, _("Rated games"), _("The games that the ratings are fitted to."), "count"),
    Column(
        UNRATED_GAMES, _("Unrated games"), _("Too many of their replies were invalid."), "count"
    ),
    Column(ALL_GAMES, _("Games played"), _("Rated and unrated games together."), "count"),
    Column("win_rate", _("Win rate"), _("The share of its seats that won.")),
    *(
        Column(
            f"{name}_chance",
            format_lazy("{} · {}", COLUMNS[like].label, _("Chance")),
            _CHANCE,
            COLUMNS[like].unit,
        )
        for name, like in {
            **{name: name for name in (*DIMENSIONS, "brier")},
            "read": "read_accuracy",
        }.items()
    ),
)
_BLUFFS = Column(
    MISTAKES,
    _("Bluffs per 100"),
    _("Said what it knew to be false. That is play, and no mistake."),
    "per_100",
)
_COLUMNS = COLUMNS | BOARD_COLUMNS | {column.name: column for column in _OWN_COLUMNS}


def mistakes_measure(kind: str, reader: str) -> Measure:
    """Over the games that this reader has read. `kind` may also be ALL or BLUFFS."""
    found = FoundMistake.objects.filter(
        player=OuterRef("pk"), standing="bluff" if kind == BLUFFS else "mistake"
    )
    if kind not in (ALL, BLUFFS):
        found = found.filter(kind=kind)
    events = Coalesce(_one(found, "player", Count("seq", distinct=True)), 0)
    decisions = Case(When(game__reading__reader=reader, then=_score("decisions")))
    column = _BLUFFS if kind == BLUFFS else _COLUMNS[MISTAKES]
    return Measure(column, Least(events, _score("decisions")), decisions, PER)


def _score(column: str) -> F:
    return F(f"score__{column}")


def _one(
    rows: QuerySet[ModelCall | DebateScore | FoundMistake], by: str, of: Combinable
) -> Subquery:
    return Subquery(rows.order_by().values(by).annotate(one=of).values("one"))


def _mean(value: Combinable, known: Q) -> tuple[Combinable, Combinable]:
    return value, Case(When(known, then=1))


def _mark(criterion: str) -> tuple[Combinable, Combinable]:
    scores = DebateScore.objects.filter(
        player=OuterRef("pk"), criterion=criterion, void="", judge__isnull=False
    )
    return _mean(_one(scores, "player", Avg("score")), Q(Exists(scores)))


_CALLS = ModelCall.objects.filter(
    game=OuterRef("game"),
    seat=OuterRef("seat"),
    purpose="play",
    status=ModelCall.Status.ANSWERED,
)
# Among the calls' conditions, it would have SQLite read all of a contestant's for each seat.
_OWN_COST = Sum("cost", filter=Q(contestant=OuterRef("contestant")))
_PARTS: dict[str, tuple[Combinable | None, Combinable | None]] = {
    **dict.fromkeys((GAMES, UNRATED_GAMES, ALL_GAMES), (None, None)),
    **{name: (_score(hits), _score(of)) for name, (hits, of) in RATES.items()},
    **{name: (_score(total), _score(of)) for name, (total, of, _range) in MEANS.items()},
    **{
        name: _mean(_score(name), Q(**{f"score__{name}__isnull": False}))
        for dimension in DIMENSIONS
        for name in (dimension, f"{dimension}_chance")
    },
    **{criterion: _mark(criterion) for criterion in CRITERIA},
    "win_rate": (_score("village_wins") + _score("wolf_wins"), Value(1)),
    "read_edge": (_score("reads_right") - _score("reads_expected"), _score("reads")),
    "update_cases": (_score("update_cases"), None),
    "cost": (_one(_CALLS, "seat", _OWN_COST), Value(1)),
}
MEASURES = {name: Measure(_COLUMNS[name], *parts) for name, parts in _PARTS.items()}
FIGURES = (*MEASURES, MISTAKES)
