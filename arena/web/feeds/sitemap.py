from datetime import datetime
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.sitemaps import Sitemap, views
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from arena.publishing.models import Match
from arena.publishing.queries import public_collections, published_matches, url_of


class _AtSiteUrl(Sitemap[Any]):
    """Addresses start with WOLFCAST_SITE_URL, whatever host a proxy passed the request to."""

    def get_protocol(self, protocol: str | None = None) -> str:
        return urlsplit(settings.WOLFCAST_SITE_URL).scheme

    def get_domain(self, site: object = None) -> str:
        return str(settings.WOLFCAST_SITE_URL).partition("://")[2]


class Pages(_AtSiteUrl):
    def items(self) -> list[str]:
        collections = public_collections().prefetch_related(None)
        names = ("home", "matches", "collections", "leaderboard", "debate-report", "method")
        return [reverse(name) for name in names] + [
            collection.get_absolute_url() for collection in collections
        ]

    def location(self, item: str) -> str:
        return item


class Matches(_AtSiteUrl):
    limit = 2000

    def items(self) -> QuerySet[Match]:
        # Oldest first, so that a new match changes only the last page.
        return published_matches().select_related(None).only("changed_at").reverse()

    def lastmod(self, item: Match) -> datetime:
        return item.changed_at


_SECTIONS: dict[str, Any] = {"pages": Pages, "matches": Matches}


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    pages = []
    for name, sitemap in _SECTIONS.items():
        url = url_of("sitemap-section", name)
        pages += [{"location": f"{url}?p={page}"} for page in sitemap().paginator.page_range]
    return render(request, "sitemap_index.xml", {"sitemaps": pages}, "application/xml")


@require_safe
def section(request: HttpRequest, section: str) -> HttpResponse:
    return views.sitemap(request, _SECTIONS, section)


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    # Filters combine into endless addresses, and the sitemap lists every match.
    closed = [reverse("admin:index"), f"{reverse('matches')}?*=", "/language/"]
    closed += [reverse("games"), reverse("debate-report-debates")]
    lines = ["User-agent: *", *(f"Disallow: {path}" for path in closed)]
    lines += ["", f"Sitemap: {url_of('sitemap')}", ""]
    return HttpResponse("\n".join(lines), "text/plain")
