"""Words a seat's view and its decision for a model. The wording itself is in prompts/."""

import hashlib
import json
import random
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from games import wording
from games.llm.messages import Message
from games.playbooks.notes import Notes
from games.rules.decisions import Decision
from games.rules.roles import GODS, camp_of
from games.rules.view import SeatView
from games.wording import Language

# Raise it when the prompts ask for something else, so that results are no longer comparable.
_EDITION = 2
_FOLDER = Path(__file__).parent / "prompts"
# In words for English, and in characters for Chinese.
_LENGTHS = {
    "en": {"speech": 120, "wolf_chat": 60, "reasoning": 100},
    "zh": {"speech": 200, "wolf_chat": 100, "reasoning": 160},
}
_KEPT_THOUGHTS = 1000
# Line breaks that JSON lets through, and the bracket that opens a chat template's own tokens.
_ALSO_ESCAPED = {code: f"\\u{code:04x}" for code in (0x2028, 0x2029, ord("<"))}


@cache
def prompt_version() -> str:
    """The edition and a digest of the templates, so that no edit goes unrecorded."""
    texts = [
        file.read_text("utf-8") for file in sorted(_FOLDER.glob("*/*.j2")) if file.stem != "reflect"
    ]
    return f"{_EDITION}+{hashlib.sha256(repr([texts, _LENGTHS]).encode()).hexdigest()[:8]}"


def in_seeded_order(decision: Decision, seed: str) -> Decision:
    """Models favour the first option, which must not always be the lowest seat."""
    rng = random.Random(seed)
    return replace(
        decision,
        targets=tuple(rng.sample(decision.targets, len(decision.targets))),
        choices=tuple(rng.sample(decision.choices, len(decision.choices))),
    )


def prompt(
    view: SeatView, decision: Decision, playbook: Notes | None = None, abridged: int = 0
) -> list[Message]:
    """The messages for one decision. The first `abridged` events lose their words and thoughts."""
    language = wording.written_language(view.language)
    context = {
        "board": view.board,
        "rules": view.rules,
        "gods": [role for role in view.board if role in GODS],
        "seats": view.seats,
        "lengths": _LENGTHS[language],
        "me": view.seat,
        "others": [seat for seat in view.seats if seat != view.seat],
        "role": view.role,
        "camp": wording.CAMP_NAMES[language][camp_of(view.role)],
        "note": playbook.get(view.role, "") if playbook else "",
        "allies": view.allies,
        "events": view.events,
        "abridged": abridged,
        "kept_thoughts": _KEPT_THOUGHTS,
        "alive": view.alive,
        "sheriff": view.sheriff,
        "d": decision,
        "choices": decision.choices,
        "targets": decision.targets,
    }
    rules, record, turn = (
        templates(language).get_template(f"{part}.j2").render(context).strip()
        for part in ("rules", "record", "turn")
    )
    return [
        {"role": "system", "content": rules},
        {"role": "user", "content": f"{record}\n\n{turn}"},
    ]


def shorter_prompts(
    view: SeatView, decision: Decision, playbook: Notes | None = None
) -> Iterator[list[Message]]:
    """For a small context: the oldest talk goes first, and every fact stays."""
    count = len(view.events)
    for abridged in sorted({count // 2, count * 3 // 4, count * 7 // 8, count} - {0}):
        yield prompt(view, decision, playbook, abridged)


def _quote(text: str) -> str:
    return json.dumps(text, ensure_ascii=False).translate(_ALSO_ESCAPED)


@cache
def templates(language: Language) -> Environment:
    nobody = "无人" if language == "zh" else "nobody"

    def seat(number: int | None) -> str:
        return wording.seat_name(number, language) if number else nobody

    environment = Environment(
        loader=FileSystemLoader(_FOLDER / language),
        undefined=StrictUndefined,
        trim_blocks=True,
        auto_reload=False,
    )
    environment.filters |= {
        "quote": _quote,
        "seat": seat,
        "seats": lambda seats: wording.listed([seat(s) for s in seats], language) or nobody,
        "role": wording.ROLE_NAMES[language].__getitem__,
        "phase": lambda phase, round: wording.phase_name(phase, round, language),
        "listed": lambda items: wording.listed(list(items), language),
    }
    return environment
