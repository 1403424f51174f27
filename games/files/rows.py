"""The rows of a user's table: CSV however a spreadsheet saved it, or JSON Lines."""

import csv
import json
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import islice
from typing import IO, Any, TypeVar

from games.core.errors import WolfcastError
from games.core.records import printable
from games.files.decoding import Note, decode_text, unheard
from games.files.documents import parse_json, unfenced
from games.files.limits import MEGABYTE

T = TypeVar("T")

FLAGS = {"0": False, "1": True, "false": False, "true": True}
# The csv module takes little more, and its limit can be raised only for the whole process.
LONGEST_CELL = 100_000

_DELIMITERS = ",;\t|"
# For a table of one column, in which a comma is text.
_NO_DELIMITER = "\x1f"
_LINES_BEFORE_HEADER = 10
# `evidence_text` is this like `evidence`.
_ALIKE = 0.75
_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_JSON_LINES = re.compile(r"\s*(?:(?:#|//).*\n\s*)*\{")
_JSON_LIST = re.compile(r"\s*\[\s*\{")
# Output that was captured from a terminal has them.
_COLOUR_CODES = re.compile(r"\x1b\[[0-9;]*[mK]")
_QUOTING = 'put the whole cell in quotes, and write each quote in it as ""'

_Cells = Iterator[tuple[int, dict[str, str]]]


@dataclass(frozen=True)
class Layout:
    """What a kind of table holds. Column names are in lower case, with `_` for a space."""

    # What the rows are, in the plural, for messages.
    subject: str
    required: tuple[str, ...]
    optional: tuple[str, ...] = ()
    # The required columns in which a cell may be empty.
    may_be_empty: tuple[str, ...] = ()
    # The optional columns whose loss changes what a row means. A misspelling of one is refused.
    vital: tuple[str, ...] = ()
    most_rows: int | None = None
    most_megabytes: int = 20
    # Without it, cells that slip fail their columns' checks, so untidy rows can be read.
    free_text: bool = True

    @property
    def columns(self) -> tuple[str, ...]:
        return self.required + self.optional

    @property
    def filled(self) -> list[str]:
        return [column for column in self.required if column not in self.may_be_empty]


@dataclass(frozen=True)
class Row:
    # The line of the file on which it begins.
    line: int
    cells: Mapping[str, str]

    def __getitem__(self, column: str) -> str:
        """Empty where an optional column is absent."""
        return self.cells.get(column, "")

    def has(self, column: str) -> bool:
        """R and pandas write NA or NaN for an empty cell."""
        return self[column].lower() not in ("", "na", "nan")

    def name(self, column: str) -> str:
        """Names that look the same are the same, or one thing would be split into two."""
        return re.sub(r"\s", " ", self[column])

    def word(self, column: str) -> str:
        """The same in any letter case or width."""
        return _word(self[column])

    def choice(self, column: str, choices: Mapping[str, T]) -> T:
        """What the cell's word stands for. `choices[""]`, if any, is for an empty cell."""
        word = re.sub(r"(?<=\d)[.,]0+$", "", self.word(column)) if self.has(column) else ""
        if word not in choices:
            allowed = ", ".join(choice or "nothing" for choice in choices)
            raise WolfcastError(
                f"`{column}` is {self[column][:40]!r}, and must be one of: {allowed}"
            )
        return choices[word]


def read_rows(
    file: IO[bytes], name: str, layout: Layout, meaning: Callable[[Row], T], note: Note = unheard
) -> list[T]:
    """What `meaning` makes of each row. Any error, its own too, names the file and the row."""
    meant: list[T] = []
    seen: set[str] = set()
    with _at(name):
        text = _text(file, name, layout, note)
        source = _json_rows if _JSON_LINES.match(text) else _csv_rows
        for line, cells in source(text, layout):
            if len(meant) == layout.most_rows:
                raise WolfcastError(
                    f"there are more than {layout.most_rows:,} {layout.subject}", "table_size"
                )
            seen.update(cells)
            with _at(f"line {line}"):
                meant.append(meaning(_row(line, cells, layout)))
        if not meant:
            raise WolfcastError(f"there are no {layout.subject} under the header")
        unused = sorted(seen - {"", *layout.columns})
        _refuse_misspelt(unused, [column for column in layout.vital if column not in seen])
    # One of them may still be an optional column, under another name.
    if unused:
        note(printable(f"{name}: these columns are not used: {', '.join(unused)[:200]}"))
    return meant


def _refuse_misspelt(unused: Sequence[str], lacking: Sequence[str]) -> None:
    for column in lacking:
        if alike := get_close_matches(column, unused, 1, _ALIKE):
            raise WolfcastError(
                f"the column {printable(alike[0])!r} would not be read: call it `{column}`, or "
                "give it a name that is not so like that",
                "table_columns",
            )


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except WolfcastError as error:
        raise WolfcastError(f"{place}: {error}", error.code or "table_row") from None


def _text(file: IO[bytes], name: str, layout: Layout, note: Note) -> str:
    limit = layout.most_megabytes * MEGABYTE
    data = file.read(limit + 1)
    if len(data) > limit:
        raise WolfcastError(f"the file is larger than {layout.most_megabytes} MB", "table_size")
    if data.startswith(_WORKBOOK_MARKS):
        raise WolfcastError(
            f"this is a workbook or an archive: save the {layout.subject} as CSV", "table_format"
        )
    text = unfenced(decode_text(data, name, note).removesuffix("\x1a"))
    if _JSON_LIST.match(text):
        raise WolfcastError(
            "this is a JSON list: save it as JSON Lines, one object on each line", "table_format"
        )
    return text


def _row(line: int, cells: Mapping[str, str], layout: Layout) -> Row:
    known = {column: _plain(cells[column]) for column in layout.columns if column in cells}
    for column in layout.filled:
        if not known.get(column):
            raise WolfcastError(f"`{column}` is {'empty' if column in known else 'missing'}")
    for column, cell in known.items():
        if len(cell) > LONGEST_CELL:
            raise WolfcastError(f"`{column}` is longer than {LONGEST_CELL:,} characters")
    return Row(line, known)


def _plain(cell: str) -> str:
    return unicodedata.normalize("NFC", printable(_COLOUR_CODES.sub("", cell))).strip()


def _json_rows(text: str, layout: Layout) -> _Cells:
    for line, source in enumerate(text.split("\n"), 1):
        source = source.lstrip("\ufeff").strip()
        if not source or source.startswith(("#", "//")):
            continue
        with _at(f"line {line}"):
            try:
                record = parse_json(source)
            except WolfcastError as error:
                cause = str(error).removeprefix("line 1, ")
                raise WolfcastError(f"{cause}; each line must be one whole object") from None
            if not isinstance(record, dict):
                raise WolfcastError("each line must be one JSON object")
            names = list(map(_word, record))
            _refuse_doubles(names, layout, "the object")
        yield line, dict(zip(names, map(_json_cell, record.values()), strict=True))


def _json_cell(value: Any) -> str:
    if isinstance(value, list) and all(isinstance(part, str) for part in value):
        return "\n".join(value)
    if value is None or isinstance(value, str):
        return value or ""
    return json.dumps(value, ensure_ascii=False)


def _csv_rows(text: str, layout: Layout) -> _Cells:
    lines = text.split("\n")
    start, delimiter, header = _header(lines, layout)
    # Some programs drop the empty cells at the end of a row.
    fewest = max(header.index(column) for column in layout.filled) + 1
    for line, cells, astray in _records(lines, start + 1, delimiter):
        swallows_a_row = any(later.count(delimiter) >= fewest - 1 for later in astray[1:])
        if astray and (layout.free_text or swallows_a_row):
            raise WolfcastError(f"line {line}: a quote is left open or astray; {_QUOTING}")
        is_remark = len(cells) == 1 < fewest and cells[0].startswith(("#", "```"))
        if is_remark or not "".join(cells).strip() or _is_header(cells, header):
            continue
        if len(cells) < fewest:
            raise WolfcastError(f"line {line}: the row is cut short")
        if layout.free_text and "".join(cells[len(header) :]).strip():
            raise WolfcastError(
                f"line {line}: the row has more cells than the header; if one holds "
                f"{delimiter!r}, {_QUOTING}"
            )
        yield line, dict(zip(header, cells, strict=False))


def _records(
    lines: Sequence[str], start: int, delimiter: str
) -> Iterator[tuple[int, list[str], Sequence[str]]]:
    """The number of each one's first line, its cells, and its lines if a quote is astray."""
    # The csv module lets a stray quote swallow rows; in strict mode it refuses a space after one.
    mark = re.escape(delimiter)
    cell = rf'(?: *"[^"]*(?:""[^"]*)*" *|(?! *")[^{mark}\n]*)'
    well_quoted = re.compile(f"{cell}(?:{mark}{cell})*")
    body = (line + "\n" for line in islice(lines, start, None))
    reader, first = csv.reader(body, delimiter=delimiter, skipinitialspace=True), start
    try:
        for cells in reader:
            end = start + reader.line_num
            own = lines[first:end]
            yield first + 1, cells, () if well_quoted.fullmatch("\n".join(own)) else own
            first = end
    except csv.Error:
        raise WolfcastError(
            f"line {first + 1}: a cell is longer than {LONGEST_CELL:,} characters, or a quote is "
            "left open"
        ) from None


def _header(lines: Sequence[str], layout: Layout) -> tuple[int, str, list[str]]:
    """Its place, the delimiter and its names. A title or Excel's `sep=;` may stand above it."""
    written = ((place, line) for place, line in enumerate(lines) if line.strip(_DELIMITERS + ' "'))
    candidates = [
        (place, delimiter, _names(line, delimiter))
        for place, line in islice(written, _LINES_BEFORE_HEADER)
        for delimiter in _DELIMITERS
    ]
    start, delimiter, names = max(
        candidates, key=lambda found: len({*layout.columns} & {*found[2]}), default=(0, ",", [""])
    )
    if missing := [column for column in layout.required if column not in names]:
        raise WolfcastError(
            f"the header lacks these columns: {', '.join(missing)}", "table_columns"
        )
    _refuse_doubles(names, layout, "the header")
    return start, delimiter if len(names) > 1 else _NO_DELIMITER, names


def _names(line: str, delimiter: str) -> list[str]:
    try:
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        return []
    return list(map(_word, cells))


def _is_header(cells: Iterable[str], header: list[str]) -> bool:
    """Files that were joined repeat it."""
    return [_word(cell[:100]) for cell in cells] == header


def _refuse_doubles(names: list[str], layout: Layout, holder: str) -> None:
    if twice := [column for column in layout.columns if names.count(column) > 1]:
        raise WolfcastError(f"{holder} names {twice[0]} twice")


def _word(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text).lstrip("\ufeff").strip().strip('"')
    return "_".join(plain.lower().split())
