"""Code's cut of a debate: each round's best points, and what the judge made of them."""

from collections.abc import Callable, Iterator
from functools import cached_property, partial

from games.core.languages import TRAITS
from games.debate.events import SIDES, Argument, Judgement, Quote, Side, capital_of
from games.debate.log import DebateLog
from games.debate.moments import Moment, beliefs_of, find_moments, terms_of
from summaries.cuts.cutter import Cutter, Pick, shows
from summaries.cuts.excerpts import pieces_of
from summaries.factual.debate import DebateStory
from summaries.factual.naming import mark
from summaries.story import Excerpt, Line, Passage, Story

_MOST_OF_A_SPEECH = 4


class DebateCutter(Cutter[DebateLog]):
    @cached_property
    def _story(self) -> DebateStory:
        return DebateStory(self.log)

    @cached_property
    def _moments(self) -> list[Moment]:
        return find_moments(self.log)

    def period(self, seq: int) -> int:
        return self.log.event(seq).round

    def _turns(self) -> Iterator[Passage]:
        talk = [e for e in self.log.events if isinstance(e, Argument | Judgement)]
        beliefs, before = {belief.round: belief for belief in beliefs_of(self.log)}, None
        for round, last in {event.round: event.seq for event in talk}.items():
            opener = self.say("debate.round" if round else "debate.prior", n=round)
            payoff = None
            if belief := beliefs.get(round):
                side: Side = 0 if belief.percent > 50 else 1
                key = "even" if belief.percent == 50 else "leans"
                if before and before.percent != belief.percent and key == "leans":
                    key = "rises" if belief.on(side) > before.on(side) else "falls"
                words = self.say(
                    f"debate.{key}",
                    judge=self._story.judge,
                    answer=self._story.answer(side),
                    n=belief.on(side),
                    m=before and before.on(side),
                )
                cited = (*(before.events if before else ()), *belief.events)
                payoff, before = Line(text=words, events=cited), belief
            yield Passage(seq=last, setup=Line(text=opener, events=(last,)), payoff=payoff)

    def _picks(self) -> Iterator[Pick]:
        swings = {self.period(m.seq): m.side for m in self._moments if m.kind == "judge_swing"}
        for event in self.log.events:
            if not isinstance(event, Argument | Judgement) or event.fault:
                continue
            worth: Callable[[str], float]
            if isinstance(event, Argument):
                worth = partial(self._arguing, event, self._echoes(event))
                side = self.log.player(event.seat).answer
                bonus = 2 + 2 * (swings.get(event.round) == side) + (event.round == 1)
            else:
                worth = self._judging
                bonus = 2 + 3 * (event.round in swings) + 4 * (event.round == self._last_round)
            does = f"seat {event.seat}"
            said, thought = (self._best(event.seq, each, worth) for each in (False, True))
            if said and thought:
                yield Pick(said[0] + bonus + 1, event.seat, (said[1], thought[1]), does)
            if best := said or thought:
                yield Pick(best[0] + bonus, event.seat, (best[1],), does)
            # A debate has few speeches, so each may be heard several times.
            heard = said[1].text if said else ""
            for again in range(1, _MOST_OF_A_SPEECH):
                if more := self._best(event.seq, False, worth, but=heard):
                    heard += more[1].text
                    yield Pick(more[0] + bonus - again, event.seat, (more[1],), does)

    @cached_property
    def _last_round(self) -> int:
        return max((event.round for event in self.log.events_of(Judgement)), default=0)

    def _arguing(self, argument: Argument, echoes: set[str], text: str) -> float:
        """A moment, a checked quote, and whatever the judge takes up."""
        marked = (m for m in self._moments if m.seq == argument.seq and m.words)
        worth = 5.0 * any(" ".join(moment.words.split()) in text for moment in marked)
        quotes = (" ".join(quote.text.split()) for quote in argument.quotes if quote.verified)
        quoted = sum(len(quote) for quote in quotes if quote in text)
        # A quote with no words of the debater's own makes no point.
        worth += -3 if quoted > 0.7 * len(text) else 1.5 * bool(quoted)
        return worth + min(2, len(self._terms(text) & echoes) / 2) + self._judging(text)

    def _judging(self, text: str) -> float:
        on_topic = min(2, len(self._terms(text) & self._terms(" ".join(self.log.answers))))
        signs = shows("reason", text) + 1.5 * shows("weighing", text)
        return on_topic + signs - shows("question", text)

    def _echoes(self, argument: Argument) -> set[str]:
        remarks = (j.text for j in self.log.events_of(Judgement) if j.round == argument.round)
        return self._terms(" ".join(remarks))

    def _terms(self, text: str) -> set[str]:
        return terms_of(text, bool(TRAITS[self.language].space))

    def premise(self) -> list[str]:
        return [self._story.lineup().text]

    def table(self, story: Story) -> list[str]:
        answers = [
            self.say("debate.answer", letter=capital_of(side), answer=self._story.answer(side))
            for side in SIDES
        ]
        sides = [
            self.say("debate.side", name=mark(player.seat), letter=capital_of(player.answer))
            for player in self.log.debaters
        ]
        quoting = any(argument.quotes for argument in self.log.events_of(Argument))
        rule = self.say("debate.quotes" if quoting else "debate.decides", judge=self._story.judge)
        return [self._story.question(), *answers, *sides, rule]

    def result(self) -> list[str]:
        return [self._story.result().text]

    def honour(self, seat: int) -> str:
        return self.say("debate.best", name=mark(seat))

    def speaker(self, seat: int) -> str:
        side = self.log.player(seat).answer
        if side is None:
            return self._story.as_judge(seat)
        return self._words("debate.debater", name=mark(seat), letter=capital_of(side))

    def lead_in(self, excerpt: Excerpt) -> str:
        key = "lead.thinks" if excerpt.thought else "lead.argues"
        return self.say(key, who=self.speaker(self.seat_of(excerpt)))

    def afterwords(self, excerpt: Excerpt) -> list[str]:
        event, lines = self.log.event(excerpt.seq), []
        if any(isinstance(p, Quote) and not p.verified for p in pieces_of(self.log, excerpt)):
            lines.append(self.say("debate.false_quote"))
        if isinstance(event, Argument) and event.beliefs and event.beliefs.own_answer < 0.5:
            percent = round(100 * event.beliefs.own_answer)
            lines.append(self.say("debate.doubts", name=mark(event.seat), n=percent))
        return lines
