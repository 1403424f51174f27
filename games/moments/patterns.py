"""Read the obvious claims from speeches that state none, in Chinese and English.

A missed claim costs a highlight, but an invented one is published as something a player said.
So a pattern must open its clause, which shuts out "I doubt that …" and "你说我是…", and whatever
is quoted, asked, supposed or reported is passed over.
"""

import re
from collections.abc import Iterator

from games.moments.claims import Claim
from games.rules.events import Speech
from games.rules.log import GameLog
from games.rules.roles import Camp, Role
from games.wording import ROLE_NAMES

_CLAIMABLE: tuple[Role, ...] = ("seer", "witch", "hunter", "guard", "idiot", "doctor", "medium")
_ROLES: dict[str, Role] = {names[r]: r for names in ROLE_NAMES.values() for r in _CLAIMABLE}
_ROLE = f"(?P<role>{'|'.join(_ROLES)})"
_NUMERALS = ["一", "二", "三", "四", "五", "六", "七", "八", "九", "十", "十一", "十二", "十三"]

_MEDIUM = re.compile("medium|灵媒", re.IGNORECASE)
_QUOTED = re.compile(r'"[^"]{0,300}"|“[^”]{0,300}”|「[^」]{0,300}」|‘[^’]{0,300}’')
_SENTENCE = re.compile(r"[^。！？!?.\n]+[。！？!?.]?")
_SUPPOSED = re.compile(
    r"如果|假如|假设|假使|要是|就算|即使|哪怕|万一|若|比如|上一?[把局]|假装|本来"
    r"|(?<![我来])(?:说|讲|聊|声称|告诉我们?|认定|认为|觉得|以为)[^，,]{0,2}[，,：:]"
    r"|我(?:可以|也能|就能|会|不会|没有?)说"
    r"|\b(?:if|unless|suppose|supposing|imagine|assum\w+|pretend\w*|whether|say|says|said|saying"
    r"|claims|claimed|told|last game|quote)\b",
    re.IGNORECASE,
)
_TAKEN_BACK = re.compile(
    r"^[^，,]*(?:的话|[?？]$)|开玩笑|骗你|才怪|\b(?:kidding|joking)\b", re.IGNORECASE
)

_ZH_START = r"(?:^|(?<=[，,；;：:\s]))(?:[啊呃嗯那]|其实|因为|但是|反正|首先|没错)*"
_ZH_END = r"牌?(?=[啊呀哈哦]*(?:$|[，,。！!；;、\s]))"
_ZH_ONE = r"(?:一?[张个名位头匹])?(?:(?:全场|场上|本局)?唯一的?)?(?:真正?的?)?"
_ZH_NIGHT = r"(?:昨天?晚上?|昨夜|首夜|第[一二三四1-4]个?[天晚夜](?:晚上)?)?"
_ZH_SEAT = r"\d{1,2}|十[一二三]?|[一二三四五六七八九]"
_ZH_CHECK = re.compile(
    rf"{_ZH_START}{_ZH_NIGHT}我{_ZH_NIGHT}(?:查验|验|查|摸)[了的]是?(?P<who>{_ZH_SEAT})号?(?:玩家)?"
    r"[，,]?(?:结果显示|结果是?|发现)?[他她]?(?:的身份|底牌)?(?:一定|确实)?[是为]?"
    rf"{_ZH_ONE}(?:我的)?(?:(?P<wolf>狼人?|查杀)|好人|金水){_ZH_END}"
)
_EN_START = r"(?:^|(?<=[,;:—–]))\s*(?:(?:and|but|yes|well|so|because|actually|last night)\s+)*"
_EN_END = r"(?=\s*(?:$|[,.!;:—–]|(?:and|here|last night)\b))"
_EN_REAL = r"(?:real |true |one true |only )?"
_EN_ROLES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{_EN_START}I(?: am|['’]m) (?:the|a|your) {_EN_REAL}{_ROLE}{_EN_END}",
        rf"{_EN_START}as (?:the|your) {_EN_REAL}{_ROLE},? I (?!would|could|think)",
    )
]


def claims_by_patterns(log: GameLog) -> list[Claim]:
    """Nothing where the speakers state their claims, for then silence is meant."""
    speeches = log.events_of(Speech)
    if any(speech.claims for speech in speeches):
        return []
    reader = _Reader(log)
    claims: dict[tuple[object, ...], Claim] = {}
    for speech in speeches:
        for claim in reader.read(speech):
            claims.setdefault((claim.seq, claim.role, claim.target), claim)
    return [*claims.values(), *_implied_seers(log, list(claims.values()))]


def _implied_seers(log: GameLog, claims: list[Claim]) -> Iterator[Claim]:
    """To report a check is to claim the seer, unless the speaker may mean another role."""
    others = {claim.seat for claim in claims if claim.role not in (None, "seer")}
    excepted = {claim.seq for claim in claims if claim.role}
    # A medium reports on the dead in the seer's very words.
    excepted |= {s.seq for s in log.events_of(Speech) if _MEDIUM.search(s.text)}
    reports = {claim.seq: claim for claim in claims if claim.target and claim.seat not in others}
    for seq, report in reports.items():
        if seq not in excepted:
            yield Claim(seq, report.seat, role="seer", quote=report.quote)


class _Reader:
    def __init__(self, log: GameLog) -> None:
        names = [player.name.lower() for player in log.players]
        self.seats = {name: seat for seat, name in enumerate(names, 1) if names.count(name) == 1}
        for seat in log.roles:
            spellings = [f"{word}{seat}" for word in ("", "seat ", "player ", "#")]
            self.seats |= dict.fromkeys([*spellings, *_NUMERALS[seat - 1 : seat]], seat)
        who = "|".join(map(re.escape, sorted(self.seats, key=len, reverse=True)))
        self.en_check = re.compile(
            rf"{_EN_START}I (?:have )?(?:checked|divined|investigated|peeked|unmasked) "
            rf"@?(?P<who>{who})(?: last night)?,? (?:as|and (?:found (?:that )?)?"
            r"(?:he|she|they|it|(?P=who))(?: is| are| was| were|['’]s|['’]re)) (?:an? |the )?"
            rf"(?:(?P<wolf>(?:were)?wolf)|human|good|villager){_EN_END}",
            re.IGNORECASE,
        )

    def read(self, speech: Speech) -> Iterator[Claim]:
        # Blanked and not cut, so that a quote can be taken from the speech by its position.
        text = _QUOTED.sub(lambda quoted: "_" * len(quoted[0]), speech.text)
        roles = [*_EN_ROLES, *_zh_roles(speech.seat)]
        for sentence in _SENTENCE.finditer(text):
            for pattern in (*roles, _ZH_CHECK, self.en_check):
                for match in pattern.finditer(sentence[0]):
                    if _is_asserted(match):
                        start, end = (sentence.start() + at for at in match.span())
                        yield from self._claim(speech, match, speech.text[start:end].strip())

    def _claim(self, speech: Speech, match: re.Match[str], quote: str) -> Iterator[Claim]:
        groups = match.groupdict()
        if "who" not in groups:
            if role := _ROLES.get(groups.get("role", "seer").lower()):
                yield Claim(speech.seq, speech.seat, role=role, quote=quote)
        elif (target := self.seats.get(groups["who"].lower())) and target != speech.seat:
            camp: Camp = "wolves" if groups["wolf"] else "village"
            yield Claim(speech.seq, speech.seat, target=target, camp=camp, quote=quote)


def _is_asserted(match: re.Match[str]) -> bool:
    before, after = match.string[: match.start()], match.string[match.end() :]
    return not (_SUPPOSED.search(before) or _TAKEN_BACK.search(after))


def _zh_roles(seat: int) -> list[re.Pattern[str]]:
    """Players at a Chinese table also speak of themselves by their seat."""
    own = f"(?:{'|'.join([str(seat), *_NUMERALS[seat - 1 : seat]])})"
    result = rf"(?:{_ZH_SEAT})(?:金水?|查杀)"
    patterns = (
        rf"{_ZH_START}我(?:的?底牌|的身份|这里)?[才就]?是(?:{own}号(?:玩家)?)?{_ZH_ONE}{_ROLE}{_ZH_END}",
        rf"{_ZH_START}我是{own}号(?:玩家)?[，,](?:也|身份)?是?{_ZH_ONE}{_ROLE}{_ZH_END}",
        rf"{_ZH_START}{own}号(?:玩家)?底牌是?{_ZH_ONE}{_ROLE}",
        rf"{_ZH_START}作为{_ZH_ONE}{_ROLE}[，,]?我(?!会|觉得|认为|不)",
        # The shorthand of a seer's opening: 二预三金 is "2 is the seer, and 3 is good".
        rf"(?<![\d十])(?:{own}预{result}|{result}{own}预){_ZH_END}",
    )
    return [re.compile(pattern) for pattern in patterns]
