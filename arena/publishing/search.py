"""Search and filters. A page reads one stretch of an index, however many matches there are."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Self

from django.db.models import Exists, F, OuterRef, Q

from arena.publishing.models import Facet, Match, Term
from arena.publishing.queries import in_edition, match_cards
from arena.publishing.search_terms import query_words
from games.core.languages import Language
from games.models import Fixture, Game, Player, Tournament

PAGE_SIZE = 24
MAX_WORDS = 12
_FACETS = ("model", "tag", "board", "result")
DEBATES = "kind:debate"
_MOMENT = "%Y%m%d%H%M%S%f"


@dataclass(frozen=True, slots=True)
class Filters:
    q: str = ""
    model: str = ""
    tag: str = ""
    board: str = ""
    result: str = ""
    # That the players speak, in the original or in an edition.
    language: str = ""
    story_language: str = ""
    kind: str = ""
    # Not in the index, since a game may join a tournament after it is published.
    tournament: str = ""
    # In which `model` has a seat.
    camp: str = ""

    def terms(self) -> list[str]:
        """What a match must have, the likely rarest first."""
        words = sorted(query_words(self.q), key=lambda word: (-len(word), word))[:MAX_WORDS]
        facets = {kind: getattr(self, kind) for kind in _FACETS}
        facets |= {"spoken": self.language, "language": self.story_language}
        if self.kind != Game.Kind.WEREWOLF:
            facets["kind"] = self.kind
        return words + [f"{kind}:{value}" for kind, value in facets.items() if value]

    def conditions(self, id_field: str) -> list[Q]:
        """What else it must meet."""
        found = []
        if self.kind == Game.Kind.WEREWOLF:  # It has no term of its own.
            found.append(~Q(_has(DEBATES, id_field)))
        if self.tournament:
            fixtures = Fixture.objects.filter(
                tournament__slug=self.tournament, tournament__evolution=None
            )
            found.append(Q(**{f"{id_field}__in": fixtures.values("game")}))
        if self.model and self.camp:
            seats = Player.objects.filter(game=OuterRef(id_field), model=self.model, camp=self.camp)
            found.append(Q(Exists(seats)))
        return found


@dataclass(frozen=True, slots=True)
class Cursor:
    """The last match of a page. The next page starts after it."""

    published_at: datetime
    match_id: str

    @classmethod
    def at(cls, match: Match) -> Self:
        assert match.published_at
        return cls(match.published_at, match.pk)

    @classmethod
    def parse(cls, text: str) -> Self:
        """Raises ValueError for anything that `str(cursor)` did not write."""
        moment, match_id = text.split("-")
        return cls(datetime.strptime(moment, _MOMENT).replace(tzinfo=UTC), match_id)

    def __str__(self) -> str:
        return f"{self.published_at.astimezone(UTC):{_MOMENT}}-{self.match_id}"

    def older(self, id_field: str) -> Q:
        ties = Q(published_at=self.published_at, **{f"{id_field}__gte": self.match_id})
        return Q(published_at__lte=self.published_at) & ~ties


@dataclass(frozen=True, slots=True)
class Page:
    matches: list[Match]
    next: Cursor | None


def find_matches(filters: Filters, after: Cursor | None = None, size: int = PAGE_SIZE) -> Page:
    """Originals only. `in_edition` puts their editions in their places."""
    matches = match_cards().filter(game__original=None)
    if filters.q and not query_words(filters.q):
        return Page([], None)
    if filters.terms():
        matches = matches.filter(pk__in=_ids_with(filters, after, size + 1))
    else:
        matches = matches.filter(*filters.conditions("pk"), after.older("pk") if after else Q())
    found = list(matches[: size + 1])
    return Page(found[:size], Cursor.at(found[size - 1]) if len(found) > size else None)


def featured_match(language: Language) -> Match | None:
    """The editors' last pick, or else the newest match; in this language, if there is one."""
    last_first = F("featured_at").desc(nulls_last=True), "-published_at", "-pk"
    picks = list(match_cards().filter(featured=True).order_by(*last_first)[:PAGE_SIZE])
    understood = [m for m in in_edition(picks, language) if m.spoken_language == language]
    found = understood or picks or find_matches(Filters(language=language), size=1).matches
    shown = in_edition((found or find_matches(Filters(), size=1).matches)[:1], language)
    return shown[0] if shown else None


def related_matches(match: Match, size: int) -> list[Match]:
    """Matches in its language with the same notable moment, and then the newest."""
    moments = [tag["slug"] for tag in match.card["tags"]["en"] if tag["kind"] == "moment"]
    language, own = match.spoken_language, match.game.original_id or match.pk
    alike = Filters(tag=moments[0] if moments else "", language=language)
    found = find_matches(alike, size=size // 2 + 1).matches
    for filters in (Filters(language=language), Filters()):
        found += find_matches(filters, size=size + 1).matches
    return [other for other in dict.fromkeys(found) if other.pk != own][:size]


def facet_choices(language: Language, chosen_tag: str = "") -> dict[str, list[tuple[str, str]]]:
    """Values and labels for the filters `model`, `tag` and `board`."""
    # Every name has an MVP tag, and those would bury the others.
    offered = ~Q(term__startswith="tag:mvp-") | Q(term=f"tag:{chosen_tag}")
    in_use = Exists(Term.objects.filter(text=OuterRef("term")))
    choices = defaultdict(list)
    for facet in Facet.objects.filter(offered, in_use):
        kind, _, value = facet.term.partition(":")
        choices[kind].append((value, facet.labels[language]))
    return {
        kind: sorted(choices[kind], key=lambda choice: choice[1].casefold())
        for kind in ("model", "tag", "board")
    }


def spoken_languages() -> list[str]:
    in_use = Exists(Term.objects.filter(text=OuterRef("term")))
    facets = Facet.objects.filter(in_use, term__startswith="spoken:").order_by("term")
    return [facet.term.partition(":")[2] for facet in facets]


def any_debates() -> bool:
    return Term.objects.filter(text=DEBATES).exists()


def _has(term: str, id_field: str) -> Exists:
    return Exists(Term.objects.filter(match=OuterRef(id_field), text=term))


def tournament_choices() -> list[tuple[str, str]]:
    """Those with a published match, newest first."""
    shown = Fixture.objects.filter(
        tournament=OuterRef("pk"), game__match__status=Match.Status.PUBLISHED
    )
    return list(
        Tournament.objects.filter(Exists(shown), evolution=None).values_list("slug", "name")
    )


def _ids_with(filters: Filters, after: Cursor | None, limit: int) -> list[str]:
    terms = filters.terms()
    rows = Term.objects.filter(*filters.conditions("match_id"), text=terms[0])
    for term in terms[1:]:
        rows = rows.filter(_has(term, "match"))
    if after:
        rows = rows.filter(after.older("match_id"))
    rows = rows.order_by("-published_at", "-match_id")
    return list(rows.values_list("match_id", flat=True)[:limit])
