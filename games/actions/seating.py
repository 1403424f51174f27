"""Who sits where, and under which name."""

from collections import Counter
from collections.abc import Sequence
from itertools import cycle, islice

from games.actions.contestants import contestant_for
from games.agents.bots import BOT_MODELS, bot_name
from games.errors import WolfcastError
from games.models import Contestant
from games.rules.board import Board
from games.rules.log import Player, is_bot


def seat_players(
    board: Board, models: Sequence[str], language: str, seed: int
) -> tuple[list[Player], dict[int, Contestant]]:
    """Deal the models round the table. Returns the players, and each model seat's contestant."""
    if not 1 <= len(models) <= board.size:
        raise WolfcastError(
            f"{board.name} has {board.size} seats, so it takes 1 to {board.size} models, "
            f"not {len(models)}"
        )
    if unknown := [name for name in models if is_bot(name) and name not in BOT_MODELS]:
        raise WolfcastError(f"there is no bot {unknown[0]!r}; the bots are {', '.join(BOT_MODELS)}")
    known = {name: contestant_for(name) for name in dict.fromkeys(models) if not is_bot(name)}
    dealt = dict(enumerate(islice(cycle(models), board.size), 1))
    contestants = {seat: known[name] for seat, name in dealt.items() if name in known}
    names = _distinct(
        {
            seat: str(contestants.get(seat) or bot_name(name, seat, language))
            for seat, name in dealt.items()
        }
    )
    players = [
        Player(
            seat=seat,
            name=names[seat],
            role=role,
            model=contestants[seat].model if seat in contestants else dealt[seat],
        )
        for seat, role in enumerate(board.deal(seed), 1)
    ]
    return players, contestants


def _distinct(names: dict[int, str]) -> dict[int, str]:
    """A name that several seats share gets the seat's number."""
    uses = Counter(names.values())
    return {seat: f"{name} #{seat}" if uses[name] > 1 else name for seat, name in names.items()}
