"""What roles, camps, seats and phases are called in each language."""

from collections.abc import Sequence

from games.core.languages import LANGUAGES, Language, listed
from games.core.words import WordFile
from games.werewolf.rules.events import Phase, WinType
from games.werewolf.rules.roles import Camp, Role

VOCABULARY = WordFile("games", "vocabulary")
_TABLES = {language: VOCABULARY.table(language) for language in LANGUAGES}
ROLE_NAMES: dict[Language, dict[Role, str]] = {k: v["roles"] for k, v in _TABLES.items()}
CAMP_NAMES: dict[Language, dict[Camp, str]] = {k: v["camps"] for k, v in _TABLES.items()}
WIN_TYPE_NAMES: dict[Language, dict[WinType, str]] = {k: v["win_types"] for k, v in _TABLES.items()}


def seat_name(seat: int | None, language: Language) -> str:
    return VOCABULARY.say("seat" if seat else "nobody", language, seat=seat)


def seat_names(seats: Sequence[int], language: Language) -> str:
    """`Seats 1, 2 and 3`, as it is said aloud."""
    names = listed([seat_name(seat, language) for seat in seats], language)
    if len(seats) < 2:
        return names
    return VOCABULARY.say(
        "seats", language, names=names, numbers=listed([*map(str, seats)], language)
    )


def phase_name(phase: Phase, round: int, language: Language) -> str:
    return VOCABULARY.say(phase if round else "prologue", language, round=round)


def agent_name(name: str, language: Language) -> str:
    """Marked in the log itself, so that no story, stage or video takes it for a model."""
    return VOCABULARY.say("agent", language, name=name)


def guest_name(language: Language) -> str:
    return VOCABULARY.say("guest", language)
