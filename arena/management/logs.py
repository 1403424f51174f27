"""The `FILE|ID` argument of the commands that look at one game."""

import os
from itertools import islice
from pathlib import Path

from games.core.errors import WolfcastError
from games.core.records import printable
from games.files.decoding import Note
from games.logs import AnyLog
from games.models import Game
from games.werewolf.rules.log import GameLog


def stored_game(file_or_id: str) -> Game | None:
    """None if it names a file."""
    if os.access(file_or_id, os.F_OK):
        return None
    if game := Game.objects.filter(id=printable(file_or_id)).first():
        return game
    raise WolfcastError(f"there is no file and no game called {file_or_id!r}")


def find_log(file_or_id: str, note: Note) -> GameLog:
    if isinstance(log := find_any_log(file_or_id, note), GameLog):
        return log
    raise WolfcastError(f"{file_or_id} is a debate, and this command is for games of Werewolf")


def find_any_log(file_or_id: str, note: Note) -> AnyLog:
    """The game in a file of any importable format, checked as at import, or a stored game."""
    if game := stored_game(file_or_id):
        return game.any_log
    from games.importers import read_paths  # A stored game needs none of the importers.

    reading, *others = islice(read_paths([Path(file_or_id)], note), 2)
    if others:
        raise WolfcastError(f"{file_or_id} holds several games: name one file")
    if reading.log is None:
        raise WolfcastError(reading.message) from reading.error
    return reading.log
