from typing import Any

from django.core.management.base import CommandParser

from arena.management.base import WolfcastCommand
from arena.management.logs import find_any_log
from games.checking import check_log
from games.core.errors import RuleBreach, WolfcastError
from games.core.records import printable
from games.debate.log import DebateLog
from games.debate.referee import is_refereed


class Command(WolfcastCommand):
    help = "Replay a game through the rules engine, and name the first event that breaks the rules."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("game", metavar="FILE|ID", help="a game's file, or a stored game's id")
        self.add_json_argument(parser)

    def handle(self, *, game: str, **options: Any) -> None:
        # A file's name need not be valid UTF-8, and JSON must be.
        name = printable(game)
        try:
            log = find_any_log(game, self.say)
            check_log(log)
        except WolfcastError as error:
            breach = error if isinstance(error, RuleBreach) else error.__cause__
            if self.as_json:
                seq = breach.seq if isinstance(breach, RuleBreach) else None
                self.report({"id": name, "ok": False, "event": seq, "error": str(error)}, "")
            raise
        if isinstance(log, DebateLog):
            refereed, rules = is_refereed(log), f"the protocol {log.protocol}"
        else:
            refereed, rules = not log.board.house_rules, log.board.name
        events = len(log.events)
        verdict = (
            f"all {events} events follow the rules of {rules}"
            if refereed
            else f"not refereed, as it was played under other rules; its {events} events "
            "are recorded as played and agree with each other"
        )
        result = {"id": name, "ok": True, "refereed": refereed, "events": events}
        self.report(result, f"{name}: {verdict}")
