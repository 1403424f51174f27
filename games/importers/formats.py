"""Detects a file's format from its content, and checks the resulting log."""

import re
from typing import Any

from games.core.errors import LogError
from games.debate import log as debates
from games.debate import nyu
from games.files.decoding import DecodingError, Note, decode_text
from games.files.documents import ONE_GAME_A_FILE, parse_json, unfenced
from games.logs import AnyLog, parse_any_log
from games.werewolf.importers import aiwolf, fanlang, kaggle, llm_mafia, werewolf_arena
from games.werewolf.rules.log import FORMAT

_FOREIGN = (
    "not a game in a format that Wolfcast reads "
    "(Wolfcast, FanLang-9, Kaggle Game Arena, Werewolf Arena, AIWolf, LLM-Mafia or an NYU debate)"
)
_JSON_START = re.compile(r"\s*((//.*\n\s*)?\{|\[\s*[\[{\]])")
_HEAD = 4096
_TAR_MARK_AT = 257


class NotAGame(LogError):
    """The file does not even begin like a game."""

    code = "not_a_game"


def parse(data: bytes, name: str, note: Note) -> Any:
    """The file's JSON, or its text if it is an AIWolf log."""
    if data.startswith(b"ustar", _TAR_MARK_AT):
        raise NotAGame(
            "this is a tar archive: unpack it first, or pack the games as a zip", "archive_closed"
        )
    try:
        text = unfenced(decode_text(data, name, note))
    except DecodingError as error:
        raise NotAGame(str(error), error.code) from error
    if aiwolf.FIRST_LINE.match(text):
        return text
    if _JSON_START.match(text[:_HEAD]):
        return parse_json(text.rstrip())
    raise NotAGame(f"line 1: {_FOREIGN}" if text.strip() else "the file is empty")


def to_log(document: Any) -> AnyLog:
    if isinstance(document, str):
        return aiwolf.read(document)
    if isinstance(document, list):
        raise LogError(f"the JSON is a list, not a game: {ONE_GAME_A_FILE}")
    if isinstance(document, dict):
        if document.get("format") in (FORMAT, debates.FORMAT):
            return parse_any_log(document)
        if aiwolf.is_json_log(document):
            raise LogError(
                "this is an AIWolf server's JSON log, which records its requests to the agents: "
                "import the .log file that the server wrote for the same game",
                "aiwolf_json",
            )
        for module in (fanlang, kaggle, werewolf_arena, llm_mafia, nyu):
            if module.recognises(document):
                log: AnyLog = module.read(document)
                return log
    raise LogError(f"the JSON is {_FOREIGN}")
