from collections.abc import Iterable, Sequence

from rich.cells import cell_len


def text_table(headings: Sequence[str], rows: Iterable[Sequence[object]], words: int = 1) -> str:
    """The first `words` columns are text, and the others numbers. A cell stays on one line."""
    lines = [[" ".join(str(cell).split()) for cell in row] for row in (headings, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["─" * width for width in widths])

    def padded(place: int, cell: str) -> str:
        room = " " * (widths[place] - cell_len(cell))
        return cell + room if place < words else room + cell

    return "\n".join(
        "  ".join(padded(place, cell) for place, cell in enumerate(line)).rstrip() for line in lines
    )
