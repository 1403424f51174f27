"""The forms that start a game, a tournament or an audit.

They offer registered models only, and set a budget afterwards: looking up another model or its
price would load LiteLLM. A missing price stops the job at its first call, and says so.
"""

import secrets
from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from arena.admin.review.fields import set_choices
from arena.admin.states import retirement_pill
from arena.pipeline.jobs.dispatch import submit
from arena.pipeline.registry import plan
from arena.presentation.language import LANGUAGE_NAMES, visitor_language
from arena.presentation.oversize import file_limits
from games.actions.playing import start_game
from games.actions.seating import has_agents, secret_seed
from games.actions.spending import MAX_BUDGET, set_game_budget
from games.actions.tournaments import save_tournament, set_tournament_budget
from games.core.errors import WolfcastError
from games.files.decoding import Note
from games.files.limits import MEGABYTE
from games.files.rows import Layout
from games.models import Contestant, Game
from games.models.tournaments import Tournament
from games.queries.contestants import callable_contestants
from games.werewolf.agents.bots import BOT_MODELS
from games.werewolf.rules.board import DEFAULT_BOARD, builtin_boards
from games.werewolf.tournaments.spec import MAX_PARALLEL, read_spec
from summaries.actions.auditing import plan_audit, plan_own_audit
from summaries.audit.own_items import read_items
from summaries.models.audits import Audit

# A schedule or a plan is laid out while the operator waits. The commands take more.
MAX_GAMES = 5000
MAX_ITEMS = 500


class BudgetForm(forms.Form):
    budget = forms.DecimalField(
        label=_("Budget in US dollars"),
        required=False,
        min_value=0,
        max_value=MAX_BUDGET,
        decimal_places=4,
        help_text=_("The total, with what is already spent. Work pauses before it is passed."),
    )


def offer_later_steps(form: forms.Form, user: User) -> None:
    steps = {"score": _("Only score it"), "produce": _("Make a draft match")}
    if user.has_perm("arena.publish_match"):
        steps["publish"] = _("Publish it without review")
    set_choices(form, "then", steps)


class _TableForm(BudgetForm):
    models = forms.MultipleChoiceField(label=_("Models"), widget=forms.CheckboxSelectMultiple)
    board = forms.ChoiceField(label=_("Board"), initial=DEFAULT_BOARD)
    language = forms.ChoiceField(
        label=_("Language"), choices=LANGUAGE_NAMES, initial=visitor_language
    )
    seed = forms.IntegerField(
        label=_("Seed"),
        required=False,
        min_value=0,
        max_value=2**62,
        help_text=_("It settles the deal. Leave it empty for a new one."),
    )
    then = forms.ChoiceField(label=_("After each game"))

    def __init__(self, *args: Any, user: User, **options: Any) -> None:
        super().__init__(*args, **options)
        labels = {
            name: format_html("{} {}", name, retirement_pill(model))
            for name, model in Contestant.objects.values_list("name", "model")
        }
        set_choices(self, "models", labels | {name: name for name in BOT_MODELS})
        set_choices(self, "board", {name: name for name in builtin_boards()})
        offer_later_steps(self, user)

    def later_stages(self) -> dict[str, bool]:
        return {step: self.cleaned_data["then"] == step for step in ("produce", "publish")}


class GameForm(_TableForm):
    people = forms.IntegerField(
        label=_("Seats for people"),
        initial=0,
        min_value=0,
        max_value=30,
        help_text=_("Each gets a private link. The models are dealt round the other seats."),
    )
    field_order = ["models", "people", "board", "language", "then", "budget", "seed"]

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, initial={"then": "produce"}, **options)
        self.fields["models"].required = False
        self.fields["then"].label = _("After the game")

    def start(self) -> Game:
        data = self.cleaned_data
        seats = [*data["models"], *["human"] * data["people"]]
        if not seats:
            raise WolfcastError(gettext("Choose a model or a bot, or give a person a seat."))
        drawn = secret_seed() if data["people"] or has_agents(seats) else secrets.randbelow(2**31)
        seed = drawn if data["seed"] is None else data["seed"]
        board = builtin_boards()[data["board"]]
        game = start_game(board, seats, language=data["language"], seed=seed)
        if data["budget"] is not None:
            set_game_budget(game, data["budget"])
        submit(plan(play=game.status != Game.Status.FINISHED, **self.later_stages()), game)
        return game


class TournamentForm(_TableForm):
    name = forms.CharField(
        label=_("Name"),
        max_length=100,
        help_text=_("The name of an earlier tournament goes on with that one."),
    )
    games = forms.IntegerField(label=_("Games"), initial=18, min_value=1, max_value=MAX_GAMES)
    seating = forms.ChoiceField(
        label=_("Seating"),
        choices={"mixed": _("Mixed tables"), "camps": _("One model a camp")},
    )
    parallel = forms.IntegerField(
        label=_("Games at a time"), initial=4, min_value=1, max_value=MAX_PARALLEL
    )
    precision = forms.IntegerField(
        label=_("Precision"),
        required=False,
        min_value=10,
        max_value=1000,
        help_text=_("In rating points. It then plays the least sure pairs, and may stop early."),
    )
    field_order = [
        *("name", "models", "board", "language", "games", "precision", "seating", "parallel"),
        "then",
    ]

    def clean_models(self) -> list[str]:
        models: list[str] = self.cleaned_data["models"]
        if len(models) < 2:
            raise forms.ValidationError(gettext("Choose at least two."))
        return models

    def save(self) -> Tournament:
        data = self.cleaned_data
        settings = {name: value for name, value in data.items() if name not in ("then", "budget")}
        spec = read_spec(settings | self.later_stages())
        tournament = save_tournament(spec, builtin_boards()[spec.board])
        if data["budget"] is not None:
            set_tournament_budget(tournament, data["budget"])
        return tournament


class AuditForm(BudgetForm):
    contestants = forms.ModelMultipleChoiceField(
        callable_contestants(), label=_("Models"), widget=forms.CheckboxSelectMultiple
    )
    suite = forms.ChoiceField(label=_("Material"), choices=Audit.Suite.choices)
    size = forms.IntegerField(
        label=_("Items"),
        initial=192,
        min_value=2,
        max_value=MAX_ITEMS,
        step_size=2,
        help_text=_("Each takes 8 calls to each model. A recommendation needs 30 or more."),
    )
    file = forms.FileField(
        label=_("Your own items"),
        widget=forms.FileInput(file_limits(Layout.most_megabytes * MEGABYTE)),
        required=False,
        help_text=_(
            "CSV or JSON Lines with task, report, evidence and truth (works or broken). "
            "Every row is an item, whatever the number above."
        ),
    )
    field_order = ["contestants", "suite", "size", "file", "budget"]

    def start(self, note: Note) -> Audit:
        data = self.cleaned_data
        models, limit = list(data["contestants"]), data["budget"]
        if file := data["file"]:
            audit = plan_own_audit(models, read_items(file, file.name, note, MAX_ITEMS), limit)
        elif data["suite"] == Audit.Suite.OWN:
            raise WolfcastError(gettext("Choose the file with your items."))
        else:
            audit = plan_audit(models, data["suite"], data["size"], seed=1, limit=limit)
        submit(["audit"], audit.pk)
        return audit
