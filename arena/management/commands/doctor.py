from collections.abc import Iterator
from typing import Any

from django.core.management.base import CommandParser
from django.utils import timezone

from arena.management.base import WolfcastCommand, add_table_arguments, names
from arena.operations import health
from games.actions.contestants import contestant_for
from games.actions.trying import Trial, try_contestant
from games.core.errors import WolfcastError
from games.llm.retirement import retirement_warning
from games.queries.boards import find_board
from games.queries.contestants import callable_contestants
from games.werewolf.agents.bots import BOT_MODELS
from games.werewolf.agents.rehearsal import Rehearsal, rehearse
from media.queries import health as media_health

# A check, and the further fields of its JSON.
Finding = tuple[health.Check, dict[str, Any]]


class Command(WolfcastCommand):
    help = "Check the database, broker, cache, files, encoder and voices, and try models if asked."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--models",
            type=names,
            nargs="?",
            const=[],
            metavar="A,B,…",
            help="have these models play one paid turn each (with no names: every contestant)",
        )
        add_table_arguments(parser)
        self.add_json_argument(parser)

    def handle(self, **options: Any) -> None:
        failed = []
        for (name, ok, detail), more in self._findings(options):
            line = f"{'ok' if ok else 'FAILED':<7} {name}: {detail}".replace("\n", f"\n{'':<10}")
            self.report({"check": name, "ok": ok, "detail": detail, **more}, line)
            if not ok:
                failed.append(name)
        if failed:
            raise WolfcastError(f"not ready: {', '.join(failed)}")

    def _findings(self, options: dict[str, Any]) -> Iterator[Finding]:
        board, models = find_board(options["board"]), options["models"]
        _, has_database, _ = database = health.database()
        yield database, {}
        for check in (health.broker, health.cache, health.file_store):
            yield check(), {}
        yield from ((check, {}) for check in media_health())
        if models is None or not has_database:
            return
        models = models or list(callable_contestants().values_list("name", flat=True))
        if not models:
            self.say("No contestant is registered. Name the models to try: --models A,B")
        rehearsal = rehearse(board, options["language"])
        for name in dict.fromkeys(models):
            yield self._try(name, rehearsal)

    def _try(self, name: str, rehearsal: Rehearsal) -> Finding:
        if name in BOT_MODELS:
            return (name, True, "a built-in bot, which needs no call"), {}
        model = name
        try:
            contestant = contestant_for(name)
            model = contestant.model
            with self.progress_bar(f"Trying {name}") as work:
                trial = try_contestant(contestant, rehearsal, work)
        except WolfcastError as error:
            cause = str(error).removeprefix(f"{name}: ")
            retired = retirement_warning(model, timezone.localdate())
            if retired and retired not in cause:
                cause += f"\nwarning: {retired}"
            return (name, False, cause), {}
        return (name, True, "\n".join(trial.describe())), _fields(trial)


def _fields(trial: Trial) -> dict[str, Any]:

    return {
        "format": trial.reply_format,
        "streamed": trial.streamed,
        "context": trial.context,
        "input_price": trial.prices.input if trial.prices else None,
        "output_price": trial.prices.output if trial.prices else None,
        "retires_on": trial.retires_on and trial.retires_on.isoformat(),
        "game_cost": trial.game_cost,
        "warnings": list(trial.warnings),
    }
