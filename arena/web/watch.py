"""The match page, made from any revision: the live one, or a draft to preview.

Nothing here asks who may see the revision. `base` is the address under which the caller serves
its files, such as `/matches/ID/`.
"""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from arena.presentation import files
from arena.presentation.editions import edition_facts
from arena.presentation.labels import player_words
from arena.presentation.language import visitor_language
from arena.presentation.replay import AnyReplay, replay_of
from arena.presentation.replay.base import Passage
from arena.presentation.spoilers import avoids_spoilers
from arena.publishing.models import Revision
from arena.publishing.queries import cover_of, public_url, tags_on, videos_of
from arena.web.transcript import transcript_of
from games.logs import AnyLog
from games.werewolf.mistakes import READ_KINDS
from summaries.queries import credit_of, reader_of
from summaries.story import Line


def match_page(request: HttpRequest, revision: Revision, base: str, template: str) -> HttpResponse:
    replay = replay_of(revision)
    log, story = replay.log, replay.story
    facts = replay.page_facts()
    words = replay.stage_words() | player_words() | replay.page_words()
    context = {
        **facts,
        "match": revision.match,
        "revision": revision,
        "base": base,
        "share_url": public_url(revision.match.get_absolute_url()),
        "log": log,
        "story": story,
        "editions": edition_facts(revision.match, log),
        "replay": replay,
        "guessing": is_guessing(request),
        "sound": files.sound_of(revision, base),
        "site_url": public_url(""),
        "has_cover": cover_of(revision) is not None,
        "credit": credit_of(revision.match.game, story),
        "story_reader": _reader_behind(replay),
        "videos": videos_of(revision) if revision.pk == revision.match.live_id else {},
        "disclosure": _disclosure(log),
        "tags": tags_on(revision, visitor_language()),
        "mvp": facts["cast"][story.mvp.seat - 1] if story.mvp else None,
        "summary": [{"line": line, "passage": _passage_of(line, replay)} for line in story.summary],
        "transcript": lambda: transcript_of(replay, words.get("quote", {})),
        "mind_first": facts["has_minds"] or is_guessing(request),
        "all_bots": all(player.kind == "bot" for player in log.players),
        "words": words,
    }
    return render(request, template, context)


def is_guessing(request: HttpRequest) -> bool:
    """Whoever avoids spoilers guesses along, unless the address names another view."""
    return request.GET.get("view", "guess" if avoids_spoilers(request) else "") == "guess"


def _passage_of(line: Line, replay: AnyReplay) -> Passage | None:
    """Where a sentence happens. What it cites from earlier rounds is background."""
    cited = [event for event in replay.log.events if event.seq in line.events]
    if not cited:
        return None
    now = [event.seq for event in cited if event.round == cited[-1].round]
    # So is the night's deed that a costly mistake gets wrong.
    erred = [h.seq for h in replay.story.highlights if h.kind == "costly_mistake" and h.seq in now]
    return replay.passage_at((erred or now)[0])


def _reader_behind(replay: AnyReplay) -> str:
    """A line that tells of a mistake in a player's words rests on a model's reading of them."""
    told = {h.seq for h in replay.story.highlights if h.kind == "costly_mistake"}
    read = any(found.seq in told and found.kind in READ_KINDS for found in replay.mistakes)
    return reader_of(replay.game) if read else ""


def _disclosure(log: AnyLog) -> str:
    if any(player.kind == "human" for player in log.players):
        return _("AI-generated voices and summary")
    return _("AI-generated voices and text")
