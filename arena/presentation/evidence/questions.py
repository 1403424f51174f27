"""Which figure of which table somebody wants to recount, and the games that answer it."""

from dataclasses import asdict, dataclass
from urllib.parse import urlencode

from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext as _

from arena.presentation.evidence import measures
from arena.presentation.evidence.counting import Measure, Recount
from arena.presentation.standings.columns import MISTAKES
from arena.presentation.standings.mistakes import rates_in
from arena.publishing.models import Match
from games.core.errors import WolfcastError
from games.models import Game, Player
from games.models.standings import Standing, Standings
from games.queries.rated import games_behind, is_rated
from games.queries.standings import filters_of
from games.werewolf.mistakes import KINDS
from games.werewolf.rules.roles import CAMPS, ROLES
from summaries.mistake_rates import ALL, BLUFFS

_WON, _DRAWN = Q(camp=F("game__winner")), Q(game__winner="")
_RESULTS = {"won": _WON, "drawn": _DRAWN, "lost": ~_WON & ~_DRAWN}
CHOICES: dict[str, tuple[str, ...]] = {
    "figure": measures.FIGURES,
    "camp": tuple(CAMPS),
    "role": tuple(ROLES),
    "result": tuple(_RESULTS),
    "kind": (*KINDS, BLUFFS),
    "only": ("published",),
}


class BadQuestion(WolfcastError):
    def __init__(self, parameter: str, problem: str) -> None:
        super().__init__(problem)
        self.parameter = parameter


@dataclass(frozen=True, slots=True)
class Question:
    """What is empty does not narrow. `model` and `against` are keys of the table's rows."""

    model: str = ""
    figure: str = ""
    camp: str = ""
    role: str = ""
    result: str = ""
    against: str = ""
    kind: str = ""
    # Unlike the filter `board`, it keeps the table.
    on_board: str = ""
    only: str = ""

    def query(self, standings: Standings) -> str:
        """The same for the page and for the API."""
        given = asdict(filters_of(standings)) | asdict(self)
        return urlencode({name: value for name, value in given.items() if value})


@dataclass(frozen=True, slots=True)
class Answer:
    recount: Recount
    row: Standing | None
    opponent: Standing | None
    # Some of its games were scored after the table was fitted.
    ahead_of_table: bool


def answer(question: Question, standings: Standings, readable: QuerySet[Game]) -> Answer:
    _check(question)
    row, opponent = (_row(standings, question, side) for side in ("model", "against"))
    figure = question.figure or measures.GAMES
    games = games_behind(standings)
    ahead = games.filter(score__scored_at__gt=standings.fitted_at).exists()
    if figure == measures.UNRATED_GAMES:
        games = games.exclude(is_rated())
    elif figure not in measures.OF_ALL_GAMES:
        games = games.filter(is_rated())
    if question.on_board:
        games = games.filter(board=question.on_board)
    if question.only:
        games = games.filter(match__status=Match.Status.PUBLISHED)
    if figure == "cost" and row and row.cost is None:
        games = games.none()  # A price is unknown, so there is no figure.
    seats = _seats(question, row, opponent) if row else None
    recount = Recount(_measure(figure, question.kind, standings), games, seats, readable)
    return Answer(recount, row, opponent, ahead)


def result_of(player: Player) -> str:
    winner = player.game.winner
    return "won" if winner == player.camp else "lost" if winner else "drawn"


def _check(question: Question) -> None:
    given = {name: value for name, value in asdict(question).items() if value}
    for name, choices in CHOICES.items():
        if name in given and given[name] not in choices:
            raise BadQuestion(name, _("It must be one of: %s.") % ", ".join(choices))
    if question.kind and question.figure != MISTAKES:
        raise BadQuestion("kind", _("It needs %s.") % f"figure={MISTAKES}")
    if question.figure in (measures.GAMES, measures.UNRATED_GAMES, measures.ALL_GAMES):
        del given["figure"]
    if not question.model and (of_a_row := sorted(given.keys() - {"on_board", "only"})):
        raise BadQuestion(of_a_row[0], _("It needs %s.") % "model")


def _row(standings: Standings, question: Question, parameter: str) -> Standing | None:
    if not (key := getattr(question, parameter)):
        return None
    if row := standings.rows.defer("profile_data").filter(key=key).first():
        return row
    raise BadQuestion(parameter, _("This table has no such row."))


def _measure(figure: str, kind: str, standings: Standings) -> Measure:
    if figure == MISTAKES:
        return measures.mistakes_measure(kind or ALL, rates_in(standings).reader)
    return measures.MEASURES[figure]


def _seats(question: Question, row: Standing, opponent: Standing | None) -> QuerySet[Player]:
    wanted = {"camp": question.camp, "role": question.role}
    seats = row.players().filter(
        _RESULTS.get(question.result, Q()), **{name: v for name, v in wanted.items() if v}
    )
    if opponent is None:
        return seats
    # They meet only where neither also sits in the other's camp.
    # No subquery names the outer seat: SQLite would read all of a row's seats again for each.
    own, others = (each.players().values("game") for each in (row, opponent))
    for camp in CAMPS:
        mixed = Q(game__in=others.filter(camp=camp)) | Q(game__in=own.exclude(camp=camp))
        seats = seats.exclude(Q(camp=camp) & mixed)
    return seats.filter(game__in=others)
