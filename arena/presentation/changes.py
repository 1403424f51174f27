from datetime import datetime
from typing import Literal, Self

from pydantic import Field

from arena.partners import models
from arena.presentation.resources import Page, Resource, Url
from arena.publishing.queries import url_of


class ChangedMatch(Resource):
    match_id: str
    url: Url = Field(description="The match as it is now: 404 while it is not published.")


class Change(Resource):
    """An entry of the feed, and the body of a webhook. It tells nothing of a match but its id."""

    id: str = Field(description="Also the `webhook-id` header, the same in every attempt.")
    type: Literal["match.published", "match.updated", "match.withdrawn"]
    timestamp: datetime
    data: ChangedMatch

    @classmethod
    def of(cls, change: models.Change) -> Self:
        data = ChangedMatch(match_id=change.match_id, url=url_of("api:match", change.match_id))
        return cls(
            id=change.public_id,
            type=f"match.{change.kind}",
            timestamp=change.created_at,
            data=data,
        )


class ChangeList(Page[Change]):
    next_cursor: str = Field(description="Keep it, also when `has_more` is false, and ask again.")
