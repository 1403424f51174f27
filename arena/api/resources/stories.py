"""What is said about a match, each line with its verdict."""

from typing import Literal, Self

from pydantic import Field

from arena.presentation.resources import Resource, Seconds, Seq
from games.core.languages import Language
from games.logs import AnyLog
from games.models import Game
from games.werewolf.rules.events import Phase
from media.hosts import host_of
from media.timeline import Timeline
from summaries import story as stored
from summaries.kinds import telling_of
from summaries.queries import credit_of, standing_verdicts
from summaries.tags import moment_label

# The last four are a debate's.
AnyPhase = Literal[Phase, "prior", "round", "verdict", "review"]


class Verdict(Resource):
    """Whether the log bears a line out."""

    outcome: Literal["supported", "contradicted", "not_established"]
    given_by: Literal["rules", "model", "editor"]
    model: str | None = Field(description="The checker, if a model gave the verdict.")


class CitedEvent(Resource):
    seq: Seq
    round: int
    phase: AnyPhase
    text: str = Field(description="What happened, in the story's language.")


class Line(Resource):
    """A title, a sentence or a caption."""

    text: str
    author: Literal["facts", "model", "editor"] = Field(
        description="`facts` means that code built it from the log."
    )
    verdict: Verdict
    evidence: list[CitedEvent]


class Lines:
    """Gives a story's lines their verdicts. Evidence is quoted from `shown` and nowhere else."""

    def __init__(self, game: Game, story: stored.Story, shown: AnyLog) -> None:
        self.game, self.story = game, story
        self._verdicts = standing_verdicts(game, story)
        self._evidence = telling_of(shown).evidence(story.language)
        self._host = host_of(shown, story.language)

    def of(self, line: stored.Line) -> Line:
        verdict, evidence = self._verdicts[line.key], self._evidence
        checker = verdict.giver if verdict.given_by == verdict.Giver.MODEL else None
        cited = map(evidence.log.event, evidence.behind(line.events))
        return Line.copied(
            line,
            verdict=Verdict.copied(verdict, model=checker),
            evidence=[
                CitedEvent.copied(e, phase=self._host.setting(e.seq).phase, text=evidence.what(e))
                for e in cited
            ],
        )


class Mvp(Resource):
    seat: int
    reason: Line


class Story(Resource):
    language: Language
    title: Line
    summary: list[Line] = Field(description="Its sentences, in order.")
    mvp: Mvp | None
    writer: str | None = Field(description="The model that wrote some of it, if one did.")

    @classmethod
    def of(cls, lines: Lines) -> Self:
        story = lines.story
        return cls(
            language=story.language,
            title=lines.of(story.title),
            summary=[lines.of(line) for line in story.summary],
            mvp=Mvp(seat=story.mvp.seat, reason=lines.of(story.mvp.reason)) if story.mvp else None,
            writer=credit_of(lines.game, story).writer or None,
        )


class Highlight(Resource):
    """A moment worth jumping to. It lasts from event `seq` through event `last_seq`."""

    kind: str = Field(description="Such as `runoff` or `seer_duel`. There will be more kinds.")
    label: str
    caption: Line
    seq: Seq
    last_seq: Seq
    start: Seconds
    end: Seconds

    @classmethod
    def in_story(cls, lines: Lines, timeline: Timeline) -> list[Self]:
        return [
            cls.copied(
                highlight,
                label=moment_label(highlight.kind, lines.story.language),
                caption=lines.of(highlight.caption),
                start=(start := timeline.start_of(highlight.seq)),
                end=max(start, timeline.end_of(highlight.last_seq)),
            )
            for highlight in sorted(lines.story.highlights, key=lambda highlight: highlight.seq)
        ]
