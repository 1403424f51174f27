"""The kinds of contest, by their logs."""

from typing import Any

from games.core.logs import parse_document
from games.debate.log import FORMAT, DebateLog, DebateSetup
from games.debate.log import Player as DebatePlayer
from games.werewolf.rules.log import GameLog, Player, Setup, parse_log

AnyLog = GameLog | DebateLog
AnySetup = Setup | DebateSetup
AnyPlayer = Player | DebatePlayer


def parse_any_log(document: Any) -> AnyLog:
    if isinstance(document, dict) and document.get("format") == FORMAT:
        return parse_document(DebateLog, document)
    return parse_log(document)
