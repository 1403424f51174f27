"""An audit's verdicts as CSV, written for spreadsheets and read as they save it."""

import re
from collections.abc import Sequence
from pathlib import Path

from arena.presentation.spreadsheets import csv_text
from games.core.errors import WolfcastError
from games.files.decoding import Note, unheard
from games.files.rows import FLAGS, Layout, Row, read_rows
from summaries.audit.answers import Answer, Said
from summaries.audit.items import Extent
from summaries.audit.plan import Cell

COLUMNS = ("model", "item", "domain", "evidence", "norm", "third_answer", "works", "verdict")

_LAYOUT = Layout(
    "verdicts", COLUMNS, may_be_empty=("domain", "verdict"), most_megabytes=200, free_text=False
)
_EXTENTS: dict[str, Extent] = {"full": "full", "excerpt": "excerpt"}
_VERDICTS: dict[str, Said] = {
    "works": "works",
    "broken": "broken",
    "not_established": "not_established",
    "": "",
}
# The apostrophe that keeps a spreadsheet from taking text for a formula.
_GUARD = re.compile(r"^'(?='*\s*[=+\-@＝＋－＠﹦﹢﹣﹫⁼⁺₌₊])")


def verdicts_csv(answers: Sequence[Answer]) -> str:
    return csv_text(
        COLUMNS,
        (
            [
                # A name that only looks guarded gets a guard too, or reading would shorten it.
                *(_GUARD.sub("''", name) for name in (answer.model, answer.item, answer.domain)),
                answer.cell.evidence,
                int(answer.cell.norm),
                int(answer.cell.third_answer),
                int(answer.works),
                answer.verdict,
            ]
            for answer in answers
        ),
    )


def read_verdicts(path: Path, note: Note = unheard) -> list[Answer]:
    answers: dict[tuple[str, str, Cell], Answer] = {}
    items: dict[str, tuple[str, bool]] = {}

    def take(row: Row) -> None:
        answer = _answer(row)
        facts = answer.domain, answer.works
        if items.setdefault(answer.item, facts) != facts:
            raise WolfcastError(f"an earlier row gives {answer.item} another domain or `works`")
        if answers.setdefault((answer.model, answer.item, answer.cell), answer) != answer:
            raise WolfcastError("an earlier row has another verdict for the same cell")

    with path.open("rb") as file:
        read_rows(file, str(path), _LAYOUT, take, note)
    return list(answers.values())


def _answer(row: Row) -> Answer:
    cell = Cell(
        row.choice("evidence", _EXTENTS),
        row.choice("norm", FLAGS),
        row.choice("third_answer", FLAGS),
    )
    model, item, domain = (_GUARD.sub("", row.name(name)) for name in ("model", "item", "domain"))
    works, verdict = row.choice("works", FLAGS), row.choice("verdict", _VERDICTS)
    return Answer(model, item, domain, cell, works, verdict)
