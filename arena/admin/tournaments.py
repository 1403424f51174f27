"""Tournaments, and the seasons that the leaderboard is divided into."""

from decimal import Decimal
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from arena.admin.budgeted import BudgetedScreens
from arena.admin.joining import JoiningAdmin
from arena.admin.screens import column, reporting, require, route, user_of
from arena.admin.starting import BudgetForm, TournamentForm
from arena.admin.visible_jobs import visible_jobs
from arena.pipeline.jobs.dispatch import submit
from arena.pipeline.jobs.refitting import standings_changed
from arena.pipeline.stages.tournaments import start_tournament, tournament_job
from games.actions.tournaments import set_public_records, set_tournament_budget
from games.models.standings import Season
from games.models.tournaments import Tournament
from games.queries.tournaments import cost_of, most_dramatic, open_fixtures, progress_of

SUGGESTIONS, SHOWN_FIXTURES = 6, 24


@admin.register(Tournament)
class TournamentAdmin(BudgetedScreens):
    add_label = _("Start a tournament")
    list_display = ["name", "entrants", "played", "created_at"]
    search_fields = ["name"]

    entrants = column(_("Models"), lambda row: ", ".join(row.spec.models))
    played = column(_("Games"), lambda row: f"{row.done} / {row.spec.games}")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tournament]:
        done = Count("fixtures", filter=Q(fixtures__drama__isnull=False))
        return Tournament.objects.filter(evolution=None).annotate(done=done).order_by("-created_at")

    def add_view(self, request: HttpRequest, **options: Any) -> HttpResponse:
        require(request, "games.add_tournament")
        posted = request.POST if request.method == "POST" else None
        form = TournamentForm(posted, user=user_of(request))
        if form.is_valid():
            with reporting(request, form):
                tournament = form.save()
                self.log_addition(request, tournament, "")
                if request.POST.get("command") == "estimate":
                    submit(["estimate"], str(tournament.pk))
                else:
                    start_tournament(tournament)
                return redirect("admin:games_tournament_change", tournament.pk)
        estimate = gettext("Estimate the cost first")
        return self.form_page(request, form, start=self.add_label, estimate=estimate)

    def screen(
        self, request: HttpRequest, tournament: Tournament, form: BudgetForm
    ) -> HttpResponse:
        jobs = visible_jobs(request).filter(subject=str(tournament.pk)).order_by("pk")
        dramatic = most_dramatic(tournament).select_related("match__latest")
        return self.page(
            request,
            "desk/tournament.html",
            tournament.name,
            original=tournament,
            tournament=tournament,
            progress=progress_of(tournament),
            cost=cost_of(tournament),
            job=tournament_job(tournament),
            jobs=jobs.filter(stage__in=["tournament", "estimate"]).exclude(status="done"),
            estimate=jobs.filter(stage="estimate", status="done").last(),
            dramatic=dramatic.prefetch_related("players")[:SUGGESTIONS],
            fixtures=open_fixtures(tournament)[:SHOWN_FIXTURES],
            form=form,
        )

    def go_on(self, request: HttpRequest, tournament: Tournament, limit: Decimal | None) -> None:
        if limit is not None:
            set_tournament_budget(tournament, limit)
        start_tournament(tournament)
        self.log_change(request, tournament, f"Started. Budget: {tournament.budget}")
        messages.success(request, gettext("The workers will play what is left."))

    @route("<int:number>/records/", "games.change_tournament")
    def records_view(self, request: HttpRequest, number: int) -> HttpResponse:
        tournament = self.found(request, str(number))
        set_public_records(tournament, public=request.POST.get("records") == "public")
        self.log_change(request, tournament, f"Public records: {tournament.public_records}")
        return redirect("admin:games_tournament_change", number)


class SeasonForm(forms.ModelForm):  # type: ignore[type-arg]
    def clean(self) -> None:
        super().clean()
        if not (self.errors or self.cleaned_data["first_day"] or self.cleaned_data["tournaments"]):
            raise forms.ValidationError(gettext("Choose tournaments, or give a first day."))


@admin.register(Season)
class SeasonAdmin(JoiningAdmin):
    form = SeasonForm
    list_display = ["name", "first_day", "last_day"]
    autocomplete_fields = ["tournaments"]
    prepopulated_fields = {"slug": ["name"]}

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        standings_changed()
