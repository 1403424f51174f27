"""A match in time. Times are seconds from the start of its audio."""

from typing import Annotated, Literal, Self

from pydantic import Field

from arena.api.resources.stories import AnyPhase, Highlight, Lines
from arena.presentation import files
from arena.presentation.resources import Resource, Seconds, Seq, Url
from arena.publishing.models import Revision
from arena.publishing.queries import episode_timeline_of, public_log, timeline_of, url_of
from games.core.records import omitted_if
from games.werewolf.rules.beliefs import Belief
from games.werewolf.rules.events import Action, Phase
from games.werewolf.rules.log import GameLog
from media.chapters import chapters_of
from media.hosts import host_of
from media.timeline import QuoteCheck

Timing = Annotated[
    Literal["audio", "estimated"],
    Field(description="Times are measured in the audio, or without audio estimated for reading."),
]


class Highlights(Resource):
    timing: Timing
    highlights: list[Highlight]

    @classmethod
    def of(cls, revision: Revision) -> Self:
        lines = Lines(revision.match.game, revision.story, public_log(revision))
        highlights = Highlight.in_story(lines, timeline_of(revision))
        return cls(timing=_timing(revision), highlights=highlights)


class Chapter(Resource):
    title: str
    start: Seconds
    end: Seconds


class TimedEvent(Resource):
    """When an event of the log is told. One that is not told has no length."""

    seq: Seq
    round: int
    phase: AnyPhase
    type: str = Field(description="As in the log.")
    public: bool = Field(description="Whether the whole table saw it.")
    start: Seconds
    end: Seconds


class Timeline(Resource):
    timing: Timing
    duration: Seconds
    chapters: list[Chapter]
    events: list[TimedEvent]

    @classmethod
    def of(cls, revision: Revision) -> Self:
        log, timeline = public_log(revision), timeline_of(revision)
        host = host_of(log, revision.story.language)
        events = [
            TimedEvent.copied(
                event,
                phase=host.setting(event.seq).phase,
                public=getattr(event, "seen_by", "all") == "all",
                start=(start := timeline.start_of(event.seq)),
                end=max(start, timeline.end_of(event.seq)),
            )
            for event in log.events
        ]
        return cls(
            timing=_timing(revision),
            duration=timeline.duration,
            chapters=chapters_of(log, timeline, revision.story.language),
            events=events,
        )


class Cue(Resource):
    """One spoken sentence."""

    seq: int | None = Field(description="The event that it tells; null in opening and closing.")
    seat: int | None = Field(description="Null for the narrator.")
    text: str
    start: Seconds
    end: Seconds
    quote: QuoteCheck | None = omitted_if(
        None, description="In a debate: it is a quote, which the evidence has or has not."
    )


class Transcript(Resource):
    timing: Timing
    cues: list[Cue]

    @classmethod
    def of(cls, revision: Revision) -> Self:
        return cls(timing=_timing(revision), cues=timeline_of(revision).cues)


class EpisodeCue(Cue):
    seq: int | None = Field(description="The event that it tells, if any. They are not in order.")
    thought: bool = Field(description="It is a private thought, which the others never heard.")
    section: int = Field(description="An index into `sections`.")


class EpisodeSection(Resource):
    kind: Literal["hook", "table", "turn", "result"]
    title: str
    caption: str = Field(description="What happens in it, in the narrator's words. May be empty.")
    seq: int | None = Field(description="The event that it leads to; null for the table.")
    start: Seconds
    end: Seconds


class Episode(Resource):
    """The match cut to a few minutes. Its times are its own, and its events the log's."""

    timing: Timing
    duration: Seconds
    html_url: Url
    audio_url: Url | None
    captions_url: Url = Field(description="WebVTT, in time with the audio.")
    sections: list[EpisodeSection]
    cues: list[EpisodeCue]

    @classmethod
    def of(cls, revision: Revision) -> Self:
        timeline, page = episode_timeline_of(revision), url_of("match", revision.match_id)
        return cls(
            timing="audio" if revision.episode_id else "estimated",
            duration=timeline.duration,
            html_url=f"{page}?view=episode",
            audio_url=page + files.EPISODE if revision.episode_id else None,
            captions_url=page + files.EPISODE_CAPTIONS,
            sections=[
                EpisodeSection.copied(section, start=start, end=end)
                for section, start, end in timeline.timed_sections()
            ],
            cues=timeline.cues,
        )


class BeliefSnapshot(Resource):
    """What a seat thought in private as it decided an event."""

    seq: Seq
    round: int
    phase: Phase
    seat: int
    reasoning: str | None
    beliefs: list[Belief] | None = Field(description="Null if only its reasoning is on record.")


class Beliefs(Resource):
    """Empty for a game whose players left no thoughts, as with most imported ones."""

    snapshots: list[BeliefSnapshot]

    @classmethod
    def of(cls, log: GameLog, seat: int | None) -> Self:
        return cls(
            snapshots=[
                {**vars(action), "beliefs": action.player_beliefs}
                for action in log.events_of(Action)
                if seat in (None, action.seat)
                and (action.reasoning or action.player_beliefs is not None)
            ]
        )


def _timing(revision: Revision) -> Timing:
    return "audio" if revision.recording_id else "estimated"
