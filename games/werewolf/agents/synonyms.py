"""The many ways in which models write a seat, a role, a camp or a choice."""

import re
from collections.abc import Mapping
from typing import TypeVar, get_args

from games.core.languages import LANGUAGES
from games.llm.fields import plain
from games.werewolf.rules.decisions import Choice
from games.werewolf.rules.roles import ROLES, Camp, Role
from games.werewolf.vocabulary import CAMP_NAMES, ROLE_NAMES

T = TypeVar("T")


def _spellings(canonical: Mapping[T, str]) -> dict[str, T]:
    return {
        plain(word): value for value, words in canonical.items() for word in (value, *words.split())
    }


_ROLES: dict[str, Role] = {
    plain(name): role for language in LANGUAGES for role, name in ROLE_NAMES[language].items()
} | _spellings(
    dict.fromkeys(ROLES, "")
    | {
        "werewolf": "wolf 狼 普狼 小狼 普通狼人",
        "wolf_king": "werewolf_king 狼枪 黑狼王",
        "villager": "civilian 平民 民 普通村民",
        "seer": "prophet 先知 預言家",
        "hunter": "獵人",
        "guard": "bodyguard 守衛",
        "idiot": "fool 白癡 愚者",
        "knight": "騎士",
    }
)
_CAMPS: dict[str, Camp] = {
    plain(name): camp for language in LANGUAGES for camp, name in CAMP_NAMES[language].items()
} | _spellings(
    {
        "village": "villager villagers good town 好人阵营 村民 村民阵营 平民 金水",
        "wolves": "wolf werewolf werewolves evil 狼 狼人阵营 狼队 坏人 查杀",
    }
)
_CHOICES: dict[str, Choice] = _spellings(
    dict.fromkeys(get_args(Choice), "")
    | {
        "antidote": "save heal use_antidote 解药 救 救人 用解药 使用解药",
        "poison": "use_poison 毒药 毒 毒人 用毒药 使用毒药",
        "speak": "speech 发言",
        "self_destruct": "explode 自爆",
        "challenge": "duel 决斗 翻牌决斗",
        "run": "上警 竞选 参选",
        "stay_out": "不上警 不竞选 不参选",
        "stay_in": "stay 不退水 继续竞选",
        "withdraw": "退水 退选",
        "ascending": "升序 从小到大",
        "descending": "降序 从大到小",
    }
)
_NOBODY = _spellings(
    {
        "none": "null nobody no_one abstain pass skip no_potion "
        "无 无人 没有 弃票 弃权 放弃 跳过 空刀 空守 不用 不用药 不使用 不开枪 撕警徽 撕毁警徽"
    }
)
_NUMERALS = "一 二 三 四 五 六 七 八 九 十 十一 十二 十三 十四 十五 十六 十七 十八"
_CHINESE_NUMBERS = {word: number for number, word in enumerate(_NUMERALS.split(), 1)}
_SEAT = re.compile(
    rf"(?:player|seat|no\.?|p|玩家|座位|第)?#?([0-9]{{1,3}}|{'|'.join(_CHINESE_NUMBERS)})(?:\.0)?"
    r"(?:号|號)?(?:玩家|位)?"
)


def seat_in(value: object) -> int | None:
    match = _SEAT.fullmatch(plain(value)) if isinstance(value, str | int | float) else None
    return (_CHINESE_NUMBERS.get(match[1]) or int(match[1])) if match else None


def means_nobody(value: object) -> bool:
    return value is None or (isinstance(value, str) and plain(value) in _NOBODY)


def role_in(value: object) -> Role | None:
    return _ROLES.get(plain(value))


def camp_in(value: object) -> Camp | None:
    return _CAMPS.get(plain(value))


def choice_in(value: object) -> Choice | None:
    return "none" if means_nobody(value) else _CHOICES.get(plain(value))
