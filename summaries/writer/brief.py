"""What the writer is told of a game. Code has settled who won, the moments and the short list."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from games.core.languages import written_language
from games.werewolf.mistakes import Mistake
from games.werewolf.moments import Claim, Course, find_moments, short_list
from games.werewolf.rules import events as ev
from games.werewolf.rules.log import GameLog
from summaries.evidence import Evidence
from summaries.factual import highlights_of, mvp_of, story_from_facts
from summaries.factual.narrator import Narrator
from summaries.minds import AnyMinds, Minds
from summaries.names import personas
from summaries.story import Highlight, Mvp

# Characters of talk in all, from the fullest form of the brief to the barest. Thoughts get half
# as many again.
TALK = (24_000, 8_000, 2_500, 600, 0)
# A speech or a thought cut shorter than this says nothing.
_LEAST = 60
# With less talk than this, the mistakes and the village's suspicion are left out too.
ROOM_FOR_MINDS = 2_500
# What other events already show, or what no story needs.
_ROUTINE = (
    ev.Ballot,
    ev.KillVote,
    ev.Candidacy,
    ev.Withdrawal,
    ev.SpeechOrder,
    ev.Dawn,
    ev.Reveal,
)


def _same_moment(one: Highlight, other: Highlight) -> bool:
    same_place = (one.kind, one.seq, one.last_seq) == (other.kind, other.seq, other.last_seq)
    return same_place and one.caption.events == other.caption.events


def _same_deeds(one: Mvp, other: Mvp) -> bool:
    return (one.seat, one.reason.events) == (other.seat, other.reason.events)


class BaseBrief(ABC):
    # Where its templates are, among the prompts.
    folder = ""

    def __init__(
        self,
        minds: AnyMinds,
        highlights: Sequence[Highlight],
        candidates: Sequence[Mvp],
        hidden: Collection[int],
    ) -> None:
        """The writer is not shown the words, thoughts or mistakes of the `hidden` events."""
        self._minds, self.evidence = minds, minds.evidence
        self.log, self.language = minds.evidence.log, minds.evidence.language
        self.highlights, self.candidates, self._hidden = highlights, candidates, hidden
        self._key_events = {seq for h in highlights for seq in (h.seq, *h.caption.events)}
        self._key_events |= {mistake.seq for mistake in minds.mistakes if mistake.quote}

    @abstractmethod
    def is_routine(self, seq: int) -> bool:
        """Whether the event is too slight for a highlight."""

    @abstractmethod
    def _record(self, talk: int) -> Iterator[str]: ...

    def contexts(self) -> Iterator[dict[str, object]]:
        """The material for a prompt, with ever less talk. Every deed stays in each."""
        for talk in TALK:
            yield {
                "folder": self.folder,
                "cast": self.evidence.cast(),
                "record": list(self._record(talk)),
                "highlights": self.highlights,
                "candidates": self.candidates,
                "personas": bool(personas(self.log)),
                "bots": any(player.kind == "bot" for player in self.log.players),
            }

    def _limits(self, field: str, room: int) -> dict[int, int]:
        """The room for each speech or thought.

        One that makes a moment or a mistake gets three shares, and is the last to be left out.
        """
        shown = [event for event in self.log.events if event.seq not in self._hidden]
        lengths = {e.seq: len(words) for e in shown if (words := getattr(e, field, ""))}
        shares = {seq: 3 if seq in self._key_events else 1 for seq in lengths}
        if room < _LEAST * sum(shares.values()):
            shares = {seq: share for seq, share in shares.items() if share > 1}
        return _shared_out(room, shares, lengths)


class Brief(BaseBrief):
    """Of a game of Werewolf."""

    def __init__(
        self,
        log: GameLog,
        found: Iterable[Claim],
        mistakes: Iterable[Mistake] = (),
        hidden: Collection[int] = (),
    ) -> None:
        evidence = Evidence(log, written_language(log.language))
        minds = Minds(evidence, (m for m in mistakes if m.seq not in hidden))
        self._evidence, self._course = evidence, Course(log, found, minds.mistakes)
        course = self._course
        moments, narrator = find_moments(course), Narrator(log)
        # Where the story built from facts tells the same, its words are taken: they need no check.
        facts = story_from_facts(log, minds.mistakes)
        highlights = [
            next((told for told in facts.highlights if _same_moment(told, found)), found)
            for found in highlights_of(course, moments, narrator)
        ]
        best = [mvp_of(course, winner, narrator) for winner in short_list(course, moments)]
        candidates = [
            facts.mvp if facts.mvp and _same_deeds(facts.mvp, mvp) else mvp for mvp in best
        ]
        super().__init__(minds, highlights, candidates, hidden)

    def is_routine(self, seq: int) -> bool:
        event = self.log.event(seq)
        news = getattr(event, "saved", None) or getattr(event, "will", None)
        return isinstance(event, _ROUTINE) and not news

    def _record(self, talk: int) -> Iterator[str]:
        said, thought = self._limits("text", talk), self._limits("reasoning", talk // 2)
        claims: dict[int, list[str]] = {}
        for claim in self._course.claims:
            claims.setdefault(claim.seq, []).append(self._evidence.claim(claim))
        told: set[str] = set()
        for event in self.log.events:
            seq = event.seq
            spoken = isinstance(event, ev.Speech | ev.WolfChat)
            idle = isinstance(event, ev.Action) and getattr(event, "target", 0) is None
            # A thought says little without the ballot or the choice that it led to.
            if seq in said if spoken else seq in thought or not (self.is_routine(seq) or idle):
                yield self.evidence.line(seq, said.get(seq))
            if news := [claim for claim in claims.get(seq, ()) if claim not in told]:
                told.update(news)
                yield self.evidence.entry(event, "; ".join(news))
            if seq in thought:
                yield self._minds.thought(seq, thought[seq])
            if talk >= ROOM_FOR_MINDS:
                yield from filter(None, [self._minds.mood(seq)])
                yield from self._minds.mistakes_in(seq)


def _shared_out(room: int, shares: Mapping[int, int], lengths: Mapping[int, int]) -> dict[int, int]:
    """What the short ones do not need goes to the long ones."""
    limits, left = {}, sum(shares.values())
    for seq in sorted(shares, key=lambda seq: lengths[seq] / shares[seq]):
        limit = room * shares[seq] // left
        left -= shares[seq]
        if limit >= _LEAST:
            limits[seq] = limit
            room -= min(limit, lengths[seq])
    return limits
