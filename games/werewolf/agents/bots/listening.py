"""What a bot takes from free text, whether a bot, a model or a person wrote it.

Bots quote what they heard ("Seat 4 wants Seat 6 out"), so only plain statements count: a clause
that denies, asks, supposes or reports someone else's words is passed over.
"""

import re
from dataclasses import dataclass
from functools import lru_cache

from games.werewolf.rules.beliefs import ClaimedCheck, Claims
from games.werewolf.rules.roles import Camp, Role
from games.werewolf.vocabulary import ROLE_NAMES

_ROLES = {name: role for names in ROLE_NAMES.values() for role, name in names.items()}
_ROLES["平民"] = "villager"


def _pattern(*forms: str) -> re.Pattern[str]:
    seat = r"(?:(?:seat|player) ?([1-9]\d?)\b|(?<!\d)([1-9]\d?) ?号)"
    return re.compile("|".join(forms).replace("@", seat))


_CLAUSE = re.compile(r"[^,.;:!?\n，。；：！？]+[?？]?")
_HEDGED = re.compile(
    r"n['’]t\b|\b(?:not|never|no|if|unless|why|you|your|they|their|he|his|she|her|said|says)\b"
    r"|[?？\"“不别没你他她]|如果|要是|为什么|昨天"
)
_SEAT = _pattern("@")
_CALL = _pattern(
    r"\b(?:vote|voting|exile)(?: is| goes)?(?: for| on| to| out| against)? @",
    r"@ (?:gets my vote|has to go|must go|should go)",
    r"(?:出|投|投给|票给|票挂|归票|放逐) ?@",
)
_KNIFE = _pattern(r"\b(?:kill|knife|hit|take|take out|target) @", r"[刀砍杀]掉? ?@")
_SAVE = _pattern(r"\bi saved @", r"救(?:了|的是|过)@", r"@是我的银水")
_POISON = _pattern(
    r"\b(?:i poisoned|my poison went to) @",
    r"\bpoison in @ was mine",
    r"(?:我毒了|毒药我给了|毒撒在)@",
    r"@是我毒的",
)
_CHECKS: dict[Camp, re.Pattern[str]] = {
    "wolves": _pattern(r"@ (?:is|came back) a (?:were)?wolf", r"查杀@", r"@是?(?:查杀|狼)"),
    "village": _pattern(r"@ (?:is|came back) (?:good|clean)", r"金水@", r"@是?(?:金水|好人)"),
}
_ROLE = re.compile(rf"(?:\bi(?: am|['’]m) (?:the|a)(?: real)? |我才?是真?)({'|'.join(_ROLES)})")
_BLUFF = re.compile(r"\bi(?: will|['’]ll) (?:claim|fake|play)(?: the)? seer|我来?(?:悍跳|跳预言家)")


@dataclass(frozen=True, slots=True)
class Heard:
    # The seat that the speaker wants exiled, wants killed, and says that it saved or poisoned.
    call: int | None
    knife: int | None
    saved: int | None
    poisoned: int | None
    # The speaker tells the pack that it will pose as the seer.
    will_bluff: bool
    # Stands in where a speech comes without claims.
    claims: Claims


@lru_cache(maxsize=1024)
def hear(text: str) -> Heard:
    clauses = [c for c in _CLAUSE.findall(text.lower()) if not _HEDGED.search(c)]
    naming = [clause for clause in clauses if len(_SEAT.findall(clause)) == 1]
    own = [clause for clause in clauses if clause not in naming]
    roles: list[Role] = [_ROLES[name] for clause in own for name in _ROLE.findall(clause)]
    checks = [
        ClaimedCheck(seat=seat, camp=camp)
        for camp, pattern in _CHECKS.items()
        if "seer" in roles and (seat := _last_seat(pattern, naming))
    ]
    return Heard(
        call=_last_seat(_CALL, naming),
        knife=_last_seat(_KNIFE, naming),
        saved=_last_seat(_SAVE, naming),
        poisoned=_last_seat(_POISON, naming),
        will_bluff=any(map(_BLUFF.search, own)),
        claims=Claims(role=roles[-1] if roles else None, checks=tuple(checks)),
    )


def _last_seat(pattern: re.Pattern[str], clauses: list[str]) -> int | None:
    for clause in reversed(clauses):
        if found := pattern.search(clause):
            return int(next(filter(None, found.groups())))
    return None
