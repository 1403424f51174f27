"""A round, for a command's text and its JSON."""

from dataclasses import asdict
from typing import Any

from django.utils import translation

from arena.presentation.rounds.findings import established
from arena.publishing.queries import public_url
from games.models import Round


def round_text(ended: Round) -> str:
    heading = f"Round {ended.number} ended with game {ended.last_fixture}"
    with translation.override("en"):
        findings = established(ended)
    return "\n".join([f"{heading}: {public_url(ended.get_absolute_url())}", *findings])


def round_document(ended: Round) -> dict[str, Any]:
    table = ended.table
    ranked = table.established
    return {
        "number": ended.number,
        "url": public_url(ended.get_absolute_url()),
        "first_game": ended.first_fixture,
        "last_game": ended.last_fixture,
        "stop": ended.stop or None,
        "rows": [
            row.model_dump(exclude={"lookup"}) | {"rank_established": row.key in ranked}
            for row in table.rows
        ],
        "differences": list(map(asdict, table.differences)),
    }
