from pathlib import Path

from games.files.decoding import Note, unheard
from games.files.toml_files import read_toml
from games.werewolf.rules.board import Board, BoardError, builtin_boards, read_board


def find_board(name_or_path: str, note: Note = unheard) -> Board:
    """A built-in board, or one from a TOML file."""
    builtin = builtin_boards()
    if name_or_path in builtin:
        return builtin[name_or_path]
    path = Path(name_or_path).expanduser()
    if not path.is_file():
        raise BoardError(
            f"{name_or_path!r} is neither a board ({', '.join(builtin)}) nor a TOML file"
        )
    board = read_toml(path, lambda settings: read_board(settings, path.stem), note)
    # Results are compared by the board's name.
    if (namesake := builtin.get(board.name)) and not _same_game(board, namesake):
        raise BoardError(
            f"{path}: {board.name} is a built-in board with other roles or rules; "
            'give yours another name, as in name = "my-board"'
        )
    return board


def _same_game(one: Board, other: Board) -> bool:
    return one.rules == other.rules and one.deal(0) == other.deal(0)
