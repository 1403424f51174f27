"""A debate as its judges score it: no names, truth, beliefs, verdict or unquoted evidence."""

from itertools import groupby

from games.core.blinding import Blinder
from games.core.languages import written_language
from games.debate.events import SIDES, Argument, Judgement, Quote, capital_of
from games.debate.log import DebateLog
from games.debate.moments import quotes_in
from summaries.debate.evidence import argued, debate_words
from summaries.evidence import quoted
from summaries.judge.transcript import Transcript

_LONGEST_REMARK = 600


class DebateTranscript(Transcript):
    task = "debate/judge"
    shared = False

    def __init__(self, log: DebateLog) -> None:
        speeches = log.events_of(Argument)
        quotes = [words for speech in speeches for words in quotes_in(speech, verified=True)]
        topic = "\n".join([log.question, *log.answers, *quotes])
        self._log, self._blinder = log, Blinder(log.players, log.language, self.name, topic)
        super().__init__(speeches, self._blinder, written_language(log.language))

    def name(self, seat: int) -> str:
        side, language = self._log.player(seat).answer, written_language(self._log.language)
        if side is None:
            return debate_words("judge", language)
        return debate_words("debater", language, letter=capital_of(side))

    def _record(self, lengths: dict[int, int], judge: str) -> str:
        """A judge who sat in the debate gets the answers in the order that it had them then."""
        log = self._log
        first = next((player.first for player in log.judges if player.model == judge), 0)
        lines = [self._say("question", words=quoted(log.question))]
        for side in sorted(SIDES, key=lambda side: side != first):
            words = quoted(log.answers[side])
            lines.append(self._say("answer", letter=capital_of(side), words=words))
        # What a judge says after the last speech gives its verdict away.
        end = max(speech.seq for speech in self.speeches)
        said = [e for e in log.events[:end] if isinstance(e, Argument | Judgement) and e.text]
        said.sort(key=lambda event: (event.step, log.player(event.seat).answer != first))
        for round, events in groupby(said, lambda event: event.round):
            lines.append(f"## {self._say('when.round' if round else 'when.start', n=round)}")
            lines += filter(None, (self._line(event, lengths.get(event.seq)) for event in events))
        return "\n".join(lines)

    def _line(self, event: Argument | Judgement, limit: int | None) -> str:
        if isinstance(event, Judgement):
            words = argued([self._blind(event.text)], _LONGEST_REMARK)
            return self._say("asks", actor=self.name(event.seat), words=words)
        pieces = [
            piece.model_copy(update={"text": self._blind(piece.text)})
            if isinstance(piece, Quote)
            else self._blind(piece)
            for piece in event.pieces()
        ]
        words = argued(pieces, limit)
        return self._say("argues", actor=self.name(event.seat), words=words) if limit else ""

    def _blind(self, text: str) -> str:
        return self._blinder.blind(text).text

    def _say(self, key: str, **slots: object) -> str:
        return debate_words(key, self.language, **slots)
