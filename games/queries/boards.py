from pathlib import Path

from games.errors import WolfcastError
from games.importers.decoding import decode_text
from games.rules.board import Board, BoardError, builtin_boards, parse_board

MAX_BOARD_BYTES = 64_000


def find_board(name_or_path: str) -> Board:
    """A built-in board by its name, or a user's board from its TOML file."""
    builtin = builtin_boards()
    if name_or_path in builtin:
        return builtin[name_or_path]
    path = Path(name_or_path).expanduser()
    if not path.is_file():
        raise BoardError(
            f"{name_or_path!r} is neither a board ({', '.join(builtin)}) nor a TOML file"
        )
    if path.stat().st_size > MAX_BOARD_BYTES:
        raise BoardError(f"{path}: a board's file has at most {MAX_BOARD_BYTES} bytes")
    try:
        # A board copied from a web page has no-break spaces, which TOML does not allow.
        board = parse_board(decode_text(path.read_bytes()).replace("\xa0", " "), path.stem)
    except WolfcastError as error:
        raise BoardError(f"{path}: {error}") from error
    # Results are compared by the board's name.
    if (namesake := builtin.get(board.name)) and not _same_game(board, namesake):
        raise BoardError(
            f"{path}: {board.name} is a built-in board with other roles or rules; "
            'give yours another name, as in name = "my-board"'
        )
    return board


def _same_game(one: Board, other: Board) -> bool:
    return one.rules == other.rules and one.deal(0) == other.deal(0)
