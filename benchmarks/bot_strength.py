"""How often the village wins, for each board and pairing of bots: the table in docs/bots.md.

    python -m benchmarks.bot_strength

The games are seeded, so every machine gives the same figures.
"""

import argparse

from games.werewolf.rules.board import builtin_boards
from games.werewolf.rules.events import GameOver
from tests.support.bots import bot_game

PAIRINGS = (
    ("bot", "bot"),
    ("bot", "bot/casual"),
    ("bot/casual", "bot"),
    ("bot", "bot/random"),
    ("bot/random", "bot"),
    ("bot/random", "bot/random"),
)


def village_share(board: str, village: str, wolves: str, games: int) -> float:
    logs = (bot_game(board, seed, models=[village], wolves=wolves) for seed in range(games))
    return sum(log.events_of(GameOver)[0].winner == "village" for log in logs) / games


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the village's share of wins.")
    parser.add_argument("--games", type=int, default=100, help="for each board and pairing")
    games, boards = parser.parse_args().games, builtin_boards()
    if games < 1:
        parser.error("--games is at least 1")
    print("| Village | Wolves |", " | ".join(f"`{board}`" for board in boards), "|")
    print("|---" * (2 + len(boards)) + "|")
    for village, wolves in PAIRINGS:
        shares = (f"{village_share(board, village, wolves, games):.0%}" for board in boards)
        print(f"| `{village}` | `{wolves}` |", " | ".join(shares), "|", flush=True)


if __name__ == "__main__":
    main()
