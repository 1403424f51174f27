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
from games.queries.playbooks import find_entry
from games.werewolf.agents.bots import BOT_MODELS, bot_name
from games.werewolf.rules.board import Board
from games.werewolf.rules.log import Player
from games.werewolf.vocabulary import agent_name, guest_name


def has_people(models: Sequence[str]) -> bool:
    return any(map(_is_person, models))


def has_agents(models: Sequence[str]) -> bool:
    found = (find_entry(name) for name in models if not is_bot(name))
    return any(entry and entry.contestant.is_agent for entry in found)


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
            f"not {len(models)}",
            "too_many_players",
        )
    if unknown := [name for name in models if is_bot(name) and name not in BOT_MODELS]:
        raise WolfcastError(f"there is no bot {unknown[0]!r}; the bots are {', '.join(BOT_MODELS)}")
    known = {n: entry_for(n) for n in dict.fromkeys(models) if not (is_bot(n) or _is_person(n))}
    agents = {name for name, entry in known.items() if entry.contestant.is_agent}
    dealt = _dealt(board, models, agents, seed)
    machines = {seat: name for seat, name in dealt.items() if not _is_person(name)}
    entries = {seat: known[name] for seat, name in machines.items() if name in known}
    written = written_language(language)
    names = distinct_names(
        dict.fromkeys(dealt, guest_name(written))
        | {seat: str(entries.get(seat) or bot_name(seat, language)) for seat in machines}
        | {s: agent_name(str(entries[s]), written) for s in entries if dealt[s] in agents}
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


def _dealt(board: Board, models: Sequence[str], agents: set[str], seed: int) -> dict[int, str]:
    """A person or an agent takes one seat, drawn by lot, since a fixed one would give them away.

    A name for every seat, as a tournament gives, is kept to unless a person is among them.
    """
    if len(models) == board.size and not has_people(models):
        return dict(enumerate(models, 1))
    remote = [name for name in models if _is_person(name) or name in agents]
    machines = [name for name in models if name not in remote] or ["bot"]
    dealt = [*remote, *islice(cycle(machines), board.size - len(remote))]
    if remote:
        random.Random(f"{seed}:seats").shuffle(dealt)
    return dict(enumerate(dealt, 1))


def distinct_names(names: dict[int, str]) -> dict[int, str]:
    """A name that several seats share gets the seat's number."""
    uses = Counter(names.values())
    return {seat: f"{name} #{seat}" if uses[name] > 1 else name for seat, name in names.items()}
