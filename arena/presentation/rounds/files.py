"""A round's report as Markdown, and its table as a picture."""

import re
from dataclasses import astuple

from django.conf import settings

from arena.presentation.rounds.reports import Item, Row, sections_of, table_in
from arena.publishing.queries import public_url
from games.models import Round
from media.covers.design import TableDesign

# Markup, HTML, and what a renderer would make a link, a mention or a formula of.
_MARKUP = re.compile(r"[\\`*_\[\]<>|~&#!@$]|:(?=//)|(?<=www)\.|^[-+=]|(?<=\d)[.)](?= )")


def markdown_of(ended: Round) -> str:
    table = table_in(ended)

    def line(row: Row) -> str:
        cells = astuple(row) if table.headings.move else astuple(row)[:-1]
        return f"| {' | '.join(map(_text, cells))} |"

    rule = "|--:|---|--:|--:|--:|" + "--:|" * bool(table.headings.move)
    blocks = [
        f"# {_text(table.title)}",
        _text(" · ".join(table.facts)),
        "\n".join([line(table.headings), rule, *map(line, table.rows)]),
        *map(_text, table.notes),
    ]
    for section in sections_of(ended):
        items = "\n".join(map(_item, section.items))
        blocks += [f"## {_text(section.heading)}", items, _text(section.note)]
    blocks.append(f"<{public_url(ended.get_absolute_url())}>")
    return "\n\n".join(filter(None, blocks)) + "\n"


def design_of(ended: Round) -> TableDesign:
    table = table_in(ended)
    return TableDesign(
        title=table.title,
        subtitle=" · ".join(table.facts),
        headings=astuple(table.headings),
        rows=tuple(map(astuple, table.rows)),
        notes=(table.verdict, *table.notes),
        seed=ended.tournament.slug,
    )


def picture_of(design: TableDesign) -> bytes:
    # Pillow is loaded at first use: most web processes never draw.
    from media.covers.drawing import jpeg_of
    from media.covers.tables import drawn_table

    return jpeg_of(drawn_table(design, settings.WOLFCAST_FONT))


def _item(item: Item) -> str:
    link = f"[{_text(item.link)}]({public_url(item.path)})" if item.path else ""
    quote = f"\n  > {_text(item.quote)}" if item.quote else ""
    return f"- {' '.join(filter(None, [_text(item.text), link]))}{quote}"


def _text(words: str) -> str:
    """On one line, and as text whatever it holds."""
    visible = "".join(letter for letter in " ".join(words.split()) if letter.isprintable())
    return _MARKUP.sub(lambda mark: f"\\{mark[0]}", visible)
