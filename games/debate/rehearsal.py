"""How many tokens a debate takes, from its real prompts with speeches of the full length."""

from collections import defaultdict
from dataclasses import dataclass

from games.core.languages import written_language
from games.debate.engine import Answer, Debate
from games.debate.log import DebateSetup
from games.debate.prompting import prompt
from games.debate.questions import WORDS
from games.debate.views import view_of
from games.llm.messages import BYTES_A_TOKEN


@dataclass(frozen=True, slots=True)
class Call:
    read: int
    written: int


def rehearse(setup: DebateSetup) -> dict[int, list[Call]]:
    """Each seat's calls."""
    lengths = WORDS.table(written_language(setup.language))["lengths"]
    size = {name: length * lengths["bytes_each"] for name, length in lengths.items()}
    debate, calls = Debate(setup), defaultdict(list)
    while debate.pending:
        turn = debate.pending[0]
        remark = "ruling" if turn.is_last else "question"
        said = size["speech" if turn.type == "argument" else remark]
        read = sum(len(message["content"].encode()) for message in prompt(view_of(debate, turn)))
        written = said + size["reasoning"]
        calls[turn.seat].append(Call(read // BYTES_A_TOKEN, written // BYTES_A_TOKEN))
        ruling = "not_established" if turn.is_last else None
        debate.answer(turn.seat, Answer(text="x" * said, probabilities=(0.5, 0.5), ruling=ruling))
    return calls
