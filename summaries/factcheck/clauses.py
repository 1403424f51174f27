"""Cut a line into the clauses that it asserts, with each player's name as one mark."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from games.core.languages import TRAITS, Language
from games.werewolf.rules.events import Phase
from summaries.factcheck.grammar import FIRST_MARK, MARK, grammar

_SEAT = re.compile(r"\bseat (\d{1,2})\b|(?<![\d.月])(\d{1,2}) ?号(?:玩家)?")
_SEPARATOR = re.compile(r"[ _-]")
# The word that a name starts with. A name with a note, such as "Claude (bot)", is never shortened.
_FAMILY = re.compile(r"(?!.*[)）]$)[a-z]{3,}")
_GENERIC = {"the", "bot", "model", "player", "seat", "agent"}
_QUOTED = re.compile(r'"[^"]*"|“[^”]*”|「[^」]*」|‘[^’]*’')
_SENTENCE = re.compile(r"(?:[^.!?。！？]|\.(?=\d))+[?？]?")
_CLAUSE_END = re.compile(r"[,;，；：—]|:(?!\d)| – ")


@dataclass(frozen=True)
class Clause:
    text: str
    # Where it stops asserting: at a word of denial, doubt or report.
    plain_until: int
    time: tuple[int, Phase] | None

    def plain(self, pattern: re.Pattern[str]) -> Iterator[re.Match[str]]:
        return (m for m in pattern.finditer(self.text) if m.start() <= self.plain_until)


def seat_of(mark: str) -> int:
    return ord(mark) - FIRST_MARK


def seats_in(text: str) -> set[int]:
    return {seat_of(mark) for mark in re.findall(MARK, text)}


def unmistakable(names: Mapping[int, str], language: Language) -> dict[int, str]:
    """Without those that are also plain words, such as Hunter, A or 5: they may mean no player."""
    words = grammar(language).common_word
    return {seat: name for seat, name in names.items() if not words.fullmatch(name.lower())}


def marked(
    text: str,
    names: Mapping[int, str],
    language: Language,
    aliases: Mapping[str, int | None] | None = None,
) -> str:
    """In lower case, with a mark for each name or seat number. An alias of no seat stays words."""
    text = re.sub(MARK, "", text).lower()
    common = grammar(language).common_word
    seats = {alias: seat for alias, seat in (aliases or {}).items() if not common.fullmatch(alias)}
    seats |= _spellings(names, language)
    spellings = "|".join(map(re.escape, sorted(seats, key=len, reverse=True))) or "(?!)"

    def mark(found: re.Match[str]) -> str:
        return chr(FIRST_MARK + seat) if (seat := seats[found[0]]) else found[0]

    # "GPT-4" is not the start of "GPT-4o" or of "GPT-4.1".
    text = re.sub(rf"(?<![a-z0-9])(?:{spellings})(?![a-z0-9]|[.-]\d)", mark, text)
    text = _SEAT.sub(lambda seat: chr(FIRST_MARK + int(seat[1] or seat[2])), text)
    text = text.replace("（", "(").replace("）", ")")
    text = re.sub(rf"({MARK}) ?(?:\(\1\)|\1)", r"\1", text)
    return text.replace(" ", TRAITS[language].space)


def _spellings(names: Mapping[int, str], language: Language) -> dict[str, int]:
    """Writers shorten names: GPT4 for GPT-4, and Claude for Claude Opus if there is no other."""
    exact = {name.lower(): seat for seat, name in names.items()}
    loose = defaultdict(set)
    for name, seat in exact.items():
        for separator in ("", " ", "-"):
            loose[_SEPARATOR.sub(separator, name)].add(seat)
        if (family := _FAMILY.match(name)) and family[0] not in _GENERIC:
            loose[family[0]] |= {holder for other, holder in exact.items() if family[0] in other}
    common = grammar(language).common_word
    return {
        spelling: min(seats)
        for spelling, seats in loose.items()
        if len(seats) == 1 and not common.fullmatch(spelling)
    } | exact


def clauses(text: str, language: Language) -> Iterator[Clause]:
    """`text` is marked. Questions and quotations assert nothing."""
    rules = grammar(language)
    for sentence in _SENTENCE.findall(_QUOTED.sub("…", text)):
        if sentence[-1] in "?？" or rules.attribution.search(sentence):
            continue
        opener = None
        for words in map(str.strip, _CLAUSE_END.split(sentence)):
            time = _time(words, language)
            doubts = [rules.reporting.search(words), rules.hedge.search(words)]
            until = min((doubt.start() for doubt in doubts if doubt), default=len(words))
            yield Clause(words, until, None if rules.other_time.search(words) else time or opener)
            if doubts[0]:
                break
            # "On day 2," dates the next clause, and no later one.
            opener = time if rules.dating.fullmatch(rules.time.sub("", words)) else None
            if rules.prologue.fullmatch(words):
                opener = (0, "day")


def _time(words: str, language: Language) -> tuple[int, Phase] | None:
    rules = grammar(language)
    times = [match.groupdict() for match in rules.time.finditer(words)]
    if len(times) != 1:
        return None
    number, phase = times[0]["n"] or times[0]["nth"], times[0]["phase"] or times[0]["of"]
    round = rules.number_words.get(number) or int(number[:4])
    return round, "night" if rules.night.search(phase) else "day"
