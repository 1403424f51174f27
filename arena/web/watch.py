"""The match page, made from any revision: the live one, or a draft to preview.

Nothing here asks who may see the revision. `base` is the address under which the caller serves
its files, such as `/matches/ID/`.
"""

from collections import Counter
from itertools import groupby
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from arena.presentation import files
from arena.presentation.labels import player_words
from arena.presentation.language import visitor_language
from arena.presentation.replay import Passage, Replay
from arena.publishing.models import Revision
from arena.publishing.queries import cover_of, public_url, tags_on, videos_of
from games.core.languages import Language
from games.werewolf.mistakes import READ_KINDS
from games.werewolf.rules.events import Action
from games.werewolf.rules.log import GameLog
from games.werewolf.rules.roles import Role, camp_of
from games.werewolf.vocabulary import phase_name
from summaries.names import model_names, personas, played_by, story_names
from summaries.queries import credit_of, reader_of
from summaries.story import Line


def match_page(request: HttpRequest, revision: Revision, base: str, template: str) -> HttpResponse:
    replay = Replay(revision)
    log, story = replay.log, replay.story
    cast = _cast(log, story.language)
    has_minds = any(action.reasoning or action.player_beliefs for action in log.events_of(Action))
    context = {
        "match": revision.match,
        "revision": revision,
        "base": base,
        "share_url": public_url(revision.match.get_absolute_url()),
        "log": log,
        "story": story,
        "replay": replay,
        "guessing": is_guessing(request),
        "sound": files.sound_of(revision, base),
        "site_url": public_url(""),
        "has_cover": cover_of(revision) is not None,
        "credit": credit_of(revision.match.game, story),
        "story_reader": _reader_behind(replay),
        "videos": videos_of(revision) if revision.pk == revision.match.live_id else {},
        "disclosure": _disclosure(log),
        "dealt": _dealt(log),
        "tags": tags_on(revision, visitor_language()),
        "cast": cast,
        "mvp": cast[story.mvp.seat - 1] if story.mvp else None,
        "summary": [{"line": line, "passage": _passage_of(line, replay)} for line in story.summary],
        "scenes": _scenes(replay),
        "has_minds": has_minds,
        "mind_first": has_minds or is_guessing(request),
        "all_bots": all(player.kind == "bot" for player in log.players),
        "words": player_words(),
    }
    return render(request, template, context)


def is_guessing(request: HttpRequest) -> bool:
    return request.GET.get("view") == "guess"


def _passage_of(line: Line, replay: Replay) -> Passage | None:
    """Where a sentence happens. What it cites from earlier rounds is background."""
    cited = [event for event in replay.log.events if event.seq in line.events]
    if not cited:
        return None
    now = [event.seq for event in cited if event.round == cited[-1].round]
    # So is the night's deed that a costly mistake gets wrong.
    erred = [h.seq for h in replay.story.highlights if h.kind == "costly_mistake" and h.seq in now]
    return replay.passage_at((erred or now)[0])


def _reader_behind(replay: Replay) -> str:
    """A line that tells of a mistake in a player's words rests on a model's reading of them."""
    told = {h.seq for h in replay.story.highlights if h.kind == "costly_mistake"}
    read = any(found.seq in told and found.kind in READ_KINDS for found in replay.mistakes)
    return reader_of(replay.game) if read else ""


def _disclosure(log: GameLog) -> str:
    if any(player.kind == "human" for player in log.players):
        return _("AI-generated voices and summary")
    return _("AI-generated voices and text")


def _cast(log: GameLog, language: Language) -> list[dict[str, Any]]:
    """Each player under the model's name, if known, with the persona that the speeches use."""
    names, behind = story_names(log, language), played_by(log)
    models = behind | model_names(log)
    masks = {seat: log.player(seat).name for seat in behind} | personas(log)
    return [
        {
            **player.model_dump(),
            "kind": player.kind,
            "name": models.get(player.seat, player.name),
            "story_name": (player.kind == "bot" and player.model) or names[player.seat],
            "persona": masks.get(player.seat),
        }
        for player in log.players
    ]


def _dealt(log: GameLog) -> list[tuple[Role, int]]:
    """How many there are of each role, in an order that says nothing of the seats."""
    counts = Counter(player.role for player in log.players)
    return sorted(counts.items(), key=lambda item: (camp_of(item[0]) != "wolves", item[0]))


def _scenes(replay: Replay) -> list[dict[str, Any]]:
    """The transcript, by night and day. Within a passage, each voice has a paragraph."""

    def title(passage: Passage) -> str:
        event = passage.event
        return phase_name(event.phase, event.round, replay.story.language) if event else ""

    def paragraphs(passage: Passage) -> list[dict[str, Any]]:
        return [
            {"speaker": replay.log.player(seat) if seat else None, "cues": list(cues)}
            for seat, cues in groupby(passage.cues, key=lambda cue: cue.seat)
        ]

    return [
        {"title": name, "passages": [(passage, paragraphs(passage)) for passage in passages]}
        for name, passages in groupby(replay.passages, key=title)
    ]
