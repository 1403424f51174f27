from collections.abc import Container, Iterable
from typing import Any, TypeVar, cast

from django.conf import settings
from django.db.models import Count, F, Prefetch, Q, QuerySet
from django.urls import reverse
from django.utils.text import slugify

from arena.pipeline.jobs.actions import open_jobs
from arena.pipeline.jobs.models import Job
from arena.publishing.models import Collection, CollectionEntry, Match, Revision
from arena.publishing.people import unwilling_people
from games.core.languages import Language
from games.debate.log import DebateLog
from games.logs import AnyLog
from games.models import Game, Translation
from media.cuts import Cut, episode_of
from media.models import Cover, Video
from media.queries import covers_of, cut_edition_of, edition_of
from media.script import reading_timeline
from media.timeline import Timeline
from media.word_files import NARRATOR
from summaries.tags import Tag, tags_of

L = TypeVar("L", bound=AnyLog)


def published_matches() -> QuerySet[Match]:
    """What the public may see, newest first. Every public route starts from here."""
    return (
        Match.objects.filter(status=Match.Status.PUBLISHED)
        .select_related("game", "live")
        .order_by("-published_at", "-pk")
    )


def match_cards() -> QuerySet[Match]:
    """Published matches, without the large columns that a list does not show."""
    return published_matches().defer("game__setup", "live__story_data")


def all_editions(game: Game) -> QuerySet[Match]:
    """The game's matches in every language, published or not, with the original's first."""
    played = game.original_id or game.pk
    games = Game.with_editions.filter(Q(pk=played) | Q(original=played))
    matches = Match.objects.filter(game__in=games).select_related("game", "live")
    return matches.order_by(F("game__original").asc(nulls_first=True), "game__language")


def original_of(match: Match) -> Match:
    return Match.objects.get(pk=match.game.original_id) if match.game.original_id else match


def published_editions(match: Match) -> QuerySet[Match]:
    return published_matches().filter(game__original=match.pk).order_by("game__language")


def in_edition(matches: Iterable[Match], language: str) -> list[Match]:
    """These published matches, each replaced by its edition in this language if it has one."""
    ids = {match: match.card.get("editions", {}).get(language) for match in matches}
    editions = match_cards().in_bulk(list(filter(None, ids.values())))
    return list(dict.fromkeys(editions.get(pk, match) for match, pk in ids.items()))


def hidden_anywhere(game: Game) -> list[int]:
    """The events whose words an editor has hidden, in any edition, be it only in a draft."""
    revisions = (revision for match in all_editions(game) for revision in current_revisions(match))
    return sorted({seq for revision in revisions for seq in revision.hidden})


def public_collections() -> QuerySet[Collection]:
    """Collections with something to show, each with its `size` and its first entry in `lead`."""
    published = Q(match__status=Match.Status.PUBLISHED)
    entries = CollectionEntry.objects.filter(published).select_related("match__game")
    entries = entries.defer("match__game__setup")
    size = Count("entries", filter=Q(entries__match__status=Match.Status.PUBLISHED))
    return (
        Collection.objects.annotate(size=size)
        .filter(size__gt=0)
        .order_by("position", "pk")
        .prefetch_related(Prefetch("entries", entries[:1], to_attr="lead"))
    )


def matches_in(collection: Collection) -> QuerySet[Match]:
    collected = match_cards().filter(entries__collection=collection)
    return collected.order_by("entries__position", "entries__pk")


def current_revisions(match: Match) -> list[Revision]:
    """Those that are or may go live: the live one, the scheduled one and the latest."""
    ids = filter(None, [match.live_id, match.scheduled_id, match.latest_id])
    return list(match.revisions.filter(pk__in=ids).order_by("pk"))


def timeline_of(revision: Revision) -> Timeline:
    """The measured timeline where there is audio, and reading time where there is none."""
    if revision.recording:
        return revision.recording.timeline
    return reading_timeline(revision.match.game.any_log, revision.story, revision.hidden)


def episode_cut(revision: Revision) -> Cut:
    return episode_of(revision.match.game.any_log, revision.story, revision.hidden)


def episode_timeline_of(revision: Revision) -> Timeline:
    if revision.episode:
        return revision.episode.timeline
    return episode_cut(revision).reading_timeline()


def public_log(revision: Revision) -> AnyLog:
    """The log as visitors get it. An edition's `original` keeps the same things back."""
    log: Any = revision.match.game.any_log
    shown: Any = _kept_back(log, revision)
    if log.original:
        shown = shown.as_translation_of(_kept_back(log.original, revision))
    return cast(AnyLog, shown)


def played_log(revision: Revision) -> AnyLog:
    """The log as visitors may take it away. A translation must not pass for a game."""
    return _kept_back(revision.match.game.as_played.any_log, revision)


def _kept_back(log: AnyLog, revision: Revision) -> AnyLog:
    if isinstance(log, DebateLog) and not revision.evidence_released:
        log = log.without_evidence()
    return without_words(log, revision.hidden, revision.story.language) if revision.hidden else log


def without_words(log: L, hidden: Container[int], language: Language) -> L:
    """A hidden event has a notice for its words, and no thoughts."""
    blank = {"text": NARRATOR.say("hidden", language), "reasoning": None, "quotes": ()}
    events = tuple(
        event.model_copy(update={name: blank[name] for name in blank if hasattr(event, name)})
        if event.seq in hidden
        else event
        for event in log.events
    )
    return cast(L, log.model_copy(update={"events": events}))


def tags_on(revision: Revision, language: Language) -> list[Tag]:
    """The tags from the log and the story, as the editors have changed them."""
    found = tags_of(revision.match.game.any_log, revision.story, language)
    tags = {tag.slug: tag for tag in found if tag.slug not in revision.dropped_tags}
    for label in revision.own_tags:
        slug = slugify(label, allow_unicode=True)
        tags.setdefault(slug, Tag(slug, label, "moment"))
    return list(tags.values())


def cover_of(revision: Revision) -> Cover | None:
    if revision.cover:
        return revision.cover
    return covers_of({revision.match_id: revision.title}).get(revision.match_id)


def jobs_leading_to(stage: str) -> QuerySet[Job]:
    """The open jobs of this stage, and those that it is to follow."""
    return open_jobs().filter(Q(stage=stage) | Q(then__icontains=f'"{stage}"'))


def voicing_jobs() -> QuerySet[Job]:
    return jobs_leading_to("voice").filter(~Job.WITHOUT_WORKER, status__in=Job.UNDER_WAY)


def is_being_voiced(game_id: str) -> bool:
    return voicing_jobs().filter(game_id=game_id).exists()


def public_url(path: str) -> str:
    return settings.WOLFCAST_SITE_URL + path


def url_of(route: str, *arguments: object) -> str:
    return public_url(reverse(route, args=arguments))


def videos_of(revision: Revision) -> dict[str, Video]:
    """By name. A video of other words, another cover or other voices is not among them."""
    videos = list(Video.objects.filter(game_id=revision.match_id).order_by("kind", "at"))
    editions = {kind: video_edition(revision, kind) for kind in {video.kind for video in videos}}
    return {video.name: video for video in videos if video.edition == editions[video.kind]}


def video_edition(revision: Revision, kind: str) -> str:
    if kind in Video.CUTS:
        return cut_edition_of(
            revision.match.game,
            revision.story,
            revision.hidden,
            revision.content.voices,
            revision.cover_id,
        )
    return edition_of(revision.story, timeline_of(revision), revision.cover_id)


def everyone_agreed(game: Game) -> bool:
    """Whether the game may be shown to the public. True if no person played it here."""
    return not unwilling_people().filter(game=game.original_id or game.pk).exists()


def translated_passages(match: Match) -> int:
    """As it is now, and not as the match's game has read it."""
    stored = Translation.objects.filter(game=match.pk).values_list("words", flat=True)
    return len(stored.first() or ())
