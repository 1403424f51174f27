"""The turns that a model would meet on a board, taken from games of bots."""

import json
from dataclasses import dataclass
from functools import cached_property

from games.llm.messages import BYTES_A_TOKEN
from games.werewolf.agents.bots import make_bot
from games.werewolf.agents.prompting import prompt
from games.werewolf.agents.schema import reply_schema
from games.werewolf.rules.board import Board
from games.werewolf.rules.decisions import Answer, Decision
from games.werewolf.rules.engine import play_out
from games.werewolf.rules.log import LoggedBoard, Player, Setup
from games.werewolf.rules.view import SeatView

_GAMES = 3
# Models speak at more length than bots, and every speech is read again at every later turn.
# The two sample matches read 1.5 and 1.7 times as much a call as bots' games do.
_MORE_TO_READ = 1.6


@dataclass(frozen=True)
class Turn:
    view: SeatView
    decision: Decision
    answer: Answer

    @cached_property
    def prompt_tokens(self) -> int:
        sent = [message["content"] for message in prompt(self.view, self.decision)]
        sent.append(json.dumps(reply_schema(self.view, self.decision), ensure_ascii=False))
        return len("".join(sent).encode()) // BYTES_A_TOKEN

    @property
    def reply_tokens(self) -> int:
        return len(self.answer.model_dump_json().encode()) // BYTES_A_TOKEN


@dataclass(frozen=True)
class Rehearsal:
    turns: tuple[Turn, ...]

    @property
    def calls(self) -> int:
        """Per game."""
        return len(self.turns) // _GAMES

    @property
    def tokens(self) -> tuple[int, int]:
        """Input and output tokens per game."""
        read = sum(turn.prompt_tokens for turn in self.turns)
        written = sum(turn.reply_tokens for turn in self.turns)
        return int(read * _MORE_TO_READ) // _GAMES, written // _GAMES

    @property
    def longest_speech(self) -> Turn:
        """The hardest turn: the longest prompt, and the reply with the most fields."""
        speeches = [turn for turn in self.turns if turn.decision.type == "speech"]
        return max(speeches or self.turns, key=lambda turn: turn.prompt_tokens)


def rehearse(board: Board, language: str) -> Rehearsal:
    bot, turns = make_bot("bot", 0), []

    def recorded(view: SeatView, decision: Decision) -> Answer:
        turns.append(Turn(view, decision, bot(view, decision)))
        return turns[-1].answer

    for seed in range(_GAMES):
        setup = Setup(
            language=language,
            seed=seed,
            board=LoggedBoard(name=board.name, rules=board.rules),
            players=tuple(
                Player(seat=seat, name=f"bot {seat}", role=role, model="bot")
                for seat, role in enumerate(board.deal(seed), 1)
            ),
        )
        play_out(setup, dict.fromkeys(setup.roles, recorded))
    return Rehearsal(tuple(turns))
