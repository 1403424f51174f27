"""What editors do to a draft. None of it shows until a revision is published."""

from dataclasses import dataclass
from typing import Any, Self

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext as _

from arena.pipeline.jobs.dispatch import submit
from arena.publishing.actions import Action, lock
from arena.publishing.content import Content
from arena.publishing.models import Match, Revision
from arena.publishing.queries import current_revisions, episode_cut
from arena.publishing.renewing import Part, renewed
from games.core.errors import WolfcastError
from media.cuts import episode_of
from summaries.actions import sign_off
from summaries.queries import unpublishable_lines
from summaries.story import Line, Story


class Conflict(WolfcastError):
    """The match has a newer revision than the one that the editor was looking at."""

    def __init__(self) -> None:
        super().__init__(_("The match has changed since you opened it. Look at it again."))


@dataclass(frozen=True)
class _Change:
    """A draft's new content, with what is too slow to work out while others wait to write."""

    content: Content
    # The keys of its lines that lack a verdict, and the recordings that would serve as its episode.
    unverified: set[str]
    episodes: set[int]

    @classmethod
    def of(cls, match: Match, content: Content) -> Self:
        game, story = match.game, content.story
        episodes = {
            other.episode_id
            for other in current_revisions(match)
            if other.episode_id
            and other.content.sounds_like(content)
            and episode_cut(other) == episode_of(game.any_log, story, content.hidden)
        }
        return cls(content, {line.key for line in unpublishable_lines(game, story)}, episodes)


def save_draft(
    match: Match, content: Content, by: User, base: Revision, action: str = Action.EDITED
) -> Revision:
    """Store what an editor made of `base`, unless it is the same."""
    change = _Change.of(match, content)
    with transaction.atomic():
        lock(match)
        assert match.latest
        if match.latest != base and not match.latest.content.says_the_same(content):
            raise Conflict
        return _revise(match, change, by, action)


def revert_match(revision: Revision, by: User, replaced: Revision) -> Revision:
    """Make an earlier revision the draft again, as a new one, in the place of the one seen."""
    return save_draft(revision.match, revision.content, by, replaced, Action.REVERTED)


@transaction.atomic
def renew_part(match: Match, fresh: Story, part: Part) -> bool:
    """Take one part from a generated story. False if that changes nothing."""
    lock(match)
    before = match.latest
    assert before
    content = renewed(match.game.any_log, before.content, fresh, part)
    # Under the editor's name still, so that the pipeline goes on leaving the draft alone.
    change = _Change.of(match, content)
    revision = _revise(match, change, None, Action.GENERATED, author_id=before.author_id)
    return revision != before


@transaction.atomic
def sign_line_off(match: Match, line: Line, by: User, reason: str) -> None:
    verdict = sign_off(match.game, line, editor=by.get_username(), reason=reason)
    note = f"“{line.text}” — {verdict.reason}"
    match.history.create(action=Action.SIGNED_OFF, user=by, note=note)


@transaction.atomic
def end_preview_links(match: Match, by: User) -> None:
    lock(match)
    match.preview_key += 1
    match.save(update_fields=["preview_key"])
    match.history.create(action=Action.LINKS_ENDED, user=by)


def _revise(match: Match, change: _Change, by: User | None, action: str, **fields: Any) -> Revision:
    before, content = match.latest, change.content
    assert before
    if content.says_the_same(before.content):
        return before
    # Any other audio would speak words that were changed or hidden.
    alike = [other for other in current_revisions(match) if other.content.sounds_like(content)]
    episodes = (other.episode_id for other in alike if other.episode_id in change.episodes)
    match.latest = revision = Revision.objects.create(
        match=match,
        title=content.story.title.text,
        story_data=content.story.model_dump(mode="json"),
        line_ids=content.line_ids,
        hidden=sorted(content.hidden),
        evidence_released=content.evidence_released,
        voices=content.voices,
        dropped_tags=sorted(content.dropped_tags),
        own_tags=list(content.own_tags),
        cover_id=content.cover_id,
        recording_id=next(filter(None, (other.recording_id for other in alike)), None),
        episode_id=next(episodes, None),
        **(fields or {"author": by}),
    )
    match.save(update_fields=["latest"])
    match.history.create(action=action, user=by, revision=revision)
    known = {line.key for line in before.story.lines()}
    if change.unverified - known:
        submit(["check"], match.game)
    if revision.title != before.title:
        submit(["covers"], match.game)
    if revision.recording_id is None or revision.episode_id is None:
        submit(["voice"], match.game)
    return revision
