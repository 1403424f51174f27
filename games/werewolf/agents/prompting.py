"""Words a seat's view and its decision for a model. The wording itself is in games/words/."""

import hashlib
import random
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial

from jinja2 import Environment

from games.core.languages import LANGUAGES, Language, listed, written_language
from games.core.prompts import prompt_templates, quoted
from games.core.words import WordFile, words_folder
from games.llm.messages import Message
from games.werewolf import vocabulary
from games.werewolf.playbooks.notes import Notes
from games.werewolf.rules.decisions import Decision
from games.werewolf.rules.roles import GODS, camp_of
from games.werewolf.rules.view import SeatView

# Raise it when the prompts ask for something else, so that results are no longer comparable.
_EDITION = 2
_LENGTHS = WordFile("games", "prompts/lengths")
_KEPT_THOUGHTS = 1000


@cache
def prompt_version() -> str:
    """The edition and a digest of the templates, so that no edit goes unrecorded."""
    files = sorted(words_folder("games").glob("*/prompts/*.j2"))
    texts = [file.read_text("utf-8") for file in files if file.stem != "reflect"]
    lengths = {language: _LENGTHS.table(language) for language in LANGUAGES}
    return f"{_EDITION}+{hashlib.sha256(repr([texts, lengths]).encode()).hexdigest()[:8]}"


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
    language = written_language(view.language)
    context = {
        "board": view.board,
        "rules": view.rules,
        "gods": [role for role in view.board if role in GODS],
        "seats": view.seats,
        "lengths": _LENGTHS.table(language),
        "me": view.seat,
        "others": [seat for seat in view.seats if seat != view.seat],
        "role": view.role,
        "camp": vocabulary.CAMP_NAMES[language][camp_of(view.role)],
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


@cache
def templates(language: Language) -> Environment:
    seat = partial(vocabulary.seat_name, language=language)
    environment = prompt_templates("games", language)
    environment.filters |= {
        "quote": quoted,
        "seat": seat,
        "seats": lambda seats: listed([*map(seat, seats or [None])], language),
        "role": vocabulary.ROLE_NAMES[language].__getitem__,
        "phase": partial(vocabulary.phase_name, language=language),
        "listed": lambda items: listed(list(items), language),
    }
    return environment
