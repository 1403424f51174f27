"""What pages call a board, a model and a result. Search finds a match by the same words."""

import re
from collections import Counter
from collections.abc import Collection

from django.utils.translation import pgettext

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


