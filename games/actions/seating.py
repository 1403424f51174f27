import random
import secrets
from collections import Counter
from collections.abc import Sequence
from itertools import cycle, islice

from games.actions.playbooks import entry_for
from games.core.errors import WolfcastError
from games.core.languages import written_language
from games.core.players import PERSON, is_bot
from games.models import Contestant
from games.werewolf.agents.bots import BOT_MODELS, bot_name
from games.werewolf.rules.board import Board
from games.werewolf.rules.log import Player
from games.werewolf.vocabulary import guest_name


def has_people(models: Sequence[str]) -> bool:
    return any(map(_is_person, models))


def secret_seed() -> int:
    """Too large for a player to work out the deal by trying seeds, and still exact in JSON."""
    return secrets.randbits(53)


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
    dealt = _dealt(board, models, seed)
    machines = {seat: name for seat, name in dealt.items() if not _is_person(name)}
    known = {n: entry_for(n) for n in dict.fromkeys(machines.values()) if not is_bot(n)}
    entries = {seat: known[name] for seat, name in machines.items() if name in known}
    names = distinct_names(
        dict.fromkeys(dealt, guest_name(written_language(language)))
        | {seat: str(entries.get(seat) or bot_name(seat, language)) for seat in machines}
    )
    players = [
        Player(
            seat=seat,
            name=names[seat],
            role=role,
            model=entries[seat].contestant.model if seat in entries else machines.get(seat),
            playbook=entries[seat].logged_playbook if seat in entries else None,
        )
        for seat, role in enumerate(board.deal(seed), 1)
    ]
    return players, {seat: entry.contestant for seat, entry in entries.items()}


def _is_person(name: str) -> bool:
    return name.lower() == PERSON


def _dealt(board: Board, models: Sequence[str], seed: int) -> dict[int, str]:
    """Each person takes one seat, drawn by lot, since a fixed one would give them away."""
    people = [name for name in models if _is_person(name)]
    machines = [name for name in models if not _is_person(name)] or ["bot"]
    dealt = [*people, *islice(cycle(machines), board.size - len(people))]
    if people:
        random.Random(f"{seed}:seats").shuffle(dealt)
    return dict(enumerate(dealt, 1))


def distinct_names(names: dict[int, str]) -> dict[int, str]:
    """A name that several seats share gets the seat's number."""
    uses = Counter(names.values())
    return {seat: f"{name} #{seat}" if uses[name] > 1 else name for seat, name in names.items()}
