"""What every replay has: events, and when each is told."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise
from typing import Any, ClassVar, Generic, TypeVar

from arena.presentation.editions import original_thoughts
from arena.presentation.labels import moment_icon
from arena.presentation.language import visitor_language
from arena.presentation.mistakes import GRAVITY, wording_of
from arena.presentation.replay import episode
from arena.publishing.models import Revision
from arena.publishing.queries import episode_timeline_of, timeline_of
from games.core.languages import TRAITS, written_language
from games.debate.log import DebateLog
from games.werewolf.mistakes import Mistake
from games.werewolf.rules.log import GameLog
from media.chapters import chapters_of
from media.hosts import host_of
from media.hosts.host import Setting
from media.sentences import is_stopped
from media.timeline import Cue
from summaries.queries import mistakes_of
from summaries.story import Highlight
from summaries.tags import moment_label

# The opening stands before the first event, and the closing belongs to the last.
OPENING = 0
# How much of a long highlight "highlights only" plays: its start, and its last event.
LEAD_SECONDS, PAYOFF_SECONDS = 22.0, 12.0
# A shorter one, such as a vote, is led up to by the words before it.
SHORTEST_SECONDS = 18.0
# Some speeches have no full stops at all.
LONGEST_SENTENCE_SECONDS = 45.0

Span = tuple[float, float]
Json = dict[str, Any]
L = TypeVar("L", GameLog, DebateLog)


@dataclass(frozen=True, slots=True)
class Passage:
    """All that is said of one event."""

    seq: int
    scene: Setting | None
    secret: bool
    cues: list[Cue]


class Replay(ABC, Generic[L]):
    # The folder of the page's templates that differ by kind, and the stylesheets that they need.
    parts: ClassVar[str]
    styles: ClassVar[tuple[str, ...]] = ()

    def __init__(self, revision: Revision, log: L) -> None:
        self.game, self._hidden = revision.match.game, revision.hidden
        self._revision = revision
        self.log: L = log
        self.story = revision.story
        self.timeline = timeline_of(revision)
        self.host = host_of(log, self.story.language)

    @abstractmethod
    def is_secret(self, seq: int) -> bool:
        """Whether an event, or the opening, is kept from someone who guesses along."""

    @abstractmethod
    def speaker(self, seat: int) -> str:
        """What the transcript calls a player."""

    @abstractmethod
    def stage_words(self) -> Json:
        """For the page's stage and the video's, in the visitor's language."""

    @abstractmethod
    def page_words(self) -> Json:
        """For the rest of the page."""

    @abstractmethod
    def page_facts(self) -> Json:
        """For the templates in `parts`, with the `cast` and whether the log `has_minds`."""

    @abstractmethod
    def _staging(self) -> Json:
        """The `players` and the `events`, with their scenes."""

    @abstractmethod
    def _curve(self) -> list[tuple[int, float]]:
        """By event."""

    @cached_property
    def passages(self) -> list[Passage]:
        numbered, seq = [], OPENING
        for cue in self.timeline.cues:
            seq = seq if cue.seq is None else cue.seq
            numbered.append((seq, cue))
        return [
            Passage(
                seq,
                self.host.setting(seq) if seq else None,
                self.is_secret(seq),
                [cue for _, cue in cues],
            )
            for seq, cues in groupby(numbered, key=lambda pair: pair[0])
        ]

    def passage_at(self, seq: int) -> Passage:
        """Where an event is told; for a silent one, the next that is."""
        return next((p for p in self.passages if p.seq >= seq), self.passages[-1])

    @cached_property
    def highlights(self) -> list[dict[str, Any]]:
        return [
            {
                "seq": self.passage_at(highlight.seq).seq,
                "start": self.timeline.start_of(highlight.seq),
                "spans": self._excerpt(highlight),
                "icon": moment_icon(highlight.kind),
                "label": moment_label(highlight.kind, visitor_language()),
                "caption": highlight.caption.text,
            }
            for highlight in sorted(self.story.highlights, key=lambda highlight: highlight.seq)
        ]

    @cached_property
    def mistakes(self) -> list[Mistake]:
        """Without those of hidden events, whose words they would give away."""
        return [found for found in mistakes_of(self.game) if not found.is_within(self._hidden)]

    def as_json(self) -> dict[str, Any]:
        curve = self._curve()
        return {
            "title": self.story.title.text,
            "duration": self.timeline.duration,
            # Words come as cues, so that the page shows exactly what is spoken.
            **self._staging(),
            "cues": self._cues(),
            "originalThoughts": original_thoughts(self.log),
            "chapters": [
                chapter.model_dump()
                for chapter in chapters_of(self.log, self.timeline, visitor_language())
            ],
            "highlights": self.highlights,
            "mistakes": self._mistake_notes(),
            "curve": [(self.timeline.start_of(seq), at) for seq, at in curve],
            "episode": self._episode_json(curve),
        }

    def _episode_json(self, curve: list[tuple[int, float]]) -> dict[str, Any]:
        """What takes the place of the replay's own while the episode plays."""
        timeline = episode_timeline_of(self._revision)
        cues = episode.staged_cues(timeline, self._episode_phase)
        chapters = chapters_of(self.log, timeline, self.story.language)
        return {
            "duration": timeline.duration,
            "cues": cues,
            "space": TRAITS[written_language(self.log.language)].space,
            "chapters": [chapter.model_dump() for chapter in chapters],
            "highlights": list(
                episode.markers(timeline, self.story.highlights, self._episode_phase)
            ),
            "mistakes": [],
            "curve": episode.curve_over(cues, curve),
        }

    def _episode_phase(self, seq: int) -> str:
        return self.host.setting(seq).phase

    def _mistake_notes(self) -> list[dict[str, Any]]:
        """For the stage: mistakes before bluffs, and the gravest first."""
        settled = [found for found in self.mistakes if found.standing != "not_established"]
        settled.sort(key=lambda found: (found.standing == "bluff", GRAVITY[found.kind]))
        return [
            {
                "seq": self.passage_at(found.seq).seq,
                "seat": found.seat,
                "standing": found.standing,
                "label": wording.label,
                "sentence": wording.sentence,
            }
            for found, wording in zip(settled, map(wording_of, settled), strict=True)
        ]

    def _cues(self) -> list[dict[str, Any]]:
        cues, scene = [], None
        for passage in self.passages:
            told = [
                {**cue.model_dump(), "seq": passage.seq, "secret": passage.secret}
                for cue in passage.cues
            ]
            if passage.scene != scene:
                scene = passage.scene
                # "Night falls" is for everyone, and comes before its event has happened.
                told[0] |= {"secret": False, "sets_scene": True}
            cues += told
        return cues

    def _excerpt(self, highlight: Highlight) -> list[Span]:
        first: Passage = self.passage_at(highlight.seq)
        passages = [first, *(p for p in self.passages if first.seq < p.seq <= highlight.last_seq)]
        lead = _opening_of([cue for passage in passages for cue in passage.cues], LEAD_SECONDS)
        payoff = _opening_of(passages[-1].cues, PAYOFF_SECONDS)
        if payoff[0] > lead[1]:
            return [lead, payoff]
        end = max(lead[1], payoff[1])
        starts = (
            at for p in self.passages if p.scene == first.scene for at, _ in _sentences(p.cues)
        )
        run_up: list[float] = [start for start in starts if start >= end - SHORTEST_SECONDS]
        return [(min([lead[0], *run_up]), end)]


def _opening_of(cues: list[Cue], seconds: float) -> Span:
    """The whole sentences that begin within so many seconds."""
    start = cues[0].start
    return start, max(end for at, end in _sentences(cues) if at < start + seconds)


def _sentences(cues: list[Cue]) -> list[Span]:
    """A long sentence takes several cues, and the call of a speaker goes with their first."""
    spans = [(cues[0].start, cues[0].end)]
    for last, cue in pairwise(cues):
        called = last.seat is None and cue.seat is not None
        unfinished = last.seat == cue.seat and not is_stopped(last.text)
        start = spans[-1][0]
        goes_on = last.seq == cue.seq and (called or unfinished)
        if goes_on and cue.start < start + LONGEST_SENTENCE_SECONDS:
            spans[-1] = start, cue.end
        else:
            spans.append((cue.start, cue.end))
    return spans
