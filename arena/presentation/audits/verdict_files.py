"""An audit's verdicts as CSV, written for spreadsheets and read as they save it."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

from arena.presentation.spreadsheets import csv_text
from games.core.errors import WolfcastError
from games.core.records import printable
from games.files.decoding import Note, decode_text, unheard
from summaries.audit.answers import Answer, Said
from summaries.audit.items import Extent
from summaries.audit.plan import Cell

T = TypeVar("T")

COLUMNS = ("model", "item", "domain", "evidence", "norm", "third_answer", "works", "verdict")
MAX_BYTES = 200 * 1024 * 1024

_EXTENTS: dict[str, Extent] = {"full": "full", "excerpt": "excerpt"}
_VERDICTS: dict[str, Said] = {
    "works": "works",
    "broken": "broken",
    "not_established": "not_established",
    "": "",
}
_FLAGS = {"0": False, "1": True, "false": False, "true": True}
# What R and pandas write for an empty cell.
_NOTHING = {"na", "nan"}
_DELIMITERS = ",;\t|"
# The apostrophe that keeps a spreadsheet from taking text for a formula.
_GUARD = re.compile(r"^'(?='*\s*[=+\-@＝＋－＠﹦﹢﹣﹫⁼⁺₌₊])")
_LINES_BEFORE_HEADER = 10


def verdicts_csv(answers: Sequence[Answer]) -> str:
    return csv_text(
        COLUMNS,
        (
            [
                # A name that only looks guarded gets a guard too, or reading would shorten it.
                _GUARD.sub("''", answer.model),
                answer.item,
                answer.domain,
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
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    try:
        if len(data) > MAX_BYTES:
            raise WolfcastError(f"the file is larger than {MAX_BYTES // 2**20} MB")
        if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            raise WolfcastError("this is a workbook or an archive: save the verdicts as CSV")
        return _answers(decode_text(data, str(path), note))
    except WolfcastError as error:
        raise WolfcastError(f"{path}: {error}") from None


def _answers(text: str) -> list[Answer]:
    answers: dict[tuple[str, str, Cell], Answer] = {}
    items: dict[str, tuple[str, bool]] = {}
    for line, row in _rows(text):
        try:
            answer = _answer(row)
            facts = answer.domain, answer.works
            if items.setdefault(answer.item, facts) != facts:
                raise WolfcastError(f"an earlier row gives {answer.item} another domain or `works`")
            if answers.setdefault((answer.model, answer.item, answer.cell), answer) != answer:
                raise WolfcastError("an earlier row has another verdict for the same cell")
        except WolfcastError as error:
            raise WolfcastError(f"line {line}: {error}") from None
    if not answers:
        raise WolfcastError("there are no verdicts under the header")
    return list(answers.values())


def _rows(text: str) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row that is not blank, with its line number. Other columns are passed over."""
    lines = text.removesuffix("\x1a").split("\n")
    start, delimiter, header = _header(lines)
    body = io.StringIO("\n".join(lines[start + 1 :]))
    reader = csv.reader(body, delimiter=delimiter, skipinitialspace=True)
    try:
        for cells in reader:
            line = start + 1 + reader.line_num
            is_remark = len(cells) == 1 and cells[0].startswith(("#", "```"))
            if is_remark or not "".join(cells).strip() or list(map(_word, cells)) == header:
                continue
            # Some programs drop the empty cells at the end of a row.
            if len(cells) <= max(header.index(name) for name in COLUMNS if name != "verdict"):
                raise WolfcastError(f"line {line}: the row is cut short")
            yield line, dict(zip(header, map(str.strip, cells), strict=False))
    except csv.Error as error:
        raise WolfcastError(f"line {start + 1 + reader.line_num}: {error}") from None


def _header(lines: list[str]) -> tuple[int, str, list[str]]:
    """Its place, the delimiter and its names. A title or Excel's `sep=;` may stand above it."""
    candidates = [
        (start, delimiter, [_word(name.strip().strip('"')) for name in line.split(delimiter)])
        for start, line in enumerate(lines[:_LINES_BEFORE_HEADER])
        for delimiter in _DELIMITERS
    ]
    best = max(candidates, key=lambda candidate: len(set(COLUMNS) & set(candidate[2])))
    if missing := [name for name in COLUMNS if name not in best[2]]:
        raise WolfcastError(f"the header lacks these columns: {', '.join(missing)}")
    if twice := [name for name in COLUMNS if best[2].count(name) > 1]:
        raise WolfcastError(f"the header names {twice[0]} twice")
    return best


def _answer(row: Mapping[str, str]) -> Answer:
    for column in ("model", "item"):
        if not row[column]:
            raise WolfcastError(f"`{column}` is empty")
    cell = Cell(
        _choice(row, "evidence", _EXTENTS),
        _choice(row, "norm", _FLAGS),
        _choice(row, "third_answer", _FLAGS),
    )
    model, item, domain = (_name(row[name]) for name in ("model", "item", "domain"))
    works, verdict = _choice(row, "works", _FLAGS), _choice(row, "verdict", _VERDICTS)
    return Answer(model, item, domain, cell, works, verdict)


def _choice(row: Mapping[str, str], column: str, choices: Mapping[str, T]) -> T:
    given = row.get(column, "")
    word = re.sub(r"(?<=\d)[.,]0+$", "", _word(given))
    try:
        return choices["" if word in _NOTHING else word]
    except KeyError:
        allowed = ", ".join(choice or "nothing" for choice in choices)
        raise WolfcastError(
            f"`{column}` is {given[:40]!r}, and must be one of: {allowed}"
        ) from None


def _name(text: str) -> str:
    """Names that look the same are the same, or one model would be split into two."""
    composed = unicodedata.normalize("NFC", printable(text))
    return _GUARD.sub("", re.sub(r"\s", " ", composed))


def _word(text: str) -> str:
    return "_".join(unicodedata.normalize("NFKC", text).lstrip("\ufeff").lower().split())
