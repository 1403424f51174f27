from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from arena.management.game_command import GameCommand
from games.actions.importing import import_paths
from games.core.errors import WolfcastError
from games.queries.games import get_game


class Command(GameCommand):
    help = (
        "Import games and debates from files, folders, gzip or zip: Wolfcast's own logs, "
        "FanLang-9, Kaggle Game Arena, Werewolf Arena, AIWolf, LLM-Mafia and the NYU debates. "
        "The format is found from the content."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", metavar="PATH", nargs="+", help="a file or a folder")
        self.add_game_arguments(parser)

    def handle(self, *, paths: list[str], publish: bool, **options: Any) -> None:
        if "" in paths:
            raise WolfcastError("a PATH is empty")
        stored: list[tuple[str, str, bool]] = []
        refused = unproduced = 0
        with self.progress_bar("Importing") as work:
            for result in import_paths([Path(path) for path in paths], work):
                if result.game is None:
                    self.say(result.error)
                    refused += 1
                else:
                    stored.append((result.game.id, result.name, result.is_new))
        # Producing takes minutes a game, so everything is stored first.
        for game_id, name, is_new in stored:
            try:
                self.complete(get_game(game_id), publish=publish, file=name, new=is_new)
            except WolfcastError as error:
                self.say(f"{name}: stored as {game_id}, but not produced: {error}")
                unproduced += 1

        new = sum(is_new for *_, is_new in stored)
        summary = f"{new} imported, {len(stored) - new} already stored, {refused} refused"
        if unproduced:
            summary += f", {unproduced} not produced"
        if refused or unproduced:
            raise WolfcastError(summary)
        self.say(summary)

    def report(self, data: dict[str, Any], text: str) -> None:
        """Name the file too: in a batch, an id alone does not say which game it is."""
        head, *rest = text.split("\n")
        origin = data["file"] if data["new"] else f"{data['file']} (already stored)"
        super().report(data, "\n".join([f"{head}  {origin}", *rest]))
