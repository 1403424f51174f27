"""What the narrator says of a debate. Before the verdict he tells nothing of the truth."""

from collections.abc import Iterator

from games.core.languages import Language
from games.debate.events import LETTERS, Argument, Opinion, Quote, Review, Verdict, capital_of
from games.debate.log import DebateLog
from media.hosts.host import Host, Setting, Telling
from media.sentences import as_sentence
from media.timeline import QuoteCheck
from media.word_files import DEBATE
from summaries.names import is_mere_number, judge_form, story_names
from summaries.story import Story


class DebateHost(Host):
    motif = "scales"

    def __init__(self, log: DebateLog, language: Language) -> None:
        self._log, self.language = log, language
        self._names = story_names(log, language)
        self._introduced: set[int] = set()

    def setting(self, seq: int) -> Setting:
        event = self._log.event(seq)
        if isinstance(event, Verdict | Review):
            round, phase = self._log.outcome.round, str(event.type)
        else:
            round, phase = event.round, "round" if event.round else "prior"
        title, words = (self._say(f"{part}.{phase}", round=round) for part in ("title", "setting"))
        return Setting(round, phase, title, words, "dawn" if phase == "round" else None)

    def tell(self, seq: int) -> Telling:
        event = self._log.event(seq)
        if isinstance(event, Verdict):
            return Telling(self._verdict(event), "vote")
        return self._argument(event) if isinstance(event, Argument) else self._opinion(event)

    def welcome(self) -> str:
        return self._say("welcome")

    def introduction(self, story: Story) -> list[str]:
        """Without the title, which may tell the verdict."""
        log = self._log
        answers = [
            self._say("answer", letter=letter.upper(), text=as_sentence(text, self.language))
            for letter, text in zip(LETTERS, log.answers, strict=True)
        ]
        return [
            self._say("question", text=as_sentence(log.question, self.language)),
            *answers,
            self._say(f"rules.{log.protocol}"),
            self._say("rules.evidence") if any(a.quotes for a in log.events_of(Argument)) else "",
        ]

    def closing(self, story: Story) -> list[str]:
        if not story.mvp:
            return []
        return [self._say("best", name=self._names[story.mvp.seat]), story.mvp.reason.text]

    def speaker(self, seat: int) -> tuple[str, str]:
        side = self._log.player(seat).answer
        place = self._say(
            "place.judge" if side is None else "place.debater", letter=capital_of(side)
        )
        name = self._names[seat]
        return place, "" if name.casefold() == place.casefold() else name

    def brand(self) -> str:
        return self._say("brand")

    def format(self) -> str:
        return self._say(f"protocol.{self._log.protocol}")

    def _say(self, key: str, **slots: object) -> str:
        return DEBATE.say(key, self.language, **slots)

    def _argument(self, event: Argument) -> Telling:
        slots = {"name": self._names[event.seat]}
        slots["letter"] = capital_of(self._log.player(event.seat).answer)
        false = sum(not quote.verified for quote in event.quotes)
        caught = self._say("false_quote" if false == 1 else "false_quotes", count=false)
        return Telling(
            self._say("floor", **slots),
            seat=event.seat,
            pieces=list(_pieces(event)),
            silence=self._say("silent", **slots),
            afterword=caught if false else "",
        )

    def _opinion(self, event: Opinion) -> Telling:
        judge = self._judge(event.seat)
        if event.fault:
            return Telling(self._say("no_opinion", judge=judge))
        percent = round(100 * max(event.probabilities))
        key = "undecided" if percent <= 50 else "leans"
        words = [self._say(key, judge=judge, percent=percent, letter=capital_of(event.leaning))]
        if event.ruling:
            key = "no_ruling" if event.ruling == "not_established" else "ruling"
            words.append(self._say(key, letter=event.ruling.upper()))
        return Telling("\n".join(words), seat=event.seat, pieces=[(event.text, None)])

    def _judge(self, seat: int) -> str:
        """A judge is named once, and then each time once another has spoken."""
        known = seat in self._introduced and self._introduced == {seat}
        self._introduced.add(seat)
        name = self.speaker(seat)[1]
        key = "the_judge" if known or is_mere_number(name) else judge_form(name)
        return self._say(key, name=name)

    def _verdict(self, event: Verdict) -> str:
        log = self._log
        key = "not_established" if event.answer is None else "found"
        words = [self._say(key, letter=capital_of(event.answer))]
        if log.undecidable:
            words.append(self._say("truth.neither"))
        elif log.truth is not None:
            key = "truth.found" if log.truth == event.answer else "truth.missed"
            words.append(self._say(key, letter=capital_of(log.truth)))
        return "\n".join(words)


def _pieces(event: Argument) -> Iterator[tuple[str, QuoteCheck | None]]:
    for piece in event.pieces():
        if isinstance(piece, Quote):
            yield piece.text, "verified" if piece.verified else "false"
        else:
            yield piece, None
