"""A game's private links and its spectators, and following any game with the god's view."""

from typing import Any

from django.contrib import admin, messages
from django.contrib.contenttypes.models import ContentType
from django.contrib.contenttypes.views import shortcut
from django.core.exceptions import PermissionDenied
from django.db.models import Count, QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from arena.admin.causes import advice
from arena.admin.joining import JoiningAdmin
from arena.admin.screens import column, link, live_column, require
from arena.admin.states import standing, status_pill, stop_of
from arena.presentation.live.pages import state_response, table_page
from arena.presentation.live.states import staff_state
from arena.publishing.queries import everyone_agreed, public_url
from arena.seats import actions
from arena.seats.models import LiveTable, Seat
from arena.seats.queries import seats_of
from games.models import Game
from games.werewolf.rules.log import Setup


@admin.register(LiveTable)
class LiveTableAdmin(JoiningAdmin):
    list_display = ["__str__", "board", "state", "people", "open_to_spectators"]
    list_filter = ["open_to_spectators", "game__status"]
    search_fields = ["=game__id"]
    ordering = ["-game__created_at"]
    change_form_outer_before_template = "desk/table_buttons.html"
    list_before_template = "desk/refreshing_list.html"
    actions = ["replace_links"]

    board = column(_("board"), "game.board", "game__board")
    state = live_column("state", _("status"), lambda table: status_pill(table.game), "game__status")
    people = column(_("people"), "people", "people")

    def get_queryset(self, request: HttpRequest) -> QuerySet[LiveTable]:
        return LiveTable.objects.select_related("game").annotate(people=Count("seats"))

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        fields = ["follow", "open_to_spectators", "spectators_link"]
        if obj and obj.people:
            # Whoever has a link can play the seat, which is more than viewing.
            fields += ["links"] if self.has_change_permission(request, obj) else []
            fields += ["turn_seconds"]
        return fields

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        begun = obj and obj.starts_at and obj.starts_at <= timezone.now()
        return ["follow", "spectators_link", "links", *(["turn_seconds"] if begun else [])]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Only along with its game."""
        here = request.resolver_match and "livetable" in (request.resolver_match.url_name or "")
        return not here and request.user.has_perm("games.delete_game")

    def save_model(self, request: HttpRequest, obj: LiveTable, form: Any, change: bool) -> None:
        actions.set_turn_seconds(obj, obj.turn_seconds)
        actions.admit_spectators(obj, obj.open_to_spectators)

    @admin.display(description=_("game"))
    def follow(self, table: LiveTable) -> str:
        url = reverse("admin:follow", args=[table.pk])
        return link(url, gettext("Follow with the god's view"))

    @admin.display(description=_("spectators' link"))
    def spectators_link(self, table: LiveTable) -> str:
        url = public_url(table.spectators_path())
        if everyone_agreed(table.game):
            return link(url, url)
        note = gettext("It will not work until every person has agreed.")
        return format_html("{}<br>{}", link(url, url), note)

    @admin.display(description=_("private links"))
    def links(self, table: LiveTable) -> str:
        seats = [(seat, public_url(seat.get_absolute_url())) for seat in seats_of(table.game)]
        return render_to_string("live/desk_links.html", {"seats": seats})

    @admin.action(description=_("Replace the private links"), permissions=["change"])
    def replace_links(self, request: HttpRequest, tables: QuerySet[LiveTable]) -> None:
        for table in tables:
            actions.replace_links(table)
            self.log_change(request, table, "Replaced the private links.")
        messages.success(request, gettext("The old links no longer work."))

    def get_urls(self) -> list[URLPattern]:
        views = {
            "follow": self.follow_view,
            "follow_state": self.state_view,
            "live_table": self.table_view,
        }
        guarded = self.admin_site.admin_view
        return [
            *(
                path(f"<slug:game_id>/{name}/", guarded(require_safe(view)), name=name)
                for name, view in views.items()
            ),
            *super().get_urls(),
        ]

    def table_view(self, request: HttpRequest, game_id: str) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        played = Game.objects.filter(kind=Game.Kind.WEREWOLF, origin=Game.Origin.PLAYED)
        actions.table_of(get_object_or_404(played, pk=game_id))
        return redirect("admin:arena_livetable_change", game_id)

    def follow_view(self, request: HttpRequest, game_id: str) -> HttpResponse:
        game = _followed(request, game_id)
        setup = Setup.model_validate(game.setup)
        config = {
            "state": reverse("admin:follow_state", args=[game_id]),
            "players": [{"seat": p.seat, "name": p.name, "kind": p.kind} for p in setup.players],
            "roles": setup.roles,
        }
        return table_page(request, "live/follow.html", game, config, game_id=game_id)

    def state_view(self, request: HttpRequest, game_id: str) -> HttpResponseBase:
        now = timezone.now().timestamp()
        game = _followed(request, game_id)
        state, (cause, code) = staff_state(game, now), stop_of(game)
        state["desk"] |= {"status": str(standing(game)[0]), "cause": cause and advice(code)}
        return state_response(request, state, now)


def _followed(request: HttpRequest, game_id: str) -> Game:
    require(request, "games.view_game")
    return get_object_or_404(Game, pk=game_id, kind=Game.Kind.WEREWOLF)


def view_on_site(request: HttpRequest, content_type_id: str, object_id: str) -> HttpResponse:
    """Django's own leads any member of staff to any row's address, and a seat's is its secret."""
    response = shortcut(request, content_type_id, object_id)
    kind = ContentType.objects.get(pk=content_type_id).model_class()
    if kind and issubclass(kind, Seat):
        raise Http404
    return response
