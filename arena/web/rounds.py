"""A round's report: its page, its Markdown and its picture."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from arena.presentation.caching import cached_response
from arena.presentation.language import LANGUAGE_NAMES, in_language, visitor_language
from arena.presentation.rounds.files import design_of, markdown_of, picture_of
from arena.presentation.rounds.reports import sections_of, table_in
from arena.publishing.queries import url_of
from games.core.languages import Language
from games.core.records import printable
from games.models import Round


@require_safe
def page(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    ended = _round(slug, number)
    context = {
        "round": ended,
        "tournament": ended.tournament,
        "table": table_in(ended),
        "sections": sections_of(ended),
        "languages": LANGUAGE_NAMES,
        "picture_url": f"{url_of('round-picture', slug, number)}?language={visitor_language()}",
    }
    return render(request, "rounds/report.html", context)


@require_safe
def markdown(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    with in_language(_language(request)):
        text = markdown_of(_round(slug, number))
    return HttpResponse(text, content_type="text/markdown; charset=utf-8")


@require_safe
def picture(request: HttpRequest, slug: str, number: int) -> HttpResponseBase:
    with in_language(_language(request)):
        design = design_of(_round(slug, number))
        return cached_response(
            request,
            f"round-picture:{design.fingerprint(settings.WOLFCAST_FONT)}",
            lambda: HttpResponse(picture_of(design), content_type="image/jpeg"),
        )


def _round(slug: str, number: int) -> Round:
    rounds = Round.objects.select_related("tournament")
    return get_object_or_404(rounds, tournament__slug=printable(slug), number=number)


def _language(request: HttpRequest) -> Language:
    """A file's address can name it, since a file is linked from elsewhere."""
    asked = request.GET.get("language")
    return next((code for code, _ in LANGUAGE_NAMES if code == asked), visitor_language())
