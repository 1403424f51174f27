"""What an editor can choose from while working on one revision."""

import re
from functools import cached_property
from itertools import groupby
from typing import Any

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from arena.presentation.language import visitor_language
from arena.publishing.differences import mvp_title
from arena.publishing.episode_rows import edit_in
from arena.publishing.models import Revision
from games.core.records import printable
from games.debate import events as debate
from games.werewolf.rules.events import Action, Event
from media.script import reading_timeline
from summaries.cuts.excerpts import words_of
from summaries.kinds import telling_of
from summaries.queries import generated_highlights, is_moved, publishable_story, written_story
from summaries.renaming import hidden_names
from summaries.story import Excerpt, Highlight, Line, Mvp, Passage, Story
from summaries.tags import Tag, moment_label, tags_of


class Material:
    def __init__(self, base: Revision) -> None:
        self.base, self.game = base, base.match.game
        self.log, self.language = self.game.any_log, base.story.language
        self._telling = telling_of(self.log)
        self.evidence = self._telling.evidence(visitor_language())

    @property
    def mvp_title(self) -> str:
        return mvp_title(self.log)

    @cached_property
    def generated(self) -> list[Story]:
        """The writer's whole draft, failed lines included, and what may be published of it."""
        return [written_story(self.game), publishable_story(self.game)]

    @cached_property
    def edit(self) -> tuple[Passage, ...]:
        return edit_in(self.log, self.base.content)

    def line(self, text: str, events: tuple[int, ...]) -> Line:
        """A line that was only picked or reordered keeps its author and its verdict."""
        typed = Line(text=self.as_named_now(_tidy(text)), events=events, author="editor")
        return self._known.get((typed.text, frozenset(events)), typed)

    def as_named_now(self, text: str) -> str:
        """A form that was opened before a name was hidden still has it."""
        for pattern, name in self._hidden_names.items():
            text = name.join(pattern.split(text))
        return text

    def caption(self, text: str, events: tuple[int, ...], seq: int) -> Line:
        """A highlight is checked against the event that it marks, and not where it came from."""
        line, here = self.line(text, events), [h.caption for h in self._placed if h.seq == seq]
        if any(set(known.events) == set(events) for known in here):
            return line
        if events and not is_moved(line, seq, self._placed):
            return self.line(text, tuple(dict.fromkeys((*events, seq))))
        back_in_place = (known for known in here if _tidy(known.text) == _tidy(text))
        return next(back_in_place, self.line(text, (seq,)))

    def end_of(self, seq: int, kind: str) -> int:
        """Where a highlight ends: a moment that code found may last for several events."""
        known = [h for story in (self.base.story, *self.generated) for h in story.highlights]
        here = sorted((h for h in known if h.seq == seq), key=lambda h: h.kind != kind)
        return here[0].last_seq if here else seq

    def mvp_from_facts(self, seat: int) -> Mvp:
        mvp = next(mvp for mvp, _points in self._candidates if mvp.seat == seat)
        return Mvp(seat=seat, reason=self._known.get(_key(mvp.reason), mvp.reason))

    @cached_property
    def event_choices(self) -> list[tuple[str, list[tuple[int, str]]]]:
        """By scene: the events that the replay tells, and those that highlights mark."""
        stories = (self.base.story, *self.generated)
        offered = {cue.seq for cue in reading_timeline(self.log, self.base.story).cues}
        offered |= {highlight.seq for story in stories for highlight in story.highlights}
        events = [event for event in self.log.events if event.seq in offered]
        return [
            (scene, [(event.seq, self._label(event)) for event in told])
            for scene, told in groupby(events, key=self.evidence.scene)
        ]

    def event_choices_with(self, chosen: object) -> list[tuple[str, list[tuple[int, str]]]]:
        """A highlight from another draft may stand at an event that this one does not offer."""
        offered = {seq for _scene, events in self.event_choices for seq, _label in events}
        others = [e for e in self.log.events if str(e.seq) == str(chosen) and e.seq not in offered]
        own = [(self.evidence.scene(event), [(event.seq, self._label(event))]) for event in others]
        return self.event_choices + own

    @cached_property
    def kind_choices(self) -> list[tuple[str, str]]:
        kinds = [
            "other",
            *self._telling.moment_kinds,
            *(h.kind for h in self.base.story.highlights),
        ]
        return [(kind, moment_label(kind, visitor_language())) for kind in dict.fromkeys(kinds)]

    @cached_property
    def mvp_choices(self) -> list[tuple[int, str]]:
        label = _("%(player)s, %(points)g points")
        return [
            (mvp.seat, label % {"player": self.player_name(mvp.seat), "points": points})
            for mvp, points in self._candidates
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
                "scene": self.evidence.scene(event),
                "who": self.player_name(event.seat),
                "text": getattr(event, "text", ""),
                "thought": event.reasoning,
            }
            for event in self.log.events
            if isinstance(event, Action | debate.Action)
            and (event.reasoning or getattr(event, "text", ""))
        ]

    def source_of(self, excerpt: Excerpt) -> dict[str, Any]:
        event = self.log.event(excerpt.seq)
        return {
            "who": self.player_name(vars(event)["seat"]),
            "scene": self.evidence.scene(event),
            "thought": excerpt.thought,
            "hidden": excerpt.seq in self.base.hidden,
            "whole": words_of(self.log, excerpt.seq, excerpt.thought),
        }

    def player_name(self, seat: int) -> str:
        return f"{seat}. {self.evidence.names[seat]} ({self.evidence.role(seat)})"

    @cached_property
    def _hidden_names(self) -> dict[re.Pattern[str], str]:
        return hidden_names(self.game)

    @cached_property
    def _known(self) -> dict[tuple[str, frozenset[int]], Line]:
        stories: list[Story | Passage] = [*self.edit, *self.generated, self.base.story]
        return {_key(line): line for story in stories for line in story.lines()}

    @cached_property
    def _placed(self) -> list[Highlight]:
        """The highlights whose captions rest on the events that they mark."""
        generated = generated_highlights(self.game)
        own = self.base.story.highlights
        return generated + [h for h in own if not is_moved(h.caption, h.seq, generated)]

    @cached_property
    def _candidates(self) -> list[tuple[Mvp, float]]:
        return self._telling.candidates()

    def _label(self, event: Event | debate.Event) -> str:
        return f"{event.seq} · {Truncator(self.evidence.what(event, 200)).chars(90)}"


def _tidy(text: str) -> str:
    return " ".join(printable(text).split())


def _key(line: Line) -> tuple[str, frozenset[int]]:
    return _tidy(line.text), frozenset(line.events)
