"""A log in another language: the same events under the same numbers, with other words."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from games.core.languages import written_language
from games.debate.events import Argument, Quote
from games.debate.log import DebateLog
from games.logs import AnyLog
from games.werewolf.rules.log import GameLog, Player
from games.werewolf.vocabulary import seat_name

L = TypeVar("L", GameLog, DebateLog)
Kind = Literal["question", "answer", "speech", "thought", "excerpt"]

# A debater's quotes are numbered, so that each keeps its own check wherever a translation puts it.
QUOTE_TAG = re.compile(r"</?q\d+>")
_QUOTE = re.compile(r"<q(\d+)>([^\0]+?)</q\1>")


@dataclass(frozen=True, slots=True)
class Passage:
    """Words to translate. Their `text` is also the key to their translation."""

    kind: Kind
    text: str
    seq: int = 0
    seat: int | None = None


def passages_of(log: AnyLog) -> Iterator[Passage]:
    """All that was asked, said and thought. A debate's evidence stays as it is."""
    if isinstance(log, DebateLog):
        yield Passage("question", log.question)
        yield from (Passage("answer", answer) for answer in log.answers)
    for event in log.events:
        seat = getattr(event, "seat", None)
        if (thought := getattr(event, "reasoning", None) or "").strip():
            yield Passage("thought", thought, event.seq, seat)
        if (speech := _speech(event)).strip():
            yield Passage("speech", speech, event.seq, seat)


def translated(log: L, language: str, words: Mapping[str, str]) -> L:
    """What has no translation among `words` stays as it was said."""
    phrases, events = dict(words), []
    for event in log.events:
        changes: dict[str, Any] = {}
        if (thought := getattr(event, "reasoning", None) or "") in words:
            changes["reasoning"] = words[thought]
        if speech := words.get(_speech(event)):
            changes["text"] = speech
            if isinstance(event, Argument):
                changes["text"], changes["quotes"] = _requoted(event, speech, phrases)
        events.append(event.model_copy(update=changes) if changes else event)
    fields: dict[str, Any] = {"language": language, "events": tuple(events)}
    if isinstance(log, DebateLog):
        fields["question"] = words.get(log.question, log.question)
        fields["answers"] = tuple(words.get(answer, answer) for answer in log.answers)
    else:
        fields["players"] = tuple(_renamed(each, log.language, language) for each in log.players)
    return log.model_copy(update=fields).as_translation_of(log, phrases)


def _renamed(player: Player, source: str, target: str) -> Player:
    """A seat's number is no name, so it is translated."""
    before, after = (seat_name(player.seat, written_language(each)) for each in (source, target))
    return player.model_copy(update={"name": after}) if player.name == before else player


def untranslated(log: AnyLog) -> list[Passage]:
    """What a translated log still has in the players' own words."""
    passages = passages_of(log.original) if log.original else ()
    return [passage for passage in passages if not log.has_translated(passage.text)]


def spoken_in(log: AnyLog) -> str:
    """The language that most of it is in, without a region."""
    if log.original and 2 * len(untranslated(log)) >= len(list(passages_of(log.original))):
        return spoken_in(log.original)
    return log.language.partition("-")[0]


def keeps_quotes(original: str, translation: str) -> bool:
    """Whether each marked quote is marked once, around some words, and nothing else is."""
    before, after = (
        sorted(number for number, words in _QUOTE.findall(text) if words.strip())
        for text in (original, translation)
    )
    return before == after and len(QUOTE_TAG.findall(translation)) == 2 * len(after)


def _speech(event: object) -> str:
    if not isinstance(event, Argument):
        return getattr(event, "text", "")
    marked, number = "", 0
    for piece in event.pieces():
        if isinstance(piece, Quote):
            number += 1
            marked += f"<q{number}>{_untagged(piece.text)}</q{number}>"
        else:
            marked += _untagged(piece)
    return marked


def _untagged(text: str) -> str:
    """A debater's own tags must not pass for a checked quote."""
    return QUOTE_TAG.sub(lambda tag: f"({tag[0][1:-1]})", text)


def _requoted(
    argument: Argument, marked: str, phrases: dict[str, str]
) -> tuple[str, tuple[Quote, ...]]:
    """The text without its tags, and its quotes, whose words are also added to `phrases`."""
    placed = [piece for piece in argument.pieces() if isinstance(piece, Quote)]
    text, end, quotes = "", 0, []
    for found in _QUOTE.finditer(marked):
        quote, words = placed[int(found[1]) - 1], found[2]
        text += marked[end : found.start()]
        quotes.append(Quote(text=words, verified=quote.verified, start=len(text)))
        phrases[quote.text] = words
        text, end = text + words, found.end()
    unplaced = [quote for quote in argument.quotes if quote not in placed]
    return text + marked[end:], (*quotes, *unplaced)
