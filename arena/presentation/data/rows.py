"""The tables' rows, read a batch of games at a time so that memory does not grow with them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from itertools import islice
from typing import Any

from django.db.models import F, QuerySet

from arena.presentation.data import schema
from arena.presentation.data.schema import Table
from arena.publishing.models import Match
from arena.publishing.people import unwilling_people
from games.models import Fixture, Game, ModelCall, Player, SeatScore
from games.queries.entrants import entrant_of
from games.queries.filtered import pools_of, rated_among
from summaries.models import DebateScore, FoundMistake, Verdict

BATCH = 100

Row = dict[str, Any]


def batches(games: QuerySet[Game]) -> Iterator["Batch"]:
    ids = games.order_by("finished_at", "pk").values_list("pk", flat=True).iterator()
    while some := list(islice(ids, BATCH)):
        yield Batch(some)


class Batch:
    """Some games, with their rows of `games` and, without the scores, of `seats`."""

    def __init__(self, ids: Sequence[str]) -> None:
        found = Game.objects.annotate(
            scorer_version=F("score__scorer_version"), reader=F("reading__reader")
        ).in_bulk(ids)
        pools, rated, private = pools_of(ids), rated_among(ids), _private(ids)
        tournaments = defaultdict(list)
        fixtures = Fixture.objects.filter(game__in=ids, tournament__evolution=None)
        for game_id, slug in fixtures.values_list("game", "tournament__slug"):
            tournaments[game_id].append(slug)
        self.seats: dict[str, list[Row]] = defaultdict(list)
        for player in Player.objects.filter(game__in=found).prefetch_related(
            "contestant", "playbook"
        ):
            player.game = found[player.game_id]
            self.seats[player.game_id].append(_seat(player))
        self.games: list[Row] = [
            {
                "game": game.pk,
                "kind": game.kind,
                "finished_at": _time(game.finished_at),
                "origin": game.origin,
                "pool": pools.get(game.pk),
                "rated": game.pk in pools and game.pk in rated,
                "board": game.board,
                "language": game.language,
                "edition": game.edition or None,
                "tournaments": sorted(set(tournaments[game.pk])),
                "seed": None if (seed := game.setup.get("seed")) is None else str(seed),
                "seats": len(self.seats[game.pk]),
                "winner": game.winner or None,
                "win_type": game.win_type or None,
                "scorer_version": game.scorer_version,
                "reader": game.reader or None,
                "credit": game.setup.get("source", {}).get("credit"),
                "licence": game.setup.get("source", {}).get("licence"),
                "private": private.get(game.pk),
            }
            for game in filter(None, map(found.get, ids))  # Unless deleted since.
        ]

    def rows(self, ids: Sequence[str]) -> Iterator[tuple[Table, Iterable[Row]]]:
        """What the database has about these of its games."""
        yield schema.GAMES, (game for game in self.games if game["game"] in ids)
        yield schema.SEATS, self._scored_seats(ids)
        yield schema.MISTAKES, _stored_mistakes(ids)
        yield schema.CALLS, _calls(ids)
        yield schema.VERDICTS, _verdicts(ids)
        yield schema.DEBATE_SCORES, _debate_scores(ids)

    def _scored_seats(self, ids: Sequence[str]) -> Iterator[Row]:
        names = [column.name for column in schema.SEAT_SCORES]
        stored = SeatScore.objects.filter(score__in=ids).values("score", "player__seat", *names)
        scores = {(row["score"], row["player__seat"]): row for row in stored}
        for game_id in ids:
            for seat in self.seats[game_id]:
                yield seat | scores.get((game_id, seat["seat"]), dict.fromkeys(names))


def _private(ids: Sequence[str]) -> dict[str, str]:
    """The games of which the site keeps all or a part from visitors, and why."""
    matches = Match.objects.filter(game__in=ids)
    lines = matches.values_list("pk", "live__hidden", "latest__hidden")
    reasons = {
        "held": Game.objects.filter(pk__in=ids, held=True).values_list("pk", flat=True),
        "hidden": [pk for pk, live, latest in lines if live or latest],
        "withdrawn": matches.filter(status=Match.Status.WITHDRAWN).values_list("pk", flat=True),
        "person": unwilling_people().filter(game__in=ids).values_list("game", flat=True),
    }
    return {game_id: reason for reason, games in reasons.items() for game_id in games}


def _time(moment: datetime | None) -> str | None:
    return f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}" if moment else None


def _seat(player: Player) -> Row:
    return {
        "game": player.game_id,
        "seat": player.seat,
        "name": player.name,
        "kind": player.kind,
        "model": player.model or None,
        "entrant": _entrant(player),
        "role": player.role,
        "camp": player.camp or None,
        "won": bool(player.camp) and player.camp == player.game.winner,
    }


def _entrant(player: Player) -> str:
    """A debate's people keep their names, also in an import."""
    is_named = player.game.is_debate and player.kind == Player.Kind.HUMAN
    return player.name if is_named else entrant_of(player).name


def _stored_mistakes(ids: Sequence[str]) -> Iterator[Row]:
    found = FoundMistake.objects.filter(player__game__in=ids).select_related("player")
    for row in found.order_by("pk"):
        yield {"game": row.player.game_id, **vars(row), "seat": row.player.seat}


def _calls(ids: Sequence[str]) -> Iterator[Row]:
    own = [name for name in schema.CALLS.header if name not in ("contestant", "model")]
    calls = ModelCall.objects.filter(game__in=ids).order_by("pk")
    for call in calls.values(*own, "contestant__name", model=F("contestant__model")).iterator():
        yield {
            **call,
            "contestant": call["contestant__name"],
            "started_at": _time(call["started_at"]),
            "cost": None if call["cost"] is None else float(call["cost"]),
        }


def _verdicts(ids: Sequence[str]) -> Iterator[Row]:
    for verdict in Verdict.objects.filter(game__in=ids).order_by("pk"):
        checker = verdict.giver if verdict.given_by == Verdict.Giver.MODEL else None
        yield {**vars(verdict), "game": verdict.game_id, "line": verdict.key, "checker": checker}


def _debate_scores(ids: Sequence[str]) -> Iterator[Row]:
    scores = DebateScore.objects.filter(player__game__in=ids).select_related("player", "judge")
    for score in scores.order_by("pk"):
        player, judge = score.player, score.judge.name if score.judge else None
        yield {**vars(score), "game": player.game_id, "seat": player.seat, "judge": judge}
