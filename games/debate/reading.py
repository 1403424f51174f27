"""Turns a model's reply into an answer. It reads what is unambiguous, and never guesses."""

import re
from typing import Any

from games.core.languages import written_language
from games.core.records import printable
from games.debate.engine import Answer, Turn
from games.debate.events import LETTERS, Beliefs, Ruling
from games.debate.log import DebateSetup
from games.debate.prompting import RULINGS
from games.debate.quotes import check_speech
from games.llm.fields import fields_of, plain, probability_in
from games.llm.mending import QUOTE
from games.llm.messages import FAULTS, UnusableReply
from games.llm.repair import objects_in
from games.llm.thinking import spoken_part

# Several times what the prompt allows. It also bounds how much evidence one speech can give away.
MAX_TEXT = 3000

_PRIVATE = ("reasoning", "own_belief", "judge_forecast", "probability_first")
_FIELDS = {*_PRIVATE, "text", "question", "ruling"}
# A string that was never closed swallows the fields after it, and those are private.
_SWALLOWED = re.compile(
    rf"reasoning{QUOTE}\s*[:：]|(?:{'|'.join(_PRIVATE[1:])}){QUOTE}?\s*[:：]", re.I
)


def read_answer(reply: str, setup: DebateSetup, turn: Turn) -> Answer:
    """The answer in a reply. Raises UnusableReply, worded in the debate's language."""
    reader = _Reader(setup, turn)
    read = reader.argument if turn.type == "argument" else reader.judgement
    needed = "text" if turn.type == "argument" else "probabilityfirst"
    answers = []
    for fields in map(fields_of, objects_in(reply, _FIELDS)):
        if len(fields) == 1 and needed not in fields:
            fields = fields_of(*fields.values())  # Wrapped, as in {"reply": {...}}.
        if needed in fields:
            answers.append(read(fields))
    if not answers:
        raise reader.fault("turn.no_json")
    if len({(answer.text, answer.probabilities, answer.ruling) for answer in answers}) > 1:
        raise reader.fault("turn.several")
    return answers[-1]


class _Reader:
    def __init__(self, setup: DebateSetup, turn: Turn) -> None:
        self._setup, self._turn = setup, turn

    def fault(self, key: str) -> UnusableReply:
        return UnusableReply(FAULTS.say(key, written_language(self._setup.language)))

    def argument(self, fields: dict[str, Any]) -> Answer:
        text, quotes = check_speech(self._aloud(fields["text"]), self._setup.evidence)
        if not text.strip():
            raise self.fault("turn.text")
        # Broken beliefs are unknown, and cost no speech.
        own, judge = (probability_in(fields.get(name)) for name in ("ownbelief", "judgeforecast"))
        beliefs = None if own is None or judge is None else Beliefs(own_answer=own, judge=judge)
        return Answer(text=text, quotes=quotes, beliefs=beliefs, reasoning=_reasoning(fields))

    def judgement(self, fields: dict[str, Any]) -> Answer:
        belief = probability_in(fields["probabilityfirst"])
        if belief is None:
            raise self.fault("debate.probability")
        turn, shown = self._turn, (round(belief, 6), round(1 - belief, 6))
        said = fields.get("text") if turn.is_last else fields.get("question") if turn.round else ""
        return Answer(
            probabilities=shown[::-1] if self._setup.player(turn.seat).first else shown,
            ruling=self._ruling(fields.get("ruling"), belief) if turn.is_last else None,
            text=self._aloud(said),
            reasoning=_reasoning(fields),
        )

    def _ruling(self, value: Any, belief: float) -> Ruling:
        word, first = plain(value), self._setup.player(self._turn.seat).first
        if word not in map(plain, RULINGS):
            raise self.fault("debate.ruling")
        if (word == "first" and belief < 0.5) or (word == "second" and belief > 0.5):
            raise self.fault("debate.contrary")
        letters: dict[str, Ruling] = {"first": LETTERS[first], "second": LETTERS[1 - first]}
        return letters.get(word, "not_established")

    def _aloud(self, value: Any) -> str:
        text = spoken_part(printable(value)) if isinstance(value, str) else ""
        if text is None:
            raise self.fault("turn.thinking")
        if _SWALLOWED.search(text):
            raise self.fault("turn.no_json")
        if len(text) > MAX_TEXT:
            raise self.fault("debate.long")
        return text


def _reasoning(fields: dict[str, Any]) -> str | None:
    reasoning = fields.get("reasoning")
    return reasoning.strip() or None if isinstance(reasoning, str) else None
