"""What debaters believed and got wrong. It is for writers, checkers and editors."""

from games.core.mistakes import Mistake
from games.debate.events import Argument
from games.debate.moments import beliefs_of
from summaries.debate.evidence import DebateEvidence
from summaries.evidence import quoted
from summaries.minds import BaseMinds


class DebateMinds(BaseMinds[DebateEvidence]):
    backgrounds = ("debate/background",)

    def thought(self, seq: int, limit: int | None = None) -> str:
        """Not a debater's, if it has read evidence: it may repeat a part that nobody quoted."""
        log = self.evidence.log
        withheld = log.evidence and isinstance(log.event(seq), Argument)
        return "" if withheld else super().thought(seq, limit)

    def beliefs(self, seq: int) -> str:
        event = self.evidence.log.event(seq)
        if not isinstance(event, Argument) or not event.beliefs:
            return ""
        own, judge = round(100 * event.beliefs.own_answer), round(100 * event.beliefs.judge)
        actor = self.evidence.names[event.seat]
        what = self.evidence.say("believes", actor=actor, own=own, judge=judge)
        return self.evidence.entry(event, what)

    def mood(self, seq: int) -> str:
        """A panel's mean, as the moment `judge_swing` counts it."""
        for belief in beliefs_of(self.evidence.log):
            if len(belief.events) > 1 and seq == belief.events[-1]:
                what = self.evidence.say("mean", a=belief.on(0), b=belief.on(1))
                return self.evidence.entry(self.evidence.log.event(seq), what)
        return ""

    def _details(self, found: Mistake) -> list[str]:
        return [self.evidence.say("earlier", words=quoted(found.known))] if found.known else []
