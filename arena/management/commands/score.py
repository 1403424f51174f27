from collections.abc import Iterator
from typing import Any

from django.core.management.base import CommandParser
from django.utils import translation

from arena.management.base import WolfcastCommand
from arena.management.logs import find_log
from arena.management.tables import text_table
from arena.presentation.score_columns import COLUMNS, GRADES, NOTHING
from games.werewolf.scoring.columns import DIMENSIONS, METRICS
from games.werewolf.scoring.scorecard import Scorecard

Seat = dict[str, Any]


class Command(WolfcastCommand):
    help = "Score a game from its log: theory of mind, table metrics, and logic or luck."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("game", metavar="FILE|ID", help="a game's file, or a stored game's id")
        self.add_json_argument(parser)
        parser.add_argument(
            "--trace", action="store_true", help="print JSON with every item that was counted"
        )

    def handle(self, *, game: str, trace: bool, **options: Any) -> None:
        self.as_json |= trace
        document = Scorecard(find_log(game, self.say)).document(trace=trace)
        self.report(document, "" if self.as_json else _for_people(document))


def _for_people(document: dict[str, Any]) -> str:
    with translation.override("en"):
        parts = list(_parts(document["seats"]))
    return "\n\n".join([*parts, f"Scorer version {document['scorer_version']}"])


def _parts(seats: list[Seat]) -> Iterator[str]:
    yield text_table(
        ["Seat", "Player", "Role", "Votes", "Skills", "Kills", "Invalid"],
        [_play(seat) for seat in seats],
        words=3,
    )
    if all(value is None for seat in seats for value in seat["tom"].values()):
        yield "This game records no beliefs, so theory of mind and logic are unscored."
        return
    yield text_table(
        ["Seat", "1st order", "(chance)", "2nd order", "Stability", "Update", "Strategy", "Depth"],
        [_mind(seat) for seat in seats],
    )
    yield text_table(
        ["Seat", "Grade", "Slips", "Impossible", "Sure, right", "Brier", "Edge (95 %)"],
        [_logic(seat) for seat in seats if seat["logic"]],
        words=2,
    )


def _play(seat: Seat) -> list[Any]:
    metrics = [seat["metrics"][name] for name in METRICS]
    return [
        *(seat["seat"], seat["name"][:40], seat["role"]),
        *(_out_of(metric["hits"], metric["of"]) if metric else NOTHING for metric in metrics),
        _out_of(seat["invalid_replies"], seat["decisions"]),
    ]


def _mind(seat: Seat) -> list[Any]:
    first, *others = (seat["tom"][name] for name in DIMENSIONS)
    values = first, seat["chances"]["first_order"], *others
    return [seat["seat"], *(NOTHING if value is None else f"{value:.2f}" for value in values)]


def _logic(seat: Seat) -> list[Any]:
    logic, points = seat["logic"], COLUMNS["read_edge"].show
    edge = logic["read_edge"]
    return [
        seat["seat"],
        GRADES[logic["grade"]][0],
        _out_of(logic["slips"], logic["answers"]),
        _out_of(logic["impossible_snapshots"], logic["snapshots"]),
        _out_of(logic["certain_right"], logic["certain"]),
        COLUMNS["brier"].show(logic["brier"]),
        f"{points(edge['value'])} ({points(edge['low'])} to {points(edge['high'])})"
        if edge
        else NOTHING,
    ]


def _out_of(hits: int, of: int) -> str:
    return f"{hits}/{of}" if of else NOTHING
