"""The episode's edit as a list of rows that an editor can reword, move, add and drop."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from arena.admin.review.fields import MAX_SENTENCE, LineForm
from arena.publishing.episode_rows import ROW_KINDS, Row
from summaries.cuts.excerpts import located
from summaries.story import Excerpt, Line

MAX_ROWS = 100


class RowForm(LineForm):
    kind = forms.ChoiceField(label=_("Kind"), choices=ROW_KINDS)
    text = forms.CharField(
        label=_("Sentence"), max_length=4 * MAX_SENTENCE, widget=forms.Textarea({"rows": 2})
    )
    # The same words may stand in a speech and in the thought behind it.
    thought = forms.BooleanField(required=False, widget=forms.HiddenInput)

    @property
    def is_narration(self) -> bool:
        return self["kind"].value() in ("setup", "payoff")

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("text") and not self.is_narration and not data.get("DELETE"):
            log, events = self.material.log, data.get("events", ())
            data["excerpt"] = located(log, data["text"], events, thought=data["thought"])
            if data["excerpt"] is None:
                fault = gettext("Copy whole sentences of one speech or thought, word for word.")
                self.add_error("text", fault)
        return data

    def excerpt(self) -> Excerpt | None:
        """The player's words that the row shows, if the log has them."""
        if self.is_bound:
            return self.cleaned_data.get("excerpt") if self.is_valid() else None
        given = self.initial
        return Excerpt(seq=given["events"][0], text=given["text"], thought=given["thought"])

    def row(self) -> Row:
        data = self.cleaned_data
        return data["kind"], self.line() if self.is_narration else data["excerpt"]


Rows = forms.formset_factory(
    RowForm,
    extra=0,
    can_order=True,
    can_delete=True,
    max_num=MAX_ROWS,
    validate_max=True,
    absolute_max=200,
)


def initial_of(row: Row) -> dict[str, Any]:
    kind, said = row
    if isinstance(said, Line):
        return {"kind": kind, **LineForm.initial_of(said)}
    return {"kind": kind, "text": said.text, "events": (said.seq,), "thought": said.thought}
