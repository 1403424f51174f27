from collections import Counter
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from arena.management.game_command import GameCommand
from arena.outages import outage_behind
from arena.pipeline.jobs.actions import enqueue, pause_queued
from arena.pipeline.jobs.running import stages_left
from arena.pipeline.registry import plan
from arena.publishing.models import Match
from games.actions.importing import import_paths
from games.core.errors import Paused, WolfcastError
from games.models import Game
from games.queries.games import get_game


class Command(GameCommand):
    help = (
        "Import games and debates from files, folders, gzip or zip: Wolfcast's own logs, "
        "FanLang-9, Kaggle Game Arena, Werewolf Arena, AIWolf, LLM-Mafia and the NYU debates. "
        "The format is found from the content."
    )
    after_outage = (
        "Once that is mended, run this command again: it stores no game twice. "
        "Or `wolfcast resume` finishes those that are stored."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", metavar="PATH", nargs="+", help="a file or a folder")
        self.add_game_arguments(parser)

    def handle(self, *, paths: list[str], publish: bool, **options: Any) -> None:
        if "" in paths:
            raise WolfcastError("a PATH is empty")
        stages, jobs = plan(publish=publish), dict[str, int]()
        stored: list[tuple[str, str, bool]] = []
        faults: Counter[str] = Counter()

        def queue(game: Game) -> None:
            jobs[game.pk] = enqueue(stages, game).pk

        try:
            # Producing takes minutes a game, so everything is stored first.
            with self.progress_bar("Importing") as work:
                for result in import_paths([Path(path) for path in paths], work, queue):
                    if result.game is None:
                        self.say(result.error)
                        faults["refused"] += 1
                    else:
                        stored.append((result.game.id, result.name, result.is_new))
            for game_id, name, is_new in stored:
                game = get_game(game_id)
                left = stages_left(stages, game, jobs[game_id])
                try:
                    self.run_stages(game, left, file=name, new=is_new)
                except WolfcastError as error:
                    state = _state_after_failure(game, publish)
                    faults[state] += 1
                    if outage_behind(error):  # The next game would meet it too.
                        self.say(f"{name}: stored as {game_id}, but {state}")
                        raise
                    self.say(f"{name}: stored as {game_id}, but {state}: {error}")
        except BaseException as error:
            self.say(f"Stopped early: {_summary(stored, faults)}")
            if isinstance(error, KeyboardInterrupt):  # Or a worker would go on spending.
                pause_queued(jobs.values(), Paused("interrupted", "interrupted"))
            raise
        if faults:
            raise WolfcastError(_summary(stored, faults))
        self.say(_summary(stored, faults))

    def report(self, data: dict[str, Any], text: str) -> None:
        """Name the file too: in a batch, an id alone does not say which game it is."""
        head, *rest = text.split("\n")
        origin = data["file"] if data["new"] else f"{data['file']} (already stored)"
        super().report(data, "\n".join([f"{head}  {origin}", *rest]))


def _state_after_failure(game: Game, publish: bool) -> str:
    match = Match.objects.filter(game=game).first()
    if match is None:
        return "not produced"
    if not match.is_published:
        return "not published" if publish else "unfinished"
    return "published unfinished"


def _summary(stored: list[tuple[str, str, bool]], faults: Counter[str]) -> str:
    new = sum(is_new for *_, is_new in stored)
    counts = {"imported": new, "already stored": len(stored) - new, "refused": 0, **faults}
    return ", ".join(f"{count} {state}" for state, count in counts.items())
