"""Whole games played by the built-in bots, in memory."""

from games.werewolf.agents.bots import bot_name, make_bot
from games.werewolf.rules.board import builtin_boards
from games.werewolf.rules.engine import play_out
from games.werewolf.rules.log import LoggedBoard, Player, Setup
from games.werewolf.rules.roles import WOLVES


def bot_game(board="standard-9", seed=1, language="en", models=("bot",), *, wolves=None):
    """`board` is a built-in board's name or a Board. `models` are dealt round the table, but
    the wolves' seats go to the bot `wolves` if one is named."""
    board = builtin_boards()[board] if isinstance(board, str) else board
    players = []
    for seat, role in enumerate(board.deal(seed), 1):
        model = wolves if wolves and role in WOLVES else models[(seat - 1) % len(models)]
        name = bot_name(seat, language)
        players.append(Player(seat=seat, name=name, role=role, model=model))
    setup = Setup(
        language=language,
        seed=seed,
        board=LoggedBoard(name=board.name, rules=board.rules),
        players=players,
    )
    return play_out(setup, {player.seat: make_bot(player.model, seed) for player in players})
