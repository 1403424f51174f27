"""The one CSV writer. No text in its output can become a formula in a spreadsheet."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Sequence

from django.http import HttpResponse

from games.core.records import printable

_FORMULA_STARTS = ("=", "+", "-", "@")


def csv_text(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A whole CSV document. Numbers stay numbers, and None is an empty cell."""
    document = io.StringIO()
    writer = csv.writer(document, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    for row in (header, *rows):
        writer.writerow(_cell(value) for value in row)
    return document.getvalue()


def csv_download(text: str, name: str) -> HttpResponse:
    """Without the byte order mark, Excel misreads Chinese names."""
    headers = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
    return HttpResponse(text.encode("utf-8-sig"), "text/csv; charset=utf-8", headers=headers)


def _cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    text = printable(value)
    # Spreadsheets skip leading blanks, and in East Asian locales take full-width signs too.
    start = unicodedata.normalize("NFKC", text).lstrip()
    return f"'{text}" if start.startswith(_FORMULA_STARTS) else text
