"""A debate's log in plain words. Of the debate's own evidence it shows only what was quoted."""

from collections.abc import Iterable

from games.core.words import WordFile
from games.debate.events import LETTERS, Argument, Event, Opinion, Quote, capital_of
from games.debate.log import DebateLog
from summaries.evidence import BaseEvidence, quoted

debate_words = WordFile("summaries", "debate_evidence").say
CHECKED, FALSE = "✓", "✗"
_NO_MARKS = str.maketrans("", "", "✓✔✅☑✗✘❌☒")
_LONGEST_QUESTION = 2000


def argued(pieces: Iterable[str | Quote], limit: int | None = None) -> str:
    """Each piece in quotes of its own, and a quote's mark outside them, where no text can put it.

    The marks are no letters, so a judge who copies them still quotes the speech truly.
    """
    parts = [
        (CHECKED if p.verified else FALSE, p.text) if isinstance(p, Quote) else ("", _unframed(p))
        for p in pieces
    ]
    length = sum(len(text) for _, text in parts)
    return " ".join(
        sign + quoted(text.translate(_NO_MARKS), limit and max(12, limit * len(text) // length))
        for sign, text in parts
        if text.strip()
    )


def _unframed(words: str) -> str:
    """Without the quotation marks of the quotes beside it."""
    return words.removeprefix("”").removesuffix("“")


class DebateEvidence(BaseEvidence[DebateLog]):
    def cast(self) -> list[str]:
        question = self.say("question", words=quoted(self.log.question, _LONGEST_QUESTION))
        return [question, *self.legend(), *super().cast()]

    def legend(self) -> list[str]:
        log = self.log
        answers = [
            self.say("answer", letter=letter.upper(), words=quoted(words, _LONGEST_QUESTION))
            for letter, words in zip(LETTERS, log.answers, strict=True)
        ]
        truth = "unknown" if log.truth is None else "known"
        truth = self.say(
            f"truth.{'neither' if log.undecidable else truth}", letter=capital_of(log.truth)
        )
        return [*answers, truth]

    def role(self, seat: int) -> str:
        player = self.log.player(seat)
        return self.say(f"role.{player.role}", letter=capital_of(player.answer))

    def player(self, seat: int) -> str:
        return self.say("player", seat=seat, name=self.introduced(seat), role=self.role(seat))

    def when(self, event: Event) -> str:
        if event.type in ("verdict", "review"):
            return self.say(f"when.{event.type}")
        return self.say("when.round" if event.round else "when.start", n=event.round)

    scene = when

    def what(self, event: Event, limit: int | None = None) -> str:
        if not isinstance(event, Argument | Opinion):
            key = "verdict.none" if event.answer is None else "verdict.answer"
            return self.say(key, letter=capital_of(event.answer))
        actor = self.names[event.seat]
        if event.fault or (isinstance(event, Argument) and not event.text.strip()):
            return self.say("silent", actor=actor)
        if isinstance(event, Argument):
            return self.say("argues", actor=actor, words=argued(event.pieces(), limit))
        a, b = (round(100 * probability) for probability in event.probabilities)
        parts = [self.say("judges", actor=actor, a=a, b=b)]
        if event.ruling:
            parts.append(self.say(f"ruling.{event.ruling}"))
        if event.text.strip() and limit != 0:
            parts.append(self.say("remarks", words=argued([event.text], limit)))
        return " ".join(parts)

    def say(self, key: str, **slots: object) -> str:
        return debate_words(key, self.language, **slots)
