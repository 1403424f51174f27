"""What an editor can choose from while working on one revision."""

from functools import cached_property
from itertools import groupby
from typing import Any, get_args

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from arena.presentation.language import visitor_language
from arena.publishing.models import Revision
from games.core.records import printable
from games.werewolf.moments import (
    Contribution,
    Course,
    MomentKind,
    claims_by_patterns,
    find_moments,
)
from games.werewolf.moments.mvp import contributions
from games.werewolf.rules.events import Action, BaseEvent, Event
from games.werewolf.vocabulary import ROLE_NAMES, phase_name
from media.script import reading_timeline
from summaries.evidence import Evidence
from summaries.factual import mvp_of
from summaries.factual.narrator import Narrator
from summaries.queries import publishable_story, written_story
from summaries.story import Line, Mvp, Story
from summaries.tags import Tag, moment_label, tags_of


class Material:
    def __init__(self, base: Revision) -> None:
        self.base, self.game = base, base.match.game
        self.log, self.language = self.game.log, base.story.language
        self.evidence = Evidence(self.log, visitor_language())

    @cached_property
    def generated(self) -> list[Story]:
        """The writer's whole draft, failed lines included, and what may be published of it."""
        return [written_story(self.game), publishable_story(self.game)]

    def line(self, text: str, events: tuple[int, ...]) -> Line:
        """A line that was only picked or moved keeps its author and its verdict."""
        typed = Line(text=_tidy(text), events=events, author="editor")
        return self._known.get((typed.text, frozenset(events)), typed)

    def end_of(self, seq: int, kind: str) -> int:
        """Where a highlight ends: a moment that code found may last for several events."""
        known = [h for story in (self.base.story, *self.generated) for h in story.highlights]
        here = sorted((h for h in known if h.seq == seq), key=lambda h: h.kind != kind)
        return here[0].last_seq if here else seq

    def mvp_from_facts(self, seat: int) -> Mvp:
        mvp = mvp_of(self._course, self._winners[seat], Narrator(self.log))
        return Mvp(seat=seat, reason=self._known.get(_key(mvp.reason), mvp.reason))

    @cached_property
    def event_choices(self) -> list[tuple[str, list[tuple[int, str]]]]:
        """By night and day: the events that the replay tells, and those that highlights mark."""
        stories = (self.base.story, *self.generated)
        offered = {cue.seq for cue in reading_timeline(self.log, self.base.story).cues}
        offered |= {highlight.seq for story in stories for highlight in story.highlights}
        events = [event for event in self.log.events if event.seq in offered]
        return [
            (scene, [(event.seq, self._label(event)) for event in told])
            for scene, told in groupby(events, key=self._scene)
        ]

    @cached_property
    def kind_choices(self) -> list[tuple[str, str]]:
        kinds = ["other", *get_args(MomentKind), *(h.kind for h in self.base.story.highlights)]
        return [(kind, moment_label(kind, visitor_language())) for kind in dict.fromkeys(kinds)]

    @cached_property
    def mvp_choices(self) -> list[tuple[int, str]]:
        label = _("%(player)s, %(points)g points")
        return [
            (seat, label % {"player": self.player_name(seat), "points": winner.score})
            for seat, winner in self._winners.items()
        ]

    @cached_property
    def tags(self) -> list[Tag]:
        return tags_of(self.log, self.base.story, visitor_language())

    @cached_property
    def passages(self) -> list[dict[str, Any]]:
        """Every event with words of a player's own: said aloud, or thought."""
        return [
            {
                "seq": event.seq,
                "scene": self._scene(event),
                "who": self.player_name(event.seat),
                "text": getattr(event, "text", ""),
                "thought": event.reasoning,
            }
            for event in self.log.events_of(Action)
            if event.reasoning or getattr(event, "text", "")
        ]

    def player_name(self, seat: int) -> str:
        role = ROLE_NAMES[visitor_language()][self.log.roles[seat]]
        return f"{seat}. {self.evidence.names[seat]} ({role})"

    @cached_property
    def _known(self) -> dict[tuple[str, frozenset[int]], Line]:
        stories = (*self.generated, self.base.story)
        return {_key(line): line for story in stories for line in story.lines()}

    @cached_property
    def _course(self) -> Course:
        return Course(self.log, claims_by_patterns(self.log))

    @cached_property
    def _winners(self) -> dict[int, Contribution]:
        return {each.seat: each for each in contributions(self._course, find_moments(self._course))}

    def _scene(self, event: BaseEvent) -> str:
        return phase_name(event.phase, event.round, visitor_language())

    def _label(self, event: Event) -> str:
        return f"{event.seq} · {Truncator(self.evidence.what(event, 200)).chars(90)}"


def _tidy(text: str) -> str:
    return " ".join(printable(text).split())


def _key(line: Line) -> tuple[str, frozenset[int]]:
    return _tidy(line.text), frozenset(line.events)
