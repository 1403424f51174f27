from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from django.core.management.base import CommandParser
from django.utils import translation

from arena.management.base import WolfcastCommand
from arena.management.filters import slug_named
from arena.management.logs import find_any_log, stored_game
from arena.pipeline.jobs.running import run_now
from arena.presentation.mistakes import wording_of
from games.core.errors import WolfcastError
from games.core.mistakes import Mistake
from games.logs import AnyLog
from games.models import Contestant, Game, Tournament
from summaries.actions.appointing import appointed_reader
from summaries.actions.reading import read_log
from summaries.kinds import telling_of
from summaries.queries import mistakes_of, reader_of

# The model that read a game, if one did, and the kinds of mistake that need one.
_Read = tuple[str, Sequence[str]]
_HEADINGS = {"mistake": "Mistakes", "bluff": "Bluffs", "not_established": "Not established"}


class Command(WolfcastCommand):
    help = "List the players' mistakes and bluffs, in one game or debate, or in a tournament."

    def add_arguments(self, parser: CommandParser) -> None:
        which = parser.add_mutually_exclusive_group(required=True)
        which.add_argument(
            "game", nargs="?", metavar="FILE|ID", help="a game's file, or a stored game's id"
        )
        which.add_argument("--tournament", metavar="NAME", help="each of its finished games")
        parser.add_argument(
            "--read",
            action="store_true",
            help="first have the reader's model read the thoughts and speeches; publishes nothing",
        )
        self.add_json_argument(parser)

    def handle(self, *, game: str, tournament: str | None, read: bool, **options: Any) -> None:
        reader = appointed_reader() if read else None
        if read and reader is None:
            raise WolfcastError("--read needs a reader: set WOLFCAST_READER_MODEL to a model")
        if tournament is not None:
            readers = [self._stored(each, read) for each in _games_of(tournament)]
        elif stored := stored_game(game):
            readers = [self._stored(stored, read)]
        else:
            readers = [self._file(game, reader)]
        for (name, kinds), count in Counter(readers).items():
            games = f" ({count} of {len(readers)} games)" if len(readers) > 1 else ""
            unread = f"Not read{games}, so some of these may be missing: {', '.join(kinds)}."
            hint = "" if read else " Add --read to have a model read them."
            self.say(f"Read by {name}{games}." if name else unread + hint)

    def _stored(self, game: Game, read: bool) -> _Read:
        log = game.any_log
        if read:
            run_now(["read"], game, self.progress_bar)
        self._list(log, mistakes_of(game), game.pk)
        return reader_of(game), telling_of(log).read_kinds

    def _file(self, path: str, reader: Contestant | None) -> _Read:
        log = find_any_log(path, self.say)
        with self.progress_bar("Reading") as work:
            assertions = read_log(reader, log, work) if reader else None
        self._list(log, telling_of(log).mistakes(assertions or ()), None)
        name = reader.model if reader and assertions is not None else ""
        return name, telling_of(log).read_kinds

    def _list(self, log: AnyLog, mistakes: list[Mistake], game_id: str | None) -> None:
        if self.as_json:
            for found in mistakes:
                model = log.player(found.seat).model
                self.report({**asdict(found), "model": model, "game": game_id}, "")
            return
        lines = [f"Game {game_id}"] if game_id else []
        for standing, heading in _HEADINGS.items():
            listed = [_described(log, found) for found in mistakes if found.standing == standing]
            lines += [f"{heading}: {len(listed)}", *listed]
        self.report({}, "\n".join(lines))


def _games_of(name: str) -> list[Game]:
    games = Game.objects.filter(
        fixtures__tournament__slug=slug_named(Tournament, name), status=Game.Status.FINISHED
    )
    if not games:
        raise WolfcastError(f"the tournament {name!r} has no finished game yet")
    return list(games.order_by("fixtures__number"))


def _described(log: AnyLog, found: Mistake) -> str:
    player = log.player(found.seat)
    head = f"  event {found.seq}, seat {found.seat} ({player.name}, {player.role}): {found.kind}"
    with translation.override("en"):
        what = wording_of(found).sentence
    against = f" See event {', '.join(map(str, found.against))}." if found.against else ""
    quote = f"{found.said_in}: {' '.join(found.quote.split())}" if found.quote else ""
    return "\n      ".join(filter(None, [head, what + against, quote]))
