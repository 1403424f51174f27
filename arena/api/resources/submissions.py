from datetime import datetime
from typing import Self

from pydantic import Field

from arena.api.resources.matches import MatchPlayer
from arena.api.resources.scores import Scores
from arena.api.resources.stories import Highlight, Lines, Story
from arena.partners import models
from arena.presentation.resources import Page, Resource, Url
from arena.publishing.queries import url_of
from arena.publishing.submissions import Status, is_published, status_of
from games.models import Game
from games.werewolf.rules.events import WinType
from games.werewolf.rules.roles import Camp
from media.script import reading_timeline
from summaries import story as stored


class Submission(Resource):
    id: str
    url: Url
    status: Status = Field(description="An operator can retry a `failed` one; do not send again.")
    draft_url: Url | None = Field(description="Null until it is `ready`.")
    match_id: str | None = Field(description="Null unless the editors have published the game.")
    match_url: Url | None
    idempotency_key: str | None
    created_at: datetime

    @classmethod
    def of(cls, submission: models.Submission) -> Self:
        status, url = status_of(submission), url_of("api:submission", submission.public_id)
        match_id = submission.game_id if is_published(submission) else None
        return cls(
            id=submission.public_id,
            url=url,
            status=status,
            draft_url=f"{url}draft/" if status == "ready" else None,
            match_id=match_id,
            match_url=url_of("api:match", match_id) if match_id else None,
            idempotency_key=submission.idempotency_key or None,
            created_at=submission.created_at,
        )


class SubmissionList(Page[Submission]):
    pass


class Draft(Resource):
    """What was made of your log, before any editing."""

    board: str
    winner: Camp | None
    win_type: WinType
    players: list[MatchPlayer]
    story: Story
    highlights: list[Highlight] = Field(description="Their times are estimated for reading.")
    scores: Scores

    @classmethod
    def of(cls, game: Game, story: stored.Story) -> Self:
        log = game.log
        lines = Lines(game, story, log)
        return cls(
            board=log.board.name,
            winner=log.outcome.winner,
            win_type=log.outcome.win_type,
            players=[MatchPlayer.of(player) for player in log.players],
            story=Story.of(lines),
            highlights=Highlight.in_story(lines, reading_timeline(log, story)),
            scores=Scores.of(game),
        )
