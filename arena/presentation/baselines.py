"""What players who do not think score, as `python -m benchmarks.scoring --unthinking` found."""

import json
from pathlib import Path
from typing import Any

from django.utils.translation import gettext_lazy as _

from arena.presentation.score_columns import COLUMNS
from games.werewolf.scoring.columns import DIMENSIONS

BASELINES_FILE = Path(__file__).with_suffix(".json")

_PLAYERS = {
    "thinking": _("Thinks (our strongest bot)"),
    "frozen": _("Keeps one random guess"),
    "noisy": _("Guesses afresh each time"),
    "credulous": _("Believes the latest claim"),
    "flat": _("Always answers “villager”"),
}


def baselines_table() -> dict[str, Any]:
    measured = json.loads(BASELINES_FILE.read_text("utf-8"))
    rows = [(label, measured["scores"][name]) for name, label in _PLAYERS.items()]
    return {
        "games": measured["games"],
        "columns": [COLUMNS[name] for name in DIMENSIONS],
        "rows": [
            (label, [COLUMNS[name].show(scores[name]) for name in DIMENSIONS])
            for label, scores in [*rows, (_("Chance"), measured["chance"])]
        ],
    }
