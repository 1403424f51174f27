"""What the writer is told of a game. Code has settled who won, the moments and the short list."""

from collections.abc import Iterable, Iterator

from games.core.languages import written_language
from games.werewolf.moments import Claim, Course, find_moments, short_list
from games.werewolf.rules import events as ev
from games.werewolf.rules.log import GameLog
from summaries.evidence import Evidence
from summaries.factual import highlights_of, mvp_of, story_from_facts
from summaries.factual.narrator import Narrator
from summaries.names import personas
from summaries.story import Highlight, Mvp

# Characters of talk in all, from the fullest form of the brief to the barest.
TALK = (24_000, 8_000, 2_500, 600, 0)
# A speech cut shorter than this says nothing.
_LEAST = 60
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


def _is_routine(event: ev.Event) -> bool:
    news = getattr(event, "saved", None) or getattr(event, "will", None)
    return isinstance(event, _ROUTINE) and not news


def _same_moment(one: Highlight, other: Highlight) -> bool:
    same_place = (one.kind, one.seq, one.last_seq) == (other.kind, other.seq, other.last_seq)
    return same_place and one.caption.events == other.caption.events


def _same_deeds(one: Mvp, other: Mvp) -> bool:
    return (one.seat, one.reason.events) == (other.seat, other.reason.events)


class Brief:
    def __init__(self, log: GameLog, found: Iterable[Claim]) -> None:
        self.log, self.language = log, written_language(log.language)
        self.evidence = Evidence(log, self.language)
        self._course = course = Course(log, found)
        moments, narrator = find_moments(course), Narrator(log)
        # Where the story built from facts tells the same, its words are taken: they need no check.
        facts = story_from_facts(log)
        self.highlights = [
            next((told for told in facts.highlights if _same_moment(told, found)), found)
            for found in highlights_of(course, moments, narrator)
        ]
        best = [mvp_of(course, winner, narrator) for winner in short_list(course, moments)]
        self.candidates = [
            facts.mvp if facts.mvp and _same_deeds(facts.mvp, mvp) else mvp for mvp in best
        ]
        self._key_events = {seq for h in self.highlights for seq in (h.seq, *h.caption.events)}

    def contexts(self) -> Iterator[dict[str, object]]:
        """The material for a prompt, with ever less talk. Every deed stays in each."""
        for talk in TALK:
            yield {
                "cast": self.evidence.cast(),
                "record": list(self._record(talk)),
                "highlights": self.highlights,
                "candidates": self.candidates,
                "personas": bool(personas(self.log)),
                "bots": any(player.kind == "bot" for player in self.log.players),
            }

    def _record(self, talk: int) -> Iterator[str]:
        limits = self._limits(talk)
        claims: dict[int, list[str]] = {}
        for claim in self._course.claims:
            claims.setdefault(claim.seq, []).append(self.evidence.claim(claim))
        told: set[str] = set()
        for event in self.log.events:
            spoken = isinstance(event, ev.Speech | ev.WolfChat)
            idle = isinstance(event, ev.Action) and getattr(event, "target", 0) is None
            if event.seq in limits if spoken else not (_is_routine(event) or idle):
                yield self.evidence.line(event.seq, limits.get(event.seq))
            if news := [claim for claim in claims.get(event.seq, ()) if claim not in told]:
                told.update(news)
                yield self.evidence.entry(event, "; ".join(news))

    def _limits(self, talk: int) -> dict[int, int]:
        """The room for each speech. One that makes a moment gets three shares, and goes last."""
        speeches = [e for e in self.log.events if isinstance(e, ev.Speech | ev.WolfChat) and e.text]
        shares = {e.seq: 3 if e.seq in self._key_events else 1 for e in speeches}
        if talk < _LEAST * sum(shares.values()):
            shares = {seq: share for seq, share in shares.items() if share > 1}
        total = sum(shares.values())
        limits = {seq: talk * share // total for seq, share in shares.items()}
        return {seq: limit for seq, limit in limits.items() if limit >= _LEAST}
