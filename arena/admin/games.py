from decimal import Decimal
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from arena.admin.budgeted import BudgetedScreens
from arena.admin.debates import DebateForm
from arena.admin.screens import column, live_column, reporting, require, route, user_of
from arena.admin.starting import BudgetForm, GameForm
from arena.admin.states import seated, status_pill
from arena.admin.stopping import stop_games
from arena.admin.uploads import make_match
from arena.admin.visible_jobs import visible_jobs
from arena.pipeline.jobs.dispatch import submit
from arena.pipeline.jobs.models import Job
from arena.pipeline.registry import plan, stages_of
from arena.publishing.models import Match
from arena.seats.actions import table_of
from games.actions.spending import set_game_budget
from games.debate.log import DebateSetup
from games.models import Game
from games.queries.usage import usage_of


@admin.register(Game)
class GameAdmin(BudgetedScreens):
    add_label = _("Start a game")
    list_display = ["code", "state", "table", "board", "language", "origin", "created_at"]
    list_filter = ["kind", "status", "origin", "board", "language"]
    search_fields = ["=id", "players__name"]
    ordering = ["-created_at"]
    actions = ["make_matches", "stop"]
    list_before_template = "desk/refreshing_list.html"

    code = column(_("id"), "pk", "id")
    state = live_column("state", _("status"), status_pill, "status")
    table = column(_("Players"), seated)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return Game.objects.defer("setup").prefetch_related("players")

    def add_view(self, request: HttpRequest, **options: Any) -> HttpResponse:
        require(request, "games.add_game")
        form = GameForm(request.POST if request.method == "POST" else None, user=user_of(request))
        if form.is_valid():
            with reporting(request, form):
                game = form.start()
                self.log_addition(request, game, "")
                if form.cleaned_data["people"]:
                    return redirect("admin:arena_livetable_change", table_of(game).pk)
                return redirect("admin:games_game_change", game.pk)
        return self.form_page(request, form, start=self.add_label)

    @route("debate/", "arena.add_match", post=None)
    def debate_view(self, request: HttpRequest) -> HttpResponse:
        """Editors may start one, though the games' own pages are for operators."""
        form = DebateForm(request.POST if request.method == "POST" else None, user=user_of(request))
        if form.is_valid():
            with reporting(request, form):
                games = form.start()
                for game in games:
                    self.log_addition(request, game, "")
                messages.success(request, gettext("Debates started: %s.") % len(games))
                return redirect("admin:arena_job_changelist")
        title = gettext("Start a debate")
        more = {"form": form, "buttons": {"start": title}, "back": reverse("admin:index")}
        return self.page(request, "desk/form.html", title, **more)

    def screen(self, request: HttpRequest, game: Game, form: BudgetForm) -> HttpResponse:
        jobs = list(visible_jobs(request).filter(game=game).order_by("pk"))
        return self.page(
            request,
            "desk/game.html",
            gettext("Game %s") % game.pk,
            original=game,
            game=game,
            debate=DebateSetup.model_validate(game.setup) if game.is_debate else None,
            match=Match.objects.filter(game=game).first(),
            jobs=jobs,
            usage=usage_of(game.calls.all()),
            form=form,
            open=game.status != Game.Status.FINISHED
            or any(job.status in Job.STUCK for job in jobs),
        )

    def go_on(self, request: HttpRequest, game: Game, limit: Decimal | None) -> None:
        if limit is not None:
            set_game_budget(game, limit)
        if game.status != Game.Status.FINISHED:
            submit(plan(play=True), game)
        for job in game.jobs.filter(status__in=Job.STUCK).exclude(
            stage__in=stages_of("publishing")
        ):
            submit([job.stage], game)
        self.log_change(request, game, f"Resumed. Budget: {game.budget}")
        messages.success(request, gettext("It goes on where it stopped."))

    @route("<slug:game_id>/stop/", "games.change_game")
    def stop_view(self, request: HttpRequest, game_id: str) -> HttpResponse:
        game = self.found(request, game_id)
        stop_games(request, Game.objects.filter(pk=game.pk))
        return redirect("admin:games_game_change", game.pk)

    @admin.action(description=_("Stop"), permissions=["change"])
    def stop(self, request: HttpRequest, games: QuerySet[Game]) -> None:
        stop_games(request, games)

    @admin.action(description=_("Make a draft match"), permissions=["change"])
    def make_matches(self, request: HttpRequest, games: QuerySet[Game]) -> None:
        made = sum(map(make_match, games.filter(status=Game.Status.FINISHED)))
        messages.success(request, gettext("Matches being made: %s.") % made)
