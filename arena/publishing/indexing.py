"""Work out, once, what lists and search need to know about a published match."""

from dataclasses import asdict, dataclass, field
from typing import Any

from django.utils import translation

from arena.publishing.models import Facet, Match, Revision, Term
from arena.publishing.names import board_name, result_names, verdict_names
from arena.publishing.queries import published_editions, tags_on, timeline_of
from arena.publishing.search import DEBATES
from arena.publishing.search_terms import indexed_words, query_words
from games.core.languages import LANGUAGES, TRAITS
from games.core.words import WordFile
from games.debate.log import DebateLog
from games.logs import AnyLog
from games.models import Game
from games.translating import spoken_in
from media.covers.poster import poster_of
from summaries.names import billing, story_names
from summaries.tags import moment_label

_SEARCH = WordFile("summaries", "search")


@dataclass(frozen=True)
class _Listing:
    """What lists and search know of one kind of contest only."""

    result: str
    terms: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    card: dict[str, Any] = field(default_factory=dict)


def _listing(log: AnyLog) -> _Listing:
    if not isinstance(log, DebateLog):
        return _Listing(log.outcome.winner or "draw")
    return _Listing(
        {0: "a", 1: "b", None: "not_established"}[log.outcome.answer],
        terms=(DEBATES,),
        words=(log.question, *log.answers, log.topic),
        card={"debate": log.model_dump(include={"protocol", "question", "answers", "truth"})},
    )


def card_of(revision: Revision) -> dict[str, Any]:
    log, story = revision.match.game.any_log, revision.story
    names = story_names(log, story.language)
    return {
        **_listing(log).card,
        "language": story.language,
        "spoken": spoken_in(log),
        "editions": dict(published_editions(revision.match).values_list("game__language", "pk")),
        "duration": timeline_of(revision).duration,
        "episode": revision.episode.duration if revision.episode else None,
        "players": [{"name": names[p.seat], "role": p.role, "kind": p.kind} for p in log.players],
        "names": billing(log),
        "bots": [p.model if p.kind == "bot" else None for p in log.players],
        "sample": revision.match.game.as_played.origin == Game.Origin.SAMPLE,
        "mvp": story.mvp.seat if story.mvp else None,
        "poster": poster_of(log, story).model_dump(mode="json"),
        "cover": revision.cover_id,
        "tags": {
            language: [asdict(tag) for tag in tags_on(revision, language)] for language in LANGUAGES
        },
    }


def index_match(match: Match, revision: Revision) -> None:
    log, story = match.game.any_log, revision.story
    facets, listing = _facets(revision), _listing(log)
    # In one order, so that two publishers cannot wait for each other's new facets.
    Facet.objects.bulk_create(
        (Facet(term=term, labels=facets[term]) for term in sorted(facets)), ignore_conflicts=True
    )
    players = [name for player in log.players for name in (player.name, player.model) if name]
    names = [story.title.text, *players, *billing(log)]
    names += [label for labels in facets.values() for label in labels.values()]
    names += [*_aliases(players), *_labels(revision, listing.result)]
    terms = {*facets, f"result:{listing.result}", f"language:{story.language}", *listing.terms}
    terms |= indexed_words(" ".join(names), beginnings=True)
    told = [*story.summary, *(highlight.caption for highlight in story.highlights)]
    told += [story.mvp.reason] if story.mvp else []
    terms |= indexed_words(" ".join([*(line.text for line in told), *listing.words]))
    terms |= _edition_words(match)
    match.terms.all().delete()
    assert match.published_at
    Term.objects.bulk_create(
        Term(text=text, match=match, published_at=match.published_at) for text in terms
    )


def _edition_words(match: Match) -> set[str]:
    """An edition has no terms of its own: its words find the original, which stands for it."""
    words: set[str] = set()
    for edition in published_editions(match):
        assert edition.live
        story, listing = edition.live.story, _listing(edition.game.any_log)
        words |= indexed_words(story.title.text, beginnings=True)
        words |= indexed_words(" ".join([*(line.text for line in story.summary), *listing.words]))
    return words


def _aliases(names: list[str]) -> list[str]:
    words = query_words(" ".join(names))
    rows = (row for language in LANGUAGES for row in _SEARCH.table(language)["aliases"])
    return [alias for word, *others in rows if word in words for alias in others]


def _labels(revision: Revision, result: str) -> list[str]:
    """What the interface calls its board, its result and its moments, in every language."""
    labels = []
    for language in LANGUAGES:
        with translation.override(TRAITS[language].interface):
            results = dict(result_names() + verdict_names())
            labels += [board_name(revision.match.game.board), results[result]]
        labels.append(_SEARCH.table(language)["results"].get(result, ""))
        labels += [moment_label(each.kind, language) for each in revision.story.highlights]
    return labels


def _facets(revision: Revision) -> dict[str, dict[str, str]]:
    log, board = revision.match.game.any_log, revision.match.game.board
    facets: dict[str, dict[str, str]] = {}
    spoken = {
        each.spoken_language for each in (revision.match, *published_editions(revision.match))
    }
    for language in LANGUAGES:
        labels = {f"tag:{tag.slug}": tag.label for tag in tags_on(revision, language)}
        labels |= {f"model:{p.model}": p.model for p in log.players if p.model}
        labels[f"board:{board}"] = board
        labels |= {f"spoken:{code}": code for code in spoken}
        for term, label in labels.items():
            facets.setdefault(term, {})[language] = label
    return facets
