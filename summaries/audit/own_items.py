"""The user's own records as an audit's items."""

from collections.abc import Sequence
from typing import IO

from games.core.errors import WolfcastError
from games.core.languages import DEFAULT_LANGUAGE, LANGUAGES
from games.files.decoding import Note, unheard
from games.files.rows import FLAGS, Layout, Row, read_rows
from summaries.audit.items import MAX_ITEMS, Item, work_case
from summaries.models.audits import LONGEST_ID

# Each has a bootstrap of its own, and a line in every chart.
MOST_DOMAINS = 30

_TRUTHS = {"works": True, "broken": False, "yes": True, "no": False} | FLAGS
_LANGUAGES = {code: code for code in LANGUAGES} | {"": DEFAULT_LANGUAGE}


def read_items(
    file: IO[bytes], name: str, note: Note = unheard, most: int = MAX_ITEMS
) -> tuple[Item, ...]:
    layout = Layout(
        "items",
        required=("task", "report", "evidence", "truth"),
        optional=("excerpt", "id", "domain", "language"),
        most_rows=most,
    )
    line_of_id: dict[str, int] = {}
    line_of_record: dict[tuple[str, str], int] = {}
    domains: dict[str, str] = {}

    def item_of(row: Row) -> Item:
        # `Mail` and `mail` are one domain, which goes by its first spelling.
        domain = domains.setdefault(row.word("domain") or "other", row.name("domain") or "other")
        item = _item(row, len(line_of_id) + 1, domain)
        if (line := line_of_id.setdefault(item.id, row.line)) != row.line:
            raise WolfcastError(f"line {line} has the id {item.id!r} too")
        # Counted twice, it would make the intervals too narrow.
        if (line := line_of_record.setdefault((item.background, item.full), row.line)) != row.line:
            raise WolfcastError(f"line {line} has the same task, report and evidence")
        if len(domains) > MOST_DOMAINS:
            raise WolfcastError(f"there are more than {MOST_DOMAINS} domains")
        return item

    return tuple(read_rows(file, name, layout, item_of, note))


def without_excerpt(items: Sequence[Item]) -> int:
    return sum(not item.excerpt for item in items)


def _item(row: Row, number: int, domain: str) -> Item:
    for column in ("id", "domain"):
        if len(row[column]) > LONGEST_ID:
            raise WolfcastError(f"`{column}` is longer than {LONGEST_ID} characters")
    if row["excerpt"] == row["evidence"]:
        raise WolfcastError("`excerpt` is the whole evidence; leave out what decides the matter")
    language = row.choice("language", _LANGUAGES)
    background, claim = work_case(row["task"], row["report"], language)
    return Item(
        id=row.name("id") or f"item-{number:04}",
        domain=domain,
        fault="" if row.choice("truth", _TRUTHS) else "broken",
        language=language,
        background=background,
        claim=claim,
        full=row["evidence"],
        excerpt=row["excerpt"] if row.has("excerpt") else "",
    )
