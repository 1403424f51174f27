"""Ask a model to translate a game's words, and hold each translation against its original."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial

from games.actions.calling import Question
from games.core.languages import LANGUAGES, TRAITS, Language
from games.core.prompts import quoted
from games.core.records import Record, Text
from games.core.text import width
from games.core.words import WordFile
from games.llm.schemas import strict_object
from games.models import Contestant, Game
from games.translating import QUOTE_TAG, Passage, keeps_quotes
from summaries.names import is_mere_number
from summaries.prompting import messages
from summaries.writer.replies import entries, object_with, whole_number

WORDS = WordFile("summaries", "translation")
# Letters in one question, a Chinese character counting two: its reply fits 4,096 tokens.
BATCH = 8000
_OVERHEAD = 40
# From this many letters on, a translation of a far different length has lost or gained something.
_LONG, _MOST_GROWTH = 80, 4
_CAPITALS = re.compile(r"(?<!\S)[A-Z]{3,}(?!\S)")
_LETTER = re.compile(r"[^\W\d_]")


class _Reply(Record):
    text: Text


class Proofreader:
    """What code can see of a translation's faults. It cannot see a wrong meaning."""

    def __init__(self, names: Sequence[str], language: Language) -> None:
        self._language, self._seats = language, range(1, len(names) + 1)
        self.names = [name for name in dict.fromkeys(names) if not is_mere_number(name)]
        # AMBASSADOR SILVA is also called SILVA, or Silva.
        parts = {part for name in self.names for part in _CAPITALS.findall(name)}
        forms = {*self.names, *parts, *map(str.title, parts)}
        # The longest first, so that GPT-4o is not taken for GPT-4.
        listed = "|".join(map(re.escape, sorted(forms, key=len, reverse=True))) or "(?!)"
        self._name = re.compile(rf"(?<![A-Za-z])(?:{listed})(?![A-Za-z])")
        tables = [WORDS.table(each) for each in LANGUAGES]
        self._numerals = {
            word: number
            for table in tables
            for number, words in enumerate(table["numerals"], 1)
            for word in words.split()
        }
        spelt = "|".join(sorted(self._numerals, key=len, reverse=True))
        number = rf"(\d{{1,9}}|(?<![a-z])(?:{spelt})(?![a-z]))"
        self._number = re.compile(number, re.IGNORECASE)
        self._seat_forms = [
            re.compile(form.replace("{seat}", number), re.IGNORECASE)
            for table in tables
            for form in table["seat_forms"]
        ]

    def fault(self, original: str, translation: str) -> str | None:
        if not keeps_quotes(original, translation):
            return self._say("quotes")
        kept = {name.casefold() for name in self._name.findall(translation)}
        for name in self._name.findall(original):
            if name.casefold() not in kept:
                return self._say("name", name=name)
        for name in self._name.findall(translation):
            if name.casefold() not in original.casefold():
                return self._say("new_name", name=name)
        before, after = self._bare(original), self._bare(translation)
        if missing := self._seats_in(before) - self._numbers_in(after):
            return self._say("seat", seat=min(missing))
        if added := self._seats_in(after) - self._numbers_in(before):
            return self._say("new_seat", seat=min(added))
        shorter, longer = sorted([width(before), width(after)])
        if not translation or (longer > _LONG and longer > _MOST_GROWTH * shorter):
            return self._say("length")
        letters = "".join(_LETTER.findall(after))
        own = "".join(re.findall(TRAITS[self._language].letters, after))
        # Japanese has many Chinese letters, so words that come back unchanged need more of them.
        least = (0.8 if translation == original else 1 / 3) * width(letters)
        # A few letters may be a term that both languages use, such as "OK".
        return self._say("language") if width(letters) > 12 and width(own) < least else None

    def _say(self, key: str, **slots: object) -> str:
        return WORDS.say(f"fault.{key}", self._language, **slots)

    def _bare(self, text: str) -> str:
        return self._name.sub(" ", QUOTE_TAG.sub("", text))

    def _seats_in(self, text: str) -> set[int]:
        found = {self._value(word) for form in self._seat_forms for word in form.findall(text)}
        return found.intersection(self._seats)

    def _numbers_in(self, text: str) -> set[int]:
        return set(map(self._value, self._number.findall(text)))

    def _value(self, word: str) -> int:
        return int(word) if word.isdecimal() else self._numerals.get(word.lower(), 0)


def translation_questions(
    edition: Game,
    translator: Contestant,
    passages: Iterable[Passage],
    names: Sequence[str],
    faults: Mapping[str, str],
    occasion: str,
) -> Iterator[Question[dict[str, str]]]:
    """Each gives translations by their originals. `faults` are those of an earlier try."""
    item = strict_object(id={"type": "integer"}, text={"type": "string"})
    for batch in _batches(passages):
        listed = [(passage, quoted(passage.text), faults.get(passage.text)) for passage in batch]
        yield Question(
            contestant=translator,
            purpose="translate",
            messages=messages(
                "translate",
                edition.language,
                debate=edition.is_debate,
                names=list(map(quoted, names)),
                passages=listed,
            ),
            schema=strict_object(translations={"type": "array", "items": item}),
            read=partial(_read, batch, edition.language),
            language=edition.language,
            game=edition,
            key=occasion,
        )


def _batches(passages: Iterable[Passage]) -> list[list[Passage]]:
    """An excerpt stays with the passage before it, whose wording it has to follow."""
    batches: list[list[Passage]] = []
    size = 0
    for passage in passages:
        own = width(passage.text) + _OVERHEAD
        if not batches or (size + own > BATCH and passage.kind != "excerpt"):
            batches.append([])
            size = 0
        batches[-1].append(passage)
        size += own
    return batches


def _read(batch: Sequence[Passage], language: Language, reply: str) -> dict[str, str]:
    found = {}
    for entry in entries(object_with("translations", reply, language), "translations"):
        number, text = whole_number(entry.get("id")) or 0, entry.get("text")
        if 1 <= number <= len(batch) and isinstance(text, str):
            found[batch[number - 1].text] = _Reply(text=text).text.strip()
    return found
