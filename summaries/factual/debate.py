"""A debate's story, built from facts. Of the evidence it holds only what a debater quoted."""

from collections.abc import Iterable, Iterator

from games.core.languages import TRAITS, written_language
from games.core.text import width
from games.core.words import WordFile
from games.debate.events import SIDES, Judgement, Side
from games.debate.log import DebateLog
from games.debate.merits import Merits, best_debater
from games.debate.moments import Moment, beliefs_of, choose_highlights, find_moments, rank
from summaries.factual.naming import mark, with_names
from summaries.names import judge_form, story_names
from summaries.story import Highlight, Line, Mvp, Story

WORDS = WordFile("summaries", "debate_story")
MAX_MOMENTS = 3
# Widths, in letters. A Chinese character makes two.
_IN_A_TITLE, _QUESTION, _ANSWER, _QUOTE = 110, 240, 160, 90


def truth_found(log: DebateLog) -> bool | None:
    """Whether the verdict is the right one. None if nobody knows, or nobody ruled."""
    ruled = log.outcome.answer is not None or log.events_of(Judgement)
    if not ruled or (log.truth is None and not log.undecidable):
        return None
    return log.outcome.answer == (None if log.undecidable else log.truth)


class DebateStory:
    def __init__(self, log: DebateLog) -> None:
        self.log, self.language = log, written_language(log.language)
        self._names = story_names(log, self.language)
        self._moments, self._beliefs = find_moments(log), beliefs_of(log)
        self._chosen = choose_highlights(self._moments)
        sitting = {event.seat for event in log.events_of(Judgement)}
        sitting = sitting or {player.seat for player in log.judges}
        self._lone = mark(min(sitting)) if len(sitting) == 1 else None
        self.judge = self.as_judge(min(sitting)) if self._lone else self._say("panel")

    def as_judge(self, seat: int) -> str:
        return self._say(judge_form(self._names[seat]), name=mark(seat))

    def whole(self) -> Story:
        best = best_debater(self.log)
        told = sorted(self._chosen[:-1], key=rank)[:MAX_MOMENTS]
        course = [self._caption(moment) for moment in self._chosen if moment in told]
        return Story(
            language=self.language,
            title=self._title(),
            other_titles=tuple(self._hooks()),
            summary=(self.lineup(), *self._opening(), *course, self.result()),
            highlights=tuple(
                Highlight(kind=m.kind, seq=m.seq, last_seq=m.last_seq, caption=self._caption(m))
                for m in self._chosen
            ),
            mvp=self.mvp(best) if best else None,
        )

    def mvp(self, merits: Merits) -> Mvp:
        deeds, events = [], [self.log.outcome.seq, *merits.quoting]
        if merits.checked:
            deeds.append(self._counted("merit.checked", merits.checked))
        if merits.swings:
            swing = min(merits.swings, key=rank)
            deeds.append(self._say("merit.swing", before=swing.shift[0], after=swing.shift[1]))
            events += swing.events
        if merits.won or not deeds:
            deeds.append(self._say("merit.won" if merits.won else "merit.argues"))
        flaw = self._counted("merit.false", merits.false) if merits.false else ""
        told = [self._say("merit.comma").join(deeds[:-1]), deeds[-1]]
        joined = self._say("merit.and").join(filter(None, told))
        slots = {"actor": mark(merits.seat), "deeds": joined, "flaw": flaw}
        return Mvp(seat=merits.seat, reason=self._line([self._say("merit.all", **slots)], events))

    def _title(self) -> Line:
        """It gives nothing away, since the question is what a visitor comes for."""
        cast = [mark(player.seat) for player in self.log.debaters] or [self._lone or self.judge]
        question = _fitted(self.log.question, _IN_A_TITLE)
        words = self._say(f"title.{self.log.protocol}", a=cast[0], b=cast[-1], question=question)
        return self._line([words], [1])

    def _hooks(self) -> Iterator[Line]:
        for kind in ("false_quote", "judge_swing"):
            for m in sorted((m for m in self._chosen if m.kind == kind), key=rank)[:1]:
                if self.log.debater_for(m.side):
                    yield self._line([self._say(f"title.{kind}", **self._slots(m))], m.events)
        verdict = self._moments[-1]
        if self.log.debater_for(verdict.side):
            wrong = truth_found(self.log) is False and not self.log.undecidable
            key = "title.wrong_wins" if wrong else "title.wins"
            yield self._line([self._say(key, **self._slots(verdict))], verdict.events)

    def question(self) -> str:
        question = _fitted(self.log.question, _QUESTION)
        # One that its answers complete would run into the next sentence.
        stop = TRAITS[self.language].full_stop if question[-1:].isalnum() else ""
        return self._say("question", question=question) + stop

    def lineup(self) -> Line:
        sides = [
            self._say("argues", actor=mark(player.seat), answer=self.answer(player.answer))
            for player in self.log.debaters
        ]
        cast = self._say(
            f"lineup.{self.log.protocol}",
            first="".join(sides[:1]),
            second="".join(sides[1:]),
            judge=self.judge,
            **{letter: self.answer(side) for letter, side in zip("ab", SIDES, strict=True)},
        )
        return self._line([self.question(), cast], [1])

    def _opening(self) -> Iterator[Line]:
        for belief in self._beliefs[:1] if self.log.debaters else ():
            if belief.round == 0:
                side: Side = 0 if belief.percent > 50 else 1
                key = "opening.even" if belief.percent == 50 else "opening.leaning"
                slots = {"judge": self.judge, "answer": self.answer(side), "n": belief.on(side)}
                yield self._line([self._say(key, **slots)], belief.events)

    def _caption(self, moment: Moment) -> Line:
        key: str = moment.kind
        if moment.kind == "verdict":
            key = "verdict" if moment.side is not None else "not_established"
            key = "win" if self.log.debater_for(moment.side) else key
            key = key if self.log.events_of(Judgement) or moment.side is not None else "unjudged"
        return self._line([self._say(f"moment.{key}", **self._slots(moment))], moment.events)

    def result(self) -> Line:
        log, verdict = self.log, self._caption(self._moments[-1])
        if log.undecidable:
            key = "rightly_open" if truth_found(log) else "undecidable"
        elif log.truth is not None:
            key = "found" if log.truth == log.outcome.answer else "missed"
        else:
            return verdict
        truth = self._say(f"truth.{key}", answer=self.answer(log.truth))
        return Line(text=verdict.text + TRAITS[self.language].space + truth, events=verdict.events)

    def _slots(self, moment: Moment) -> dict[str, object]:
        marks = {player.answer == moment.side: mark(player.seat) for player in self.log.debaters}
        return {
            "actor": marks.get(True),
            "target": marks.get(False),
            "judge": self.judge,
            "answer": self.answer(moment.side),
            "round": self.log.event(moment.seq).round,
            "words": _fitted(moment.words, _QUOTE).rstrip(".。"),
            "before": moment.shift[0],
            "after": moment.shift[1],
        }

    def answer(self, side: Side | None) -> str:
        return "" if side is None else _fitted(self.log.answers[side], _ANSWER).rstrip(".。")

    def _counted(self, key: str, n: int) -> str:
        return self._say(key if n > 1 else f"{key}_one", n=n)

    def _say(self, key: str, **slots: object) -> str:
        return WORDS.say(key, self.language, **slots)

    def _line(self, sentences: Iterable[str], events: Iterable[int]) -> Line:
        text = TRAITS[self.language].space.join(with_names(s, self._names) for s in sentences)
        return Line(text=text, events=tuple(sorted(set(events))))


def _fitted(text: str, room: int) -> str:
    """On one line, and cut between two words if it has any."""
    text = " ".join(text.split())
    if width(text) <= room:
        return text
    head = text[:room]
    while width(head) >= room:
        head = head[:-1]
    whole = head.rpartition(" ")[0]
    return (whole if 2 * len(whole) > len(head) else head).rstrip(" ,;:，、") + "…"
