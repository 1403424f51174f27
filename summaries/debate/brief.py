"""What the writer is told of a debate."""

from collections.abc import Collection, Iterable, Iterator

from games.core.languages import written_language
from games.core.mistakes import Mistake
from games.debate.events import Argument, Review
from games.debate.log import DebateLog
from summaries.debate.evidence import DebateEvidence
from summaries.debate.minds import DebateMinds
from summaries.factual import story_from_facts
from summaries.writer.brief import ROOM_FOR_MINDS, BaseBrief


class DebateBrief(BaseBrief):
    folder = "debate/"

    def __init__(
        self, log: DebateLog, mistakes: Iterable[Mistake] = (), hidden: Collection[int] = ()
    ) -> None:
        evidence, facts = DebateEvidence(log, written_language(log.language)), story_from_facts(log)
        shown = (found for found in mistakes if not found.is_within(hidden))
        # A caption holds the very words of the speech that it marks.
        highlights = [h for h in facts.highlights if h.seq not in hidden]
        best = [facts.mvp] if facts.mvp else []
        super().__init__(DebateMinds(evidence, shown), highlights, best, hidden)

    def is_routine(self, seq: int) -> bool:
        return isinstance(self.log.event(seq), Review)

    def _record(self, talk: int) -> Iterator[str]:
        said, thought = self._limits("text", talk), self._limits("reasoning", talk // 2)
        for event in self.log.events:
            seq = event.seq
            if seq in said or not (isinstance(event, Argument) and event.text):
                yield self.evidence.line(seq, said.get(seq, 0))
            if seq in thought and (words := self._minds.thought(seq, thought[seq])):
                yield words
            yield from filter(None, [self._minds.mood(seq)])
            if talk >= ROOM_FOR_MINDS and seq not in self._hidden:
                yield from filter(None, [self._minds.beliefs(seq)])
                yield from self._minds.mistakes_in(seq)
