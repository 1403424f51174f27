"""The game's vocabulary in the two languages that Wolfcast writes."""

from typing import Literal, get_args

from games.rules.events import Phase, WinType
from games.rules.roles import Camp, Role

Language = Literal["en", "zh"]
LANGUAGES: tuple[Language, ...] = get_args(Language)

ROLE_NAMES: dict[Language, dict[Role, str]] = {
    "en": {
        "werewolf": "werewolf",
        "wolf_king": "wolf king",
        "villager": "villager",
        "seer": "seer",
        "witch": "witch",
        "hunter": "hunter",
        "guard": "guard",
        "idiot": "idiot",
        "doctor": "doctor",
        "medium": "medium",
        "possessed": "possessed",
    },
    "zh": {
        "werewolf": "狼人",
        "wolf_king": "狼王",
        "villager": "村民",
        "seer": "预言家",
        "witch": "女巫",
        "hunter": "猎人",
        "guard": "守卫",
        "idiot": "白痴",
        "doctor": "医生",
        "medium": "灵媒",
        "possessed": "狂人",
    },
}
CAMP_NAMES: dict[Language, dict[Camp, str]] = {
    "en": {"village": "village", "wolves": "wolves"},
    "zh": {"village": "好人", "wolves": "狼人"},
}
WIN_TYPE_NAMES: dict[Language, dict[WinType, str]] = {
    "en": {
        "wolves_out": "All wolves out",
        "gods_out": "All gods out",
        "villagers_out": "All villagers out",
        "all_out": "Village wiped out",
        "parity": "Wolves control the vote",
        "draw": "Draw",
    },
    "zh": {
        "wolves_out": "狼人全灭",
        "gods_out": "屠边·屠神",
        "villagers_out": "屠边·屠民",
        "all_out": "屠城",
        "parity": "绑票",
        "draw": "平局",
    },
}


def written_language(code: str) -> Language:
    """The language that we write in for a game or a visitor: English unless it is Chinese."""
    return "zh" if code.partition("-")[0] == "zh" else "en"


def seat_name(seat: int, language: Language) -> str:
    return f"{seat}号" if language == "zh" else f"Seat {seat}"


def phase_name(phase: Phase, round: int, language: Language) -> str:
    if round == 0:
        return "首夜之前" if language == "zh" else "Before the first night"
    if language == "zh":
        return f"第{round}{'夜' if phase == 'night' else '天'}"
    return f"{phase.title()} {round}"


def listed(items: list[str], language: Language) -> str:
    """`A, B and C`, or `A、B和C`."""
    comma, conjunction = ("、", "和") if language == "zh" else (", ", " and ")
    return conjunction.join(filter(None, [comma.join(items[:-1]), *items[-1:]]))
