"""Who writes, checks and judges, and the judges' scores with their reasons."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin

from arena.admin.joining import JoiningAdmin
from arena.admin.screens import Recorded, column
from arena.publishing.actions import touch_match
from games.queries.contestants import callable_contestants
from summaries.models.judging import Appointment, CheckerSetting, DebateScore


class _OfCallableModel(JoiningAdmin):
    def formfield_for_foreignkey(self, field: Any, request: HttpRequest, **options: Any) -> Any:
        options["queryset"] = callable_contestants()
        return super().formfield_for_foreignkey(field, request, **options)


@admin.register(Appointment)
class AppointmentAdmin(_OfCallableModel):
    list_display = ["duty", "contestant"]


@admin.register(CheckerSetting)
class CheckerSettingAdmin(_OfCallableModel):
    list_display = ["contestant", "evidence_norm", "third_answer"]


@admin.register(DebateScore)
class DebateScoreAdmin(Recorded, ModelAdmin):  # type: ignore[misc]
    list_display = ["player", "game", "criterion", "score", "judge", "void"]
    list_filter = ["criterion", "void", "judge"]
    list_select_related = ["player", "judge"]
    search_fields = ["=player__game__id", "player__name", "player__model"]
    fields = ["player", "judge", "judge_played", "criterion", "score", "reason", "quoted", "void"]

    game = column(_("game"), "player.game_id", "player__game")

    @admin.display(description=_("quotes"))
    def quoted(self, score: DebateScore) -> str:
        return format_html_join("", "<p>[{seq}] <q>{text}</q></p>", score.quotes)

    def delete_model(self, request: HttpRequest, obj: DebateScore) -> None:
        self.delete_queryset(request, DebateScore.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: Any) -> None:
        games = set(queryset.values_list("player__game", flat=True))
        queryset.delete()
        for game_id in games:
            touch_match(game_id)
