"""The one question that a reader is asked about a seat. It is told no role, and no event."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from pydantic import ValidationError

from games.actions.calling import Question
from games.core.languages import written_language
from games.core.players import CONTESTANT_KINDS
from games.core.words import WordFile
from games.llm.messages import Message
from games.llm.schemas import one_of, strict_object
from games.models import Contestant, Game
from games.werewolf.mistakes.assertions import (
    RULES,
    SOURCES,
    TOPICS,
    Assertion,
    verified,
    words_of,
)
from games.werewolf.rules.events import Action
from games.werewolf.rules.log import GameLog
from games.werewolf.rules.roles import CAMPS, ROLES
from games.werewolf.vocabulary import phase_name
from summaries.evidence import quoted
from summaries.names import is_mere_number
from summaries.prompting import messages
from summaries.writer.replies import entries, object_with, whole_number

RULE_WORDS = WordFile("summaries", "rules")
# The characters that are kept of each thought and speech, for ever smaller contexts.
_ABRIDGEMENTS = (1200, 500, 200)
# The field of an assertion that each topic's "value" may fill.
_VALUES: dict[str, dict[str, Sequence[str]]] = {
    "role": {"role": ROLES, "camp": CAMPS},
    "pretends": {"role": ROLES, "camp": CAMPS},
    "checked": {"camp": CAMPS},
    "dealt": {"role": ROLES},
    "rule": {"rule": RULES},
}
_ABOUT_NO_SEAT = ("role", "dealt", "rule")


def seat_questions(
    reader: Contestant, log: GameLog, game: Game | None
) -> Iterator[Question[list[Assertion]]]:
    """One for each contestant with words. A bot's are templates, and a person leaves no thought."""
    for player in log.players:
        turns = [
            action
            for action in log.events_of(Action)
            if action.seat == player.seat and any(words_of(action, s).strip() for s in SOURCES)
        ]
        if player.kind in CONTESTANT_KINDS and turns:
            yield _question(reader, log, game, turns)


def _question(
    reader: Contestant, log: GameLog, game: Game | None, turns: Sequence[Action]
) -> Question[list[Assertion]]:
    seat = turns[0].seat
    assertion = strict_object(
        turn=one_of(turn.seq for turn in turns),
        source=one_of(SOURCES),
        quote={"type": "string"},
        topic=one_of(TOPICS),
        seat=one_of([*log.roles, "none"]),
        value=one_of([*ROLES, *CAMPS, *log.roles, *RULES, "none"]),
    )
    return Question(
        contestant=reader,
        purpose="read",
        messages=_prompt(log, turns, None),
        shorter=lambda: (_prompt(log, turns, limit) for limit in _ABRIDGEMENTS),
        schema=strict_object(assertions={"type": "array", "items": assertion}),
        read=partial(_read, log, {turn.seq for turn in turns}),
        language=written_language(log.language),
        game=game,
        seat=seat,
    )


def _prompt(log: GameLog, turns: Sequence[Action], limit: int | None) -> list[Message]:
    language = written_language(log.language)
    shown = [
        {
            "seq": turn.seq,
            "when": phase_name(turn.phase, turn.round, language),
            "words": {s: quoted(text, limit) for s in SOURCES if (text := words_of(turn, s))},
        }
        for turn in turns
    ]
    return messages(
        "read",
        language,
        roles=ROLES,
        rules=RULE_WORDS.table(language),
        names={p.seat: quoted(p.name) for p in log.players if not is_mere_number(p.name)},
        seat=turns[0].seat,
        turns=shown,
    )


def _read(log: GameLog, turns: set[int], reply: str) -> list[Assertion]:
    document = object_with("assertions", reply, written_language(log.language))
    given = filter(None, map(_assertion, entries(document, "assertions")))
    found = (verified(log, said) for said in given if said.seq in turns)
    return list(dict.fromkeys(filter(None, found)))


def _assertion(entry: Mapping[str, Any]) -> Assertion | None:
    topic, value = str(entry.get("topic")), entry.get("value")
    fields = {name: value for name, known in _VALUES.get(topic, {}).items() if value in known}
    try:
        return Assertion.model_validate(
            {
                "seq": whole_number(entry.get("turn")),
                "said_in": entry.get("source"),
                "topic": topic,
                "quote": entry.get("quote"),
                "target": None if topic in _ABOUT_NO_SEAT else whole_number(entry.get("seat")),
                "voted_for": whole_number(value) if topic == "voted" else None,
                **fields,
            }
        )
    except ValidationError:
        return None
