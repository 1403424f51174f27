import random
from dataclasses import asdict, fields

from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_cookie

from arena.presentation.editions import spoken_name
from arena.presentation.language import LANGUAGE_NAMES, visitor_language
from arena.publishing.names import board_name, model_labels, result_names, verdict_names
from arena.publishing.queries import in_edition, matches_in, public_collections
from arena.publishing.search import (
    PAGE_SIZE,
    Cursor,
    Filters,
    any_debates,
    facet_choices,
    featured_match,
    find_matches,
    spoken_languages,
    tournament_choices,
)
from arena.web.menus import Menu
from games.core.languages import LANGUAGES
from games.core.records import printable
from games.models import Game
from games.werewolf.vocabulary import CAMP_NAMES

HOME_MATCHES, HOME_COLLECTIONS = 12, 4
GUESS_POOL = 50


@require_safe
@vary_on_cookie
def home(request: HttpRequest) -> HttpResponse:
    featured = featured_match(visitor_language())
    featured_id = featured and (featured.game.original_id or featured.pk)
    newest = find_matches(Filters(), size=HOME_MATCHES + 1).matches
    context = {
        "featured": featured,
        "matches": [match for match in newest if match.pk != featured_id][:HOME_MATCHES],
        "collections": public_collections()[:HOME_COLLECTIONS],
    }
    return render(request, "site/home.html", context)


@require_safe
@vary_on_cookie
def matches(request: HttpRequest) -> HttpResponse:
    given = {name: printable(value).strip() for name, value in request.GET.dict().items()}
    filters = Filters(**{field.name: given.get(field.name, "") for field in fields(Filters)})
    try:
        after = Cursor.parse(given["after"]) if given.get("after") else None
    except ValueError as error:
        raise BadRequest from error
    choices = facet_choices(visitor_language(), filters.tag)
    boards = [(board, board_name(board)) for board, _label in choices["board"]]
    models = sorted(
        model_labels(dict(choices["model"])).items(), key=lambda choice: choice[1].casefold()
    )
    camps = CAMP_NAMES[visitor_language()].items()
    camp = Menu.of("camp", _("Its camp"), filters.camp, ((c, capfirst(n)) for c, n in camps))
    tournament = Menu.of("tournament", _("Tournament"), filters.tournament, tournament_choices())
    # A site without debates offers no choice that only they would fill.
    debates = any_debates()
    kinds = ((kind, str(label)) for kind, label in Game.Kind.choices)
    foreign = [code for code in spoken_languages() if code not in LANGUAGES]
    languages = [*LANGUAGE_NAMES, *((code, capfirst(spoken_name(code))) for code in foreign)]
    results = result_names() + (verdict_names() if debates else [])
    context = {
        "filters": filters,
        "filtered": filters != Filters(),
        "kept_filters": {name: v for name, v in asdict(filters).items() if v and name != "q"},
        "after": after,
        "asked_language": filters.language,
        "page": find_matches(filters, after),
        "menus": [
            *([Menu.of("kind", _("Kind"), filters.kind, kinds)] if debates else []),
            Menu.of("model", _("Model"), filters.model, models),
            *([camp] if filters.model else []),
            *([tournament] if tournament.choices else []),
            Menu.of("tag", _("Tag"), filters.tag, choices["tag"]),
            Menu.of("board", _("Board"), filters.board, boards),
            Menu.of("result", _("Result"), filters.result, results),
            Menu.of("language", _("Language"), filters.language, languages),
        ],
    }
    return render(request, "site/matches.html", context)


@require_safe
@vary_on_cookie
def collections(request: HttpRequest) -> HttpResponse:
    return render(request, "site/collections.html", {"collections": public_collections()})


@require_safe
@vary_on_cookie
def collection(request: HttpRequest, slug: str) -> HttpResponse:
    shown = get_object_or_404(public_collections(), slug=slug)
    page = Paginator(matches_in(shown), PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "site/collection.html", {"collection": shown, "page": page})


@require_safe
@never_cache
def guess(request: HttpRequest) -> HttpResponse:
    """A match to guess along with, picked by chance because its title would give it away."""
    kind = Game.Kind.DEBATE if request.GET.get("kind") == "debate" else Game.Kind.WEREWOLF
    # Never one in a language that the site does not have: guessing is all reading.
    for language in dict.fromkeys([visitor_language(), *LANGUAGES]):
        if newest := find_matches(Filters(language=language, kind=kind), size=GUESS_POOL).matches:
            [chosen] = in_edition([random.choice(newest)], language)
            return redirect(f"{chosen.get_absolute_url()}?view=guess")
    return redirect("home")
