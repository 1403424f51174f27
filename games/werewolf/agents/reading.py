"""Turns a model's reply into an answer. It reads what is unambiguous, and never guesses."""

import re
from typing import Any

from games.core.languages import written_language
from games.core.records import printable
from games.llm.fields import fields_of
from games.llm.mending import QUOTE, Unreadable
from games.llm.messages import FAULTS, UnusableReply
from games.llm.repair import objects_in
from games.llm.thinking import spoken_part, without_thoughts
from games.werewolf.agents.beliefs import read_beliefs, read_claims
from games.werewolf.agents.synonyms import choice_in, means_nobody, seat_in
from games.werewolf.rules.decisions import Answer, Choice, Decision
from games.werewolf.rules.view import SeatView

# Several times what the prompt allows. Every other seat pays to read a speech, turn after turn.
MAX_TEXT = 3000

_ACTION_FIELDS = {"choice", "target", "text"}
_FIELDS = {
    *_ACTION_FIELDS,
    *("reasoning", "claims", "checks", "player_beliefs", "beliefs"),
    *("seat", "camp", "role", "confidence", "sees_me_as"),
}
# A string that was never closed swallows the fields after it, and those are private.
_SWALLOWED = re.compile(
    rf"reasoning{QUOTE}\s*(?:[:：=]|{QUOTE})|{QUOTE}(?:[,，\n]\s*)?reasoning\s*[:：=]"
    rf"|(?:player_beliefs|sees_me_as){QUOTE}?\s*[:：]",
    re.I,
)


def read_answer(reply: str, view: SeatView, decision: Decision) -> Answer:
    """The legal answer in a reply. Raises UnusableReply, worded in the game's language."""
    reader = _Reader(view, decision)
    answers = [reader.answer(fields) for fields in _candidates(reply, decision)]
    if not answers:
        raise reader.fault("no_json")
    if len({(answer.choice, answer.target, answer.text) for answer in answers}) > 1:
        raise reader.fault("several")
    return answers[-1]


def _candidates(reply: str, decision: Decision) -> list[dict[str, Any]]:
    found = []
    for value in objects_in(reply, _FIELDS):
        fields = fields_of(value)
        if len(fields) == 1 and _ACTION_FIELDS.isdisjoint(fields):
            fields = fields_of(*fields.values())  # Wrapped, as in {"reply": {...}}.
        if not _ACTION_FIELDS.isdisjoint(fields):
            found.append(fields)
    if found or decision.needs_text:
        # Bare prose is never taken for a speech: it may be a refusal, or private thoughts.
        return found
    word = without_thoughts(reply)
    if decision.choices:
        return [{"choice": word}] if choice_in(word) else []
    return [{"target": word}] if seat_in(word) or means_nobody(word) else []


class _Reader:
    def __init__(self, view: SeatView, decision: Decision) -> None:
        self._view, self._decision = view, decision

    def fault(self, name: str, legal: object = "") -> UnusableReply:
        language = written_language(self._view.language)
        return UnusableReply(FAULTS.say(f"turn.{name}", language, legal=legal))

    def answer(self, fields: dict[str, Any]) -> Answer:
        choice = self._choice(fields)
        speaks = self._decision.needs_text and choice in (None, "speak")
        in_public = speaks and self._decision.type == "speech"
        reasoning = fields.get("reasoning")
        if isinstance(reasoning, Unreadable):
            raise self.fault("reasoning")
        return Answer(
            choice=choice,
            target=self._target(fields, choice),
            text=self._text(fields.get("text")) if speaks else "",
            claims=read_claims(fields.get("claims"), self._view) if in_public else None,
            reasoning=reasoning.strip() or None if isinstance(reasoning, str) else None,
            player_beliefs=read_beliefs(
                fields.get("playerbeliefs", fields.get("beliefs")), self._view
            ),
        )

    def _choice(self, fields: dict[str, Any]) -> Choice | None:
        legal = self._decision.choices
        choice = choice_in(fields["choice"]) if "choice" in fields else None
        if "speak" in legal and ("choice" not in fields or choice == "none"):
            return "speak"
        if legal and choice not in legal:
            raise self.fault("choice", _quoted(legal))
        return choice if legal else None

    def _target(self, fields: dict[str, Any], choice: Choice | None) -> int | None:
        decision, named = self._decision, fields.get("target")
        seat = seat_in(named)
        if choice == "antidote":
            if named and not means_nobody(named) and seat != decision.victim:
                raise self.fault("antidote", decision.victim)
            return None
        if not decision.targets or choice in ("none", "speak"):
            return None
        if seat in decision.targets:
            return seat
        if choice in ("poison", "challenge"):
            raise self.fault("target", _quoted(decision.targets))
        if "target" in fields and (means_nobody(named) or seat == 0):
            return None
        raise self.fault("target", _quoted((*decision.targets, "none")))

    def _text(self, value: Any) -> str:
        text = spoken_part(printable(value)) if isinstance(value, str) else ""
        if text is None:
            raise self.fault("thinking")
        if not text or _SWALLOWED.search(text):
            raise self.fault("text")
        if len(text) > MAX_TEXT:
            raise self.fault("long")
        return text


def _quoted(values: tuple[object, ...]) -> str:
    return ", ".join(f'"{value}"' for value in values)
