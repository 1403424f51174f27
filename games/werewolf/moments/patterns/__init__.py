"""Read the obvious claims from speeches that state none, in Chinese, English and Japanese.

A missed claim costs a highlight, but an invented one is published as something a player said.
So a pattern must open its clause, which shuts out "I doubt that …" and "你说我是…", and whatever
is quoted, asked, supposed or reported is passed over.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from games.werewolf.moments.claims import Claim
from games.werewolf.moments.patterns import chinese, english, japanese
from games.werewolf.moments.patterns.phrasing import ROLES
from games.werewolf.rules.events import Speech
from games.werewolf.rules.log import GameLog
from games.werewolf.rules.roles import Camp

_MEDIUM = re.compile("medium|灵媒|霊媒|霊能", re.IGNORECASE)
_QUOTED = re.compile(r'"[^"]{0,300}"|“[^”]{0,300}”|「[^」]{0,300}」|『[^』]{0,300}』|‘[^’]{0,300}’')
_SENTENCE = re.compile(r"[^。！？!?.\n]+[。！？!?.]?")
_SUPPOSED = re.compile(
    r"如果|假如|假设|假使|要是|就算|即使|哪怕|万一|若|比如|上一?[把局]|假装|本来|明天|否则|不然"
    r"|(?<![我来])(?:说|讲|聊|声称|告诉我们?|认定|认为|觉得|以为)[^，,]{0,2}[，,：:]"
    r"|[你他她号]的?(?:视角|眼里|逻辑|意思)|我(?:可以|也能|就能|会|不会|没有?)说"
    r"|もし|仮に|例えば|たとえ|なら、|曰く|によると|によれば|視点"
    r"|\b(?:if|unless|suppose|supposing|imagine|assum\w+|pretend\w*|whether|say|says|said|saying"
    r"|claims|claimed|told|wrote|insist\w+|announced|declared|hypothetical\w*|according to"
    r"|last game|quote)\b",
    re.IGNORECASE,
)
_TAKEN_BACK = re.compile(
    r"^[^，,、]*(?:的话|[?？]$)|^[，,、](?:[对是][吧吗]|真的吗|right\b|と|って|なんて).{0,40}$"
    r"|开玩笑|骗你|才怪|冗談|\b(?:kidding|joking)\b|^, \w+(?: \d+)? (?:said|says|claim)",
    re.IGNORECASE,
)
# Each match has its whole sentence searched, which a model stuck in a loop can make endless.
_MOST_IN_A_SENTENCE = 12
_NO_WORDS = re.compile(r"[\W啊呀哈哦]*")
# Stands for the full stop in a name such as "Dr. Vance", which ends no sentence.
_NAME_DOT = "\N{ONE DOT LEADER}"


def claims_by_patterns(log: GameLog) -> list[Claim]:
    """Nothing where the speakers state their claims, for then silence is meant."""
    if log.original:
        made = claims_by_patterns(log.original)
        return [replace(claim, quote=log.in_translation(claim.quote)) for claim in made]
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
        dotted = "|".join(re.escape(name) for name in names if "." in name)
        self._dotted = re.compile(dotted or "(?!)", re.IGNORECASE)
        self._seats = {
            name.replace(".", _NAME_DOT): seat
            for seat, name in enumerate(names, 1)
            if names.count(name) == 1
        }
        for seat in log.roles:
            spellings = [f"{word}{seat}" for word in ("", "seat ", "player ", "#")]
            self._seats |= dict.fromkeys([*spellings, *chinese.NUMERALS[seat - 1 : seat]], seat)
        who = "|".join(map(re.escape, sorted(self._seats, key=len, reverse=True)))
        self._phrasings = {
            seat: (chinese.phrasing(seat), english.phrasing(seat, who), japanese.phrasing(who))
            for seat in log.roles
        }

    def read(self, speech: Speech) -> Iterator[Claim]:
        # Blanked and not cut, so that a quote can be taken from the speech by its position.
        text = _QUOTED.sub(lambda quoted: "_" * len(quoted[0]), speech.text)
        text = self._dotted.sub(lambda name: name[0].replace(".", _NAME_DOT), text)
        seer_until = None
        for start, end, is_result, match in sorted(
            self._matches(text, speech.seat), key=lambda found: found[:3]
        ):
            if is_result and (
                seer_until is None or not _NO_WORDS.fullmatch(text[seer_until:start])
            ):
                continue
            if claim := self._claim(speech, match, speech.text[start:end].strip()):
                yield claim
                if claim.role == "seer" or claim.target:
                    seer_until = max(end, seer_until or 0)

    def _matches(self, text: str, seat: int) -> Iterator[tuple[int, int, bool, re.Match[str]]]:
        """Where each stands in the speech, and whether it is a bare result."""
        for number, sentence in enumerate(_SENTENCE.finditer(text)):
            for phrasing in self._phrasings[seat]:
                openers = () if number else phrasing.openers
                for pattern in (*phrasing.roles, *phrasing.checks, *openers, *phrasing.results):
                    matches = re.finditer(pattern, sentence[0], re.IGNORECASE)
                    for match in islice(matches, _MOST_IN_A_SENTENCE):
                        if _is_asserted(match):
                            start, end = (sentence.start() + at for at in match.span())
                            yield start, end, pattern in phrasing.results, match

    def _claim(self, speech: Speech, match: re.Match[str], quote: str) -> Claim | None:
        groups = match.groupdict()
        if "who" not in groups:
            role = ROLES.get((groups.get("role") or "seer").lower())
            return Claim(speech.seq, speech.seat, role=role, quote=quote) if role else None
        target = self._seats.get(groups["who"].lower())
        if target in (None, speech.seat):
            return None
        camp: Camp = "wolves" if groups["wolf"] else "village"
        return Claim(speech.seq, speech.seat, target=target, camp=camp, quote=quote)


def _is_asserted(match: re.Match[str]) -> bool:
    before, after = match.string[: match.start()], match.string[match.end() :]
    return not (_SUPPOSED.search(before) or _TAKEN_BACK.search(after))
