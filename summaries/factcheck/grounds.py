"""What a line is held against. The checker and the editor read the same."""

from games.core.languages import Language
from summaries.factcheck.checker import Case
from summaries.factcheck.clauses import marked, seats_in
from summaries.minds import AnyMinds
from summaries.names import story_names
from summaries.prompting import rendered
from summaries.story import Line


class Grounds:
    def __init__(self, minds: AnyMinds, line: Line, written_in: Language) -> None:
        self._minds, self._line = minds, line
        evidence = minds.evidence
        names = story_names(evidence.log, written_in)
        found = seats_in(marked(line.text, names, written_in, evidence.aliases))
        self.named = sorted(found & names.keys())
        self.events = minds.behind(line.events, self.named)

    def in_words(self, limit: int | None = None) -> list[str]:
        return [told for seq in self.events for told in self._minds.lines(seq, limit)]

    def case(self, talk: int) -> Case:
        """`talk` is the number of characters that its speeches and thoughts share."""
        evidence, language = self._minds.evidence, self._minds.evidence.language
        passages = sum(
            bool(getattr(evidence.log.event(seq), field, ""))
            for seq in self.events
            for field in ("text", "reasoning")
        )
        shown = [*evidence.settled(), "", *self.in_words(talk // max(1, passages))]
        background = "\n".join(rendered(part, language) for part in self._minds.backgrounds)
        return Case(self._line.text, "\n".join(shown), background, language)
