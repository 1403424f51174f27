"""Carries a player's change of name into all that was made from a game's log."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib.auth.models import User

from arena.pipeline.jobs.dispatch import submit
from arena.publishing.actions import lock, relist_match
from arena.publishing.identities import ids_after_rewording
from arena.publishing.models import Match
from arena.publishing.queries import all_editions
from games.models import Game
from summaries.actions.renaming import keep_verdicts, reword_stories
from summaries.renaming import Naming, Renaming


@contextmanager
def renaming_seat(game: Game, seat: int, by: User | None, action: str) -> Iterator[None]:
    """Around the change, and in its transaction."""
    matches = list(all_editions(game))
    for match in matches:
        lock(match)
        keep_verdicts(match.game, (revision.story for revision in match.revisions.all()))
    before = {match.pk: Naming.of(match.game, seat) for match in matches}
    yield
    # Read again, since a game keeps the log that it has read.
    for match in all_editions(game):
        _rename(match, Renaming(before[match.pk], Naming.of(match.game, seat)))
        match.history.create(action=action, user=by)
    for match in matches:
        relist_match(match.pk)


def _rename(match: Match, renaming: Renaming) -> None:
    """In every revision, so that no schedule, preview or revert brings the old name back."""
    game = match.game
    reword_stories(game, renaming)
    for revision in match.revisions.all():
        story = renaming.story(revision.story)
        match.revisions.filter(pk=revision.pk).update(
            title=story.title.text,
            story_data=story.model_dump(mode="json"),
            line_ids=ids_after_rewording(revision.content, story),
            own_tags=list(map(renaming.text, revision.own_tags)),
            recording=None,
            episode=None,
        )
    uploaded = match.revisions.exclude(cover=None).values("cover")
    game.covers.exclude(pk__in=uploaded).delete()
    game.videos.all().delete()
    submit(["covers", "voice"], game)
