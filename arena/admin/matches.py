"""The list of matches, its bulk actions, and the two ways to a new match."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from django.contrib import admin, messages
from django.contrib.auth.models import User
from django.db.models import F, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from arena.admin.causes import refusal
from arena.admin.collections import CollectingForm
from arena.admin.review.outgoing import outgoing, seen_in
from arena.admin.review.views import ReviewScreens
from arena.admin.screens import column, link, require, route, user_of
from arena.admin.states import MATCH_STATES, match_pills
from arena.admin.uploads import UploadForm, make_match
from arena.publishing.actions import accept_match, publish_match, withdraw_match
from arena.publishing.collections import collect_matches
from arena.publishing.featuring import feature_match, place_on_home_page
from arena.publishing.models import Match
from arena.publishing.records import is_on_site
from arena.publishing.workflow import submit_for_review
from games.core.errors import WolfcastError
from games.models import Game

_LISTED = 50
# An edition is public only with its original.
_ORIGINALS_FIRST = F("game__original").asc(nulls_first=True), "game__created_at"


class StateFilter(admin.SimpleListFilter):
    title = _("status")
    parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [(state, label) for state, (label, _condition) in MATCH_STATES.items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Match]) -> QuerySet[Match]:
        chosen = MATCH_STATES.get(self.value() or "")
        return queryset.filter(chosen[1]) if chosen else queryset


@admin.register(Match)
class MatchAdmin(ReviewScreens):
    add_label = _("Upload logs")
    list_display = ["headline", "state", "board", "language", "star", "published_at"]
    list_filter = [StateFilter, "featured", "game__language", "game__board"]
    search_fields = ["latest__title", "=game__id", "game__players__name"]
    ordering = ["-game__created_at"]
    actions = ["submit", "accept", "publish", "withdraw", "feature", "unfeature", "collect"]

    headline = column(_("title"), str, "latest__title")
    state = column(_("status"), match_pills)
    board = column(_("Board"), "game.board", "game__board")
    language = column(_("Language"), "game.language", "game__language")
    star = column(_("featured"), lambda match: "★" if match.featured else "", "featured")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        matches = Match.objects.select_related("game", "latest").order_by(*self.ordering)
        return matches.defer("game__setup", "latest__story_data")

    def has_publish_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("arena.publish_match")

    def add_view(self, request: HttpRequest, **options: Any) -> HttpResponse:
        require(request, "arena.add_match")
        posted = (request.POST, request.FILES) if request.method == "POST" else ()
        form = UploadForm(*posted)
        if form.is_valid() and form.store(request):
            return redirect("admin:index")
        return self.form_page(request, form, upload=self.add_label)

    @route("make/<slug:game_id>/", "arena.add_match")
    def make_view(self, request: HttpRequest, game_id: str) -> HttpResponse:
        game = get_object_or_404(Game, pk=game_id, status=Game.Status.FINISHED)
        if not make_match(game):
            return redirect("admin:arena_match_change", game.pk)
        messages.success(request, gettext("The match is being made. It will appear here."))
        return redirect("admin:index")

    @admin.action(description=_("Submit for review"), permissions=["change"])
    def submit(self, request: HttpRequest, matches: QuerySet[Match]) -> None:
        _for_each(request, matches, submit_for_review)

    @admin.action(description=_("Accept for the leaderboard"), permissions=["change"])
    def accept(self, request: HttpRequest, matches: QuerySet[Match]) -> None:
        _for_each(request, matches, accept_match)

    @admin.action(description=_("Publish"), permissions=["publish"])
    def publish(self, request: HttpRequest, matches: QuerySet[Match]) -> HttpResponse | None:
        if "command" not in request.POST:
            waiting = matches.exclude(status=Match.Status.PUBLISHED, latest=F("live"))
            drafts = [outgoing(match) for match in waiting.defer(None)[:_LISTED]]
            more = {"drafts": drafts, "left": waiting.count() - len(drafts)}
            return self._ask(request, matches, gettext("Publish"), "desk/bulk_publish.html", **more)
        # Only what that page showed, and was ticked there.
        ticked = dict(re.findall(r"([\w-]+):(\d{1,18})", " ".join(request.POST.getlist("seen"))))

        def publish_as_seen(match: Match, by: User) -> None:
            publish_match(match, by, seen_in(request, match, int(ticked[match.pk])))

        if not ticked:
            messages.warning(request, gettext("No match was ticked, so none is published."))
        _for_each(
            request,
            Match.objects.filter(pk__in=ticked).order_by(*_ORIGINALS_FIRST),
            publish_as_seen,
        )
        return None

    @admin.action(description=_("Withdraw"), permissions=["publish"])
    def withdraw(self, request: HttpRequest, matches: QuerySet[Match]) -> HttpResponse | None:
        if "command" not in request.POST:
            return self._ask(request, matches, gettext("Withdraw"))
        _for_each(request, matches, _withdraw)
        return None

    @admin.action(description=_("Feature on the home page"), permissions=["publish"])
    def feature(self, request: HttpRequest, matches: QuerySet[Match]) -> None:
        _feature(request, matches, featured=True)

    @admin.action(description=_("Stop featuring"), permissions=["publish"])
    def unfeature(self, request: HttpRequest, matches: QuerySet[Match]) -> None:
        _feature(request, matches, featured=False)

    @admin.action(description=_("Add to a collection"), permissions=["publish"])
    def collect(self, request: HttpRequest, matches: QuerySet[Match]) -> HttpResponse:
        require(request, "arena.add_collection", "arena.change_collection")
        form = CollectingForm(request.POST if "command" in request.POST else None)
        if not form.is_valid():
            return self._ask(request, matches, gettext("Add to a collection"), form=form)
        chosen = form.cleaned_data["collection"] or form.cleaned_data["title"]
        collection = collect_matches(chosen, matches)
        return redirect("admin:arena_collection_change", collection.pk)

    def _ask(
        self,
        request: HttpRequest,
        matches: QuerySet[Match],
        title: str,
        template: str = "desk/bulk.html",
        **more: Any,
    ) -> HttpResponse:
        """Show what is selected. The page posts the same action again, with `command`."""
        kept = [
            (name, value)
            for name in ("action", "select_across", "_selected_action")
            for value in request.POST.getlist(name)
        ]
        more |= {"listed": matches[:_LISTED], "total": matches.count(), "kept": kept}
        return self.page(request, template, title, buttons={"go": title}, **more)


def _withdraw(match: Match, by: User) -> None:
    had_effect = is_on_site(match) or match.is_withdrawn or match.scheduled_id
    withdraw_match(match, by)
    if not had_effect:
        raise WolfcastError(gettext("It was not on the site."))


def _feature(request: HttpRequest, matches: QuerySet[Match], *, featured: bool) -> None:
    chosen = list(matches)
    # The list's first is featured last, and so leads.
    _for_each(request, reversed(chosen), partial(feature_match, featured=featured))
    for match in chosen[:_LISTED]:
        if place := place_on_home_page(match):
            messages.info(request, _about(match, place))


def _about(match: Match, said: object) -> str:
    review = link(reverse("admin:arena_match_change", args=[match.pk]), match)
    return format_html("<div>{}: {}</div>", review, said)


def _for_each(
    request: HttpRequest, matches: Iterable[Match], act: Callable[[Match, User], None]
) -> None:
    """A match that is refused holds up no other."""
    done = 0
    for match in matches:
        try:
            act(match, user_of(request))
        except WolfcastError as error:
            messages.error(request, _about(match, refusal(error)))
        else:
            done += 1
    if done:
        messages.success(request, ngettext("Done: %s match.", "Done: %s matches.", done) % done)
