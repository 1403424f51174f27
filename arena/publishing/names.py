"""What pages call a board, a model and a result. Search finds a match by the same words."""

import re
from collections import Counter
from collections.abc import Collection

from django.utils.translation import pgettext

from games.core.players import kind_of
from summaries.model_names import spoken_name

# An importer names a board by its format and its number of seats.
_IMPORTED = re.compile(r"(aiwolf|fanlang|kaggle|llm-mafia|werewolf-arena)(?:-[a-z0-9]+)*?-(\d+)")
_SOURCES = {
    "aiwolf": "AIWolf",
    "fanlang": "FanLang",
    "kaggle": "Kaggle",
    "llm-mafia": "LLM-Mafia",
    "werewolf-arena": "Werewolf Arena",
}


def board_name(board: str) -> str:
    """What players call a built-in board or a debate's protocol. Any other keeps its own name."""
    if imported := _IMPORTED.fullmatch(board):
        slots = {"source": _SOURCES[imported[1]], "seats": imported[2]}
        return pgettext("board", "%(source)s, %(seats)s seats") % slots
    return {
        "quick-6": pgettext("board", "Quick 6"),
        "standard-9": pgettext("board", "Standard 9"),
        "idiot-12": pgettext("board", "Idiot 12"),
        "knight-12": pgettext("board", "Knight 12"),
        "wolf-king-12": pgettext("board", "Wolf King 12"),
        "debate": pgettext("protocol", "Debate"),
        "consultancy": pgettext("protocol", "Consultancy"),
        "direct": pgettext("protocol", "The judge alone"),
    }.get(board, board)


def result_names() -> list[tuple[str, str]]:
    return [
        ("village", pgettext("result", "The village wins")),
        ("wolves", pgettext("result", "The wolves win")),
        ("draw", pgettext("result", "A draw")),
    ]


def verdict_names() -> list[tuple[str, str]]:
    return [
        ("a", pgettext("result", "Verdict: answer A")),
        ("b", pgettext("result", "Verdict: answer B")),
        ("not_established", pgettext("result", "Verdict: not established")),
    ]


def model_labels(models: Collection[str]) -> dict[str, str]:
    """As people say them. Those that would sound alike keep their ids."""
    uses = Counter(map(_model_label, models))
    return {m: name if uses[name := _model_label(m)] == 1 else m for m in models}


def _model_label(model: str) -> str:
    source, _, name = model.rpartition("/")
    if kind_of(model) != "model":
        return model  # As on the leaderboard. "Casual" alone would pass for a model.
    if name == "unnamed":
        return pgettext("model", "Unnamed (%s)") % _SOURCES.get(source, source)
    return spoken_name(model)
