"""The one CSV writer. No text in its output can become a formula in a spreadsheet."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Sequence
from typing import TextIO

from django.http import HttpResponse

from games.core.records import printable

# Without the byte order mark, Excel misreads Chinese names.
ENCODING = "utf-8-sig"
_FORMULA_STARTS = ("=", "+", "-", "@")


def write_csv(file: TextIO, rows: Iterable[Iterable[object]]) -> int:
    """Returns how many rows. Numbers stay numbers, None is empty, and a list is spaced text."""
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    count = 0
    for row in rows:
        writer.writerow(map(_cell, row))
        count += 1
    return count


def csv_text(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A whole CSV document."""
    document = io.StringIO()
    write_csv(document, (header, *rows))
    return document.getvalue()


def csv_download(text: str, name: str) -> HttpResponse:
    headers = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
    return HttpResponse(text.encode(ENCODING), "text/csv; charset=utf-8", headers=headers)


def _cell(value: object) -> object:
    if not isinstance(value, str):
        return _cell(" ".join(map(str, value))) if isinstance(value, (list, tuple)) else value
    if value.isascii() and value.isidentifier():  # Most cells of a large table are one word.
        return value
    text = printable(value)
    # Spreadsheets skip leading blanks, and in East Asian locales take full-width signs too.
    start = unicodedata.normalize("NFKC", text).lstrip()
    return f"'{text}" if start.startswith(_FORMULA_STARTS) else text
