"""The names that visitors have chosen, the newest first, and hiding them."""

from collections.abc import Iterable
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from arena.admin.screens import Screens, column, route, user_of
from arena.seats.models import ChosenName
from arena.seats.names import games_saying, hide_name

_CHANGE = "arena.change_chosenname"


@admin.register(ChosenName)
class ChosenNameAdmin(Screens):
    list_display = ["name", "state", "game", "created"]
    list_display_links = None
    list_before_template = "desk/names.html"
    list_filter = ["player__name_hidden"]
    search_fields = ["name", "=table__game__id"]
    ordering = ["-pk"]
    actions = ["hide", "show"]

    game = column(_("game"), "table_id")
    created = column(_("created"), "table.game.created_at", "pk")

    def get_queryset(self, request: HttpRequest) -> QuerySet[ChosenName]:
        return ChosenName.objects.exclude(name="").select_related("player", "table__game")

    def get_list_display(self, request: HttpRequest) -> list[str]:
        name, *others = self.list_display
        return [name, "switch", *others] if self.has_change_permission(request) else [name, *others]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest) -> bool:
        """A filter on the token would spell out a private link."""
        return lookup == "player__name_hidden__exact"

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def change_view(self, request: HttpRequest, object_id: str, **options: Any) -> HttpResponse:
        self.found(request, object_id)
        return redirect("admin:arena_chosenname_changelist")

    @admin.display(description=_("status"), ordering="player__name_hidden")
    def state(self, seat: ChosenName) -> str:
        if seat.player.name_hidden:
            return gettext("Hidden")
        return (
            gettext("Public") if seat.agreed else gettext("Not public: the visitor has not agreed")
        )

    @admin.display(description="")
    def switch(self, seat: ChosenName) -> str:
        view, label = ("show", _("Show again")) if seat.player.name_hidden else ("hide", _("Hide"))
        url = reverse(f"admin:arena_chosenname_{view}", args=[seat.pk])
        button = '<button class="btn small" form="post" formaction="{}">{}</button>'
        return format_html(f'<span class="desk">{button}</span>', url, label)

    @route("<int:object_id>/hide/", _CHANGE)
    def hide_view(self, request: HttpRequest, object_id: int) -> HttpResponse:
        self.hide(request, [self.found(request, str(object_id))])
        return redirect("admin:arena_chosenname_changelist")

    @route("<int:object_id>/show/", _CHANGE)
    def show_view(self, request: HttpRequest, object_id: int) -> HttpResponse:
        self.show(request, [self.found(request, str(object_id))])
        return redirect("admin:arena_chosenname_changelist")

    @admin.action(description=_("Hide these names"), permissions=["change"])
    def hide(self, request: HttpRequest, seats: Iterable[ChosenName]) -> None:
        done = gettext(
            "“%(name)s” is hidden, also in later games. Covers and audio are being made again."
        )
        said = gettext(
            "“%(name)s” is also in what a player said in %(games)s. Hide those lines too."
        )
        for name, seat in {seat.name: seat for seat in seats}.items():
            hide_name(name, user_of(request))
            self.log_change(request, seat, "Hid the name.")
            messages.success(request, done % {"name": name})
            if games := games_saying(name):
                messages.warning(request, said % {"name": name, "games": ", ".join(games)})

    @admin.action(description=_("Show these names again"), permissions=["change"])
    def show(self, request: HttpRequest, seats: Iterable[ChosenName]) -> None:
        done = gettext("“%(name)s” is no longer hidden. Covers and audio are being made again.")
        for name, seat in {seat.name: seat for seat in seats}.items():
            hide_name(name, user_of(request), hidden=False)
            self.log_change(request, seat, "Showed the name again.")
            messages.success(request, done % {"name": name})
