"""The `FILE|ID` argument of the commands that look at one game."""

import os
from itertools import islice
from pathlib import Path

from games.core.errors import WolfcastError
from games.core.records import printable
from games.files.decoding import Note
from games.models import Game
from games.werewolf.importers import read_paths
from games.werewolf.rules.log import GameLog


def find_log(file_or_id: str, note: Note) -> GameLog:
    """The game in a file of any importable format, checked as at import, or a stored game."""
    if not os.access(file_or_id, os.F_OK):
        game = Game.objects.filter(id=printable(file_or_id)).first()
        if game is None:
            raise WolfcastError(f"there is no file and no game called {file_or_id!r}")
        return game.log
    reading, *others = islice(read_paths([Path(file_or_id)], note), 2)
    if others:
        raise WolfcastError(f"{file_or_id} holds several games: name one file")
    if reading.log is None:
        raise WolfcastError(reading.message) from reading.error
    return reading.log
