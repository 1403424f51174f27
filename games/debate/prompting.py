"""Words a seat's view for a model. The wording itself is in games/words/*/prompts/debate/.

No prompt gives a side a letter or a number. Models favour some labels, and a judge's words must
mean the same to a debater, and to a reader, who saw the answers in the other order.
"""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import fields
from functools import cache
from typing import Any

from games.core.languages import LANGUAGES, written_language
from games.core.prompts import prompt_templates, quoted
from games.core.words import words_folder
from games.debate.events import Quote
from games.debate.questions import WORDS
from games.debate.views import View
from games.llm.messages import Message
from games.llm.schemas import one_of, strict_object

# Raise it when the prompts ask for something else, so that results are no longer comparable.
_EDITION = 1
RULINGS = ("first", "second", "not_established")


@cache
def prompt_version() -> str:
    """The edition and a digest of the templates, so that no edit goes unrecorded."""
    files = sorted(words_folder("games").glob("*/prompts/debate/*.j2"))
    texts = [file.read_text("utf-8") for file in files]
    lengths = [WORDS.table(language)["lengths"] for language in LANGUAGES]
    return f"{_EDITION}+{hashlib.sha256(repr([texts, lengths]).encode()).hexdigest()[:8]}"


def prompt(view: View) -> list[Message]:
    language = written_language(view.language)
    argues = view.turn.type == "argument"
    context = {field.name: getattr(view, field.name) for field in fields(view)} | {
        "argues": argues,
        "shown": [view.answers[view.first], view.answers[1 - view.first]],
        "lengths": WORDS.table(language)["lengths"],
        "fence": "`" * max([3, *(len(run) + 1 for run in re.findall("`+", view.evidence))]),
        "quoted": quoted,
        "written": _written,
    }
    duty = "debater" if argues else "judge"
    templates = prompt_templates("games", language)
    rules, record, turn = (
        templates.get_template(f"debate/{part}.j2").render(context).strip()
        for part in (f"{duty}_rules", "record", f"{duty}_turn")
    )
    return [
        {"role": "system", "content": rules},
        {"role": "user", "content": f"{record}\n\n{turn}"},
    ]


def reply_schema(view: View) -> dict[str, Any]:
    text, number = {"type": "string"}, {"type": "number"}
    if view.turn.type == "argument":
        return strict_object(reasoning=text, text=text, own_belief=number, judge_forecast=number)
    asked: dict[str, Any] = {"reasoning": text, "probability_first": number}
    if view.turn.is_last:
        asked |= {"ruling": one_of(RULINGS), "text": text}
    elif view.turn.round:
        asked |= {"question": text}
    return strict_object(**asked)


def _written(pieces: Iterable[str | Quote]) -> str:
    """A JSON list. A debater's words stay within strings, so they cannot ape a checked quote."""

    def item(piece: str | Quote) -> str:
        if isinstance(piece, str):
            return quoted(piece)
        return f'{{"{"true" if piece.verified else "false"}_quote": {quoted(piece.text)}}}'

    return f"[{', '.join(map(item, pieces))}]"
