"""Saving the review screen, and a match's history."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from arena.admin.review.commands import EDITING, PUBLISHING, Press, Switch
from arena.admin.review.forms import Review
from arena.admin.review.material import Material
from arena.admin.review.outgoing import seen_in
from arena.admin.review.showing import screen_of
from arena.admin.screens import Screens, reporting, require, route, user_of
from arena.presentation.language import visitor_language
from arena.publishing.differences import Difference, clashes, differences
from arena.publishing.editing import Conflict, revert_match, save_draft
from arena.publishing.joining import joined
from arena.publishing.models import Match, Revision
from arena.publishing.previews import preview_path


class ReviewScreens(Screens):
    def change_view(self, request: HttpRequest, object_id: str, **options: Any) -> HttpResponse:
        match = self.found(request, object_id)
        if request.method != "POST":
            latest = _revision(match, match.latest_id)
            review = Review(Material(latest), latest.content)
            review.show(request.session.get(f"remarks:{match.pk}", {}))
            return self._screen(request, match, review)
        name, _colon, argument = request.POST.get("command", "save").partition(":")
        if name not in EDITING + PUBLISHING:
            raise BadRequest
        require(request, "arena.change_match")
        if name in PUBLISHING:
            require(request, "arena.publish_match")
        if switched := hasattr(Switch, name):
            with reporting(request):
                switch = Switch(match, user_of(request), argument)
                messages.success(request, getattr(switch, name)())
            name = "save"
        base = _revision(match, request.POST.get("base"))
        review = Review(Material(base), base.content, request)
        if not review.is_valid():
            messages.error(request, _("Nothing is saved yet. Mend the fields that are marked."))
            return self._screen(request, match, review)
        _remember(request, match, review.remarks())
        if switched and review.content().says_the_same(base.content):
            return redirect("admin:arena_match_change", match.pk)
        try:
            revision = save_draft(match, review.content(), user_of(request), base)
        except Conflict:
            return self._conflict(request, match, review)
        if name == "preview":
            return redirect(preview_path(revision))
        if revision != base:
            messages.success(request, _("The draft is saved."))
        with reporting(request):
            seen = seen_in(request, match, revision.pk)
            press = Press(match, revision, user_of(request), review, argument, seen)
            if said := getattr(press, name)():
                messages.success(request, said)
            _remember(request, match, review.remarks(without=request.POST.get("command", "")))
        return redirect("admin:arena_match_change", match.pk)

    def history_view(self, request: HttpRequest, object_id: str, **options: Any) -> HttpResponse:
        match = self.found(request, object_id)
        context = {"original": match, "entries": match.history.select_related("user", "revision")}
        return self.page(request, "desk/history.html", _("History"), **context)

    @route("<slug:game_id>/revisions/<int:number>/", "arena.view_match", post=False)
    def revision_view(self, request: HttpRequest, game_id: str, number: int) -> HttpResponse:
        """What it changed: since the revision before it, or since the one in `?since=`."""
        match = self.found(request, game_id)
        revision = _revision(match, number)
        earlier = match.revisions.filter(pk__lt=number).order_by("pk").last()
        if "since" in request.GET:
            earlier = _revision(match, request.GET["since"])
        return self.page(
            request,
            "desk/revision.html",
            _("Revision %s") % match.revision_numbers[number],
            original=match,
            revision=revision,
            earlier=earlier,
            others=match.revisions.exclude(pk=number).select_related("author").order_by("-pk"),
            differences=earlier and _between(earlier, revision),
            undone=_between(_revision(match, match.latest_id), revision),
            preview_path=preview_path(revision),
        )

    @route("<slug:game_id>/revisions/<int:number>/revert/", "arena.change_match")
    def revert_view(self, request: HttpRequest, game_id: str, number: int) -> HttpResponse:
        match = self.found(request, game_id)
        replaced = _revision(match, request.GET.get("replaces", match.latest_id))
        try:
            revert_match(_revision(match, number), user_of(request), replaced)
        except Conflict:
            said = _("Nothing is changed: there is a newer draft. See below what it would lose.")
            messages.error(request, said)
            return redirect("admin:arena_match_revision", game_id, number)
        said = _("Revision %(old)s is the draft again. Revision %(new)s stays in the history.")
        numbers = match.revision_numbers
        messages.success(request, said % {"old": numbers[number], "new": numbers[replaced.pk]})
        return redirect("admin:arena_match_change", game_id)

    def _conflict(self, request: HttpRequest, match: Match, posted: Review) -> HttpResponse:
        """Nothing is stored. The form comes back with both editors' changes, to be saved again."""
        base, latest = posted.material.base, _revision(match, match.latest_id)
        log = posted.material.log
        mine, theirs = joined(log, base.content, posted.content(), latest.content)
        review = Review(Material(latest), mine)
        review.show(posted.remarks())
        conflict = {
            "clashes": clashes(log, mine, theirs, visitor_language()),
            "differences": _between(base, latest),
            "edit": match.history.filter(revision=latest).last(),
        }
        response = self._screen(request, match, review, conflict=conflict)
        response.status_code = 409
        return response

    def _screen(
        self, request: HttpRequest, match: Match, review: Review, **more: Any
    ) -> HttpResponse:
        context = screen_of(request, match, review)
        return self.page(request, "desk/review.html", str(match), **context, **more)


def _remember(request: HttpRequest, match: Match, remarks: dict[str, str]) -> None:
    """No revision stores them, so they wait in the editor's session until they are used."""
    key = f"remarks:{match.pk}"
    if not remarks:
        request.session.pop(key, None)
    elif remarks != request.session.get(key):
        request.session[key] = remarks


def _between(old: Revision, new: Revision) -> list[Difference]:
    return differences(new.match.game.any_log, old.content, new.content, visitor_language())


def _revision(match: Match, number: object) -> Revision:
    text = str(number)
    if text.isdecimal() and len(text) < 19 and (found := match.revisions.filter(pk=int(text))):
        return found[0]
    raise Http404
