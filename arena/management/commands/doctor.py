from collections.abc import Iterator
from typing import Any

from django.core.management.base import CommandParser

from arena import health
from arena.management.base import WolfcastCommand
from arena.management.playing import names
from games.actions.contestants import contestant_for
from games.actions.trying import try_contestant
from games.agents.bots import BOT_MODELS
from games.errors import WolfcastError
from games.models import Contestant
from games.models.calls import dollars
from media.queries import health as media_health


class Command(WolfcastCommand):
    help = "Check the database, broker, cache, files, encoder and voices, and try models if asked."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--models",
            type=names,
            nargs="?",
            const=[],
            metavar="A,B,…",
            help="try these models with one small paid call each (with no names: every contestant)",
        )
        self.add_json_argument(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        failed = []
        for name, ok, detail in self._checks(options["models"]):
            line = f"{'ok' if ok else 'FAILED':<7} {name}: {detail}"
            self.report({"check": name, "ok": ok, "detail": detail}, line)
            if not ok:
                failed.append(name)
        if failed:
            raise WolfcastError(f"not ready: {', '.join(failed)}")

    def _checks(self, models: list[str] | None) -> Iterator[health.Check]:
        _, has_database, _ = database = health.database()
        yield database
        yield health.broker()
        yield health.cache()
        yield health.file_store()
        yield from media_health()
        if models is None or not has_database:
            return
        models = models or list(Contestant.objects.values_list("name", flat=True))
        if not models:
            self.say("No contestant is registered. Name the models to try: --models A,B")
        for name in dict.fromkeys(models):
            yield self._try(name)

    def _try(self, name: str) -> health.Check:
        if name in BOT_MODELS:
            return name, True, "a built-in bot, which needs no call"
        try:
            contestant = contestant_for(name)
            with self.progress_bar(f"Trying {name}") as work:
                call = try_contestant(contestant, work)
        except WolfcastError as error:
            return name, False, str(error).removeprefix(f"{name}: ")
        if call.error:
            return name, False, f"it answers, but its reply could not be used: {call.error}"
        detail = f"answered in {call.latency:.1f} s, format {call.reply_format}"
        return name, True, f"{detail}, cost {dollars(call.cost)}"
