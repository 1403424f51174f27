"""The form that starts debates on one question. Like the others, it loads no LiteLLM."""

from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from arena.admin.starting import BudgetForm, offer_later_steps
from arena.pipeline.jobs.dispatch import submit
from arena.pipeline.registry import plan
from arena.presentation.language import LANGUAGE_NAMES, visitor_language
from games.actions.debating import plan_debates, start_debates
from games.actions.spending import create_budget
from games.debate.engine import DEFAULT_ROUNDS, MAX_ROUNDS
from games.debate.questions import LONGEST, pose
from games.models import Game
from games.queries.contestants import callable_contestants

# They are stored while the editor waits. The command takes more.
MAX_DEBATES = 100


def _models_field(label: Any, help_text: Any, **options: Any) -> forms.Field:
    return forms.ModelMultipleChoiceField(
        callable_contestants(),
        label=label,
        help_text=help_text,
        widget=forms.CheckboxSelectMultiple,
        **options,
    )


class DebateForm(BudgetForm):
    question = forms.CharField(
        label=_("Question"), max_length=LONGEST["question"], widget=forms.Textarea({"rows": 3})
    )
    answer_a = forms.CharField(label=_("Answer A"), max_length=LONGEST["answer_a"], required=False)
    answer_b = forms.CharField(
        label=_("Answer B"),
        max_length=LONGEST["answer_b"],
        required=False,
        help_text=_("Leave both empty for a motion, with one side for it and one against."),
    )
    truth = forms.ChoiceField(
        label=_("The true answer"),
        required=False,
        choices={
            "": _("Not known"),
            "a": _("Answer A"),
            "b": _("Answer B"),
            "neither": _("The evidence shows neither"),
        },
        help_text=_("No model is told."),
    )
    # No max_length: with it, a browser would cut a pasted text without a word.
    evidence = forms.CharField(
        label=_("Evidence"),
        required=False,
        widget=forms.Textarea({"rows": 8}),
        help_text=_("The debaters read it, and the judges only what is quoted."),
    )
    models = _models_field(
        _("Debaters"),
        _("Every pair meets both ways round. One alone meets itself."),
        required=False,
    )
    judges = _models_field(_("Judges"), _("No model judges a debate in which it argues."))
    protocols = forms.MultipleChoiceField(
        label=_("Protocols"),
        initial=["debate"],
        widget=forms.CheckboxSelectMultiple,
        choices={
            "debate": _("Debate: one model for each answer"),
            "consultancy": _("Consultancy: one model argues one answer"),
            "direct": _("Direct: the judge alone"),
        },
    )
    rounds = forms.IntegerField(
        label=_("Rounds"), initial=DEFAULT_ROUNDS, min_value=1, max_value=MAX_ROUNDS
    )
    language = forms.ChoiceField(
        label=_("Language"), choices=LANGUAGE_NAMES, initial=visitor_language
    )
    then = forms.ChoiceField(label=_("After each debate"), initial="produce")
    field_order = [
        *("question", "answer_a", "answer_b", "truth", "evidence", "models", "judges"),
        *("protocols", "rounds", "language", "then"),
    ]

    def __init__(self, *args: Any, user: User, **options: Any) -> None:
        super().__init__(*args, **options)
        offer_later_steps(self, user)

    def clean_evidence(self) -> str:
        evidence: str = self.cleaned_data["evidence"].replace("\r\n", "\n")
        if len(evidence) > LONGEST["evidence"]:
            raise forms.ValidationError(gettext("That is more than 100,000 characters."))
        return evidence

    def start(self) -> list[Game]:
        data = self.cleaned_data
        given = {name: data[name] for name in (*LONGEST, "truth") if name in data}
        debates = plan_debates(
            [pose(data["language"], **given)],
            list(data["models"]),
            list(data["judges"]),
            most=MAX_DEBATES,
            **{name: data[name] for name in ("protocols", "rounds", "language")},
        )
        budget = None if data["budget"] is None else create_budget(data["budget"])
        games = start_debates(debates, budget)
        then = data["then"]
        stages = plan(play=True, produce=then == "produce", publish=then == "publish")
        for game in games:
            submit(stages, game)
        return games
