"""The base of commands that take games through the pipeline and print a line for each."""

from typing import Any

from django.core.management.base import CommandParser

from arena.management.base import WolfcastCommand
from arena.pipeline.jobs.running import run_now
from arena.pipeline.registry import plan
from arena.publishing.models import Match
from arena.publishing.queries import public_url
from games.models import Game
from media.storing import location_of


class GameCommand(WolfcastCommand):
    def add_game_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--publish", action="store_true", help="produce the match page and publish it"
        )
        self.add_json_argument(parser)

    def complete(self, game: Game, publish: bool, **extra: Any) -> None:
        """Play the game if it is unfinished, take it through the later stages, and report it."""
        unfinished = game.status != Game.Status.FINISHED
        self.run_stages(game, plan(play=unfinished, publish=publish), **extra)

    def run_stages(self, game: Game, stages: list[str], **extra: Any) -> None:
        try:
            run_now(stages, game, self.progress_bar)
        finally:
            # Also after a failure: the id is what the user needs to go on.
            self.report_game(game, **extra)

    def report_game(self, game: Game, **extra: Any) -> None:
        game.refresh_from_db()
        data: dict[str, Any] = {
            "id": game.id,
            "status": game.status,
            "board": game.board,
            "language": game.language,
            "seed": game.setup.get("seed"),
            "winner": game.winner or None,
            "win_type": game.win_type or None,
            **_page_of(game),
            **extra,
        }
        outcome = f"{game.winner} won ({game.win_type})" if game.winner else game.win_type
        lines = [f"{game.id}  {game.board}  {outcome or game.status}"]
        if "url" in data:
            draft = "" if data["published"] else " (not published)"
            lines += [data["title"], data["url"] + draft, data["audio"] or "no audio"]
        self.report(data, "\n  ".join(lines))


def _page_of(game: Game) -> dict[str, Any]:
    match = Match.objects.select_related("latest__recording").filter(game=game).first()
    if match is None or match.latest is None:
        return {}
    recording = match.latest.recording
    return {
        "title": match.latest.title,
        "url": public_url(match.get_absolute_url()),
        "published": match.status == Match.Status.PUBLISHED,
        "audio": location_of(recording.audio) if recording else None,
    }
