"""The forms of single lines: a title, a sentence, a highlight, the MVP."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from arena.admin.review.material import Material
from summaries.story import Highlight, Line, Mvp

MAX_TITLE, MAX_SENTENCE = 200, 1000


class EventsField(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, tuple) else value

    def clean(self, value: Any) -> tuple[int, ...]:
        numbers = re.findall(r"[^\s,，、#]+", super().clean(value))
        if not all(number.isdecimal() and len(number) < 9 for number in numbers):
            raise forms.ValidationError(gettext("Give event numbers, such as 12, 14."))
        return tuple(dict.fromkeys(map(int, numbers)))


class LineForm(forms.Form):
    use_required_attribute = False

    id = forms.CharField(required=False, max_length=100, widget=forms.HiddenInput)
    text = forms.CharField(
        label=_("Sentence"), max_length=MAX_SENTENCE, widget=forms.Textarea({"rows": 2})
    )
    events = EventsField(label=_("Rests on events"), required=False, max_length=2000)
    reason = forms.CharField(label=_("Why it is true"), required=False, max_length=1000)

    def __init__(self, *args: Any, material: Material, **options: Any) -> None:
        super().__init__(*args, **options)
        self.material = material
        self.fields["text"].widget.attrs["lang"] = material.language
        # A browser would cut off what is pasted, without a word.
        del self.fields["text"].widget.attrs["maxlength"]

    @staticmethod
    def initial_of(line: Line) -> dict[str, Any]:
        return {"text": line.text, "events": line.events}

    def clean_events(self) -> tuple[int, ...]:
        events: tuple[int, ...] = self.cleaned_data["events"]
        if strangers := [seq for seq in events if not self.material.evidence.exists(seq)]:
            raise forms.ValidationError(gettext("This game has no event %s.") % strangers[0])
        return events

    def line(self) -> Line:
        return self.material.line(self.cleaned_data["text"], self.cleaned_data["events"])


class TitleForm(LineForm):
    text = forms.CharField(
        label=_("Title"), max_length=MAX_TITLE, widget=forms.Textarea({"rows": 1})
    )


class HighlightForm(LineForm):
    seq = forms.TypedChoiceField(label=_("Event"), coerce=int)
    kind = forms.ChoiceField(label=_("Kind"))

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["text"].label = _("Caption")
        set_choices(self, "seq", self.material.event_choices_with(self["seq"].value()))
        set_choices(self, "kind", self.material.kind_choices)

    def line(self) -> Line:
        data = self.cleaned_data
        return self.material.caption(data["text"], data["events"], data["seq"])

    def highlight(self) -> Highlight:
        seq, kind = self.cleaned_data["seq"], self.cleaned_data["kind"]
        return Highlight(
            kind=kind, seq=seq, last_seq=self.material.end_of(seq, kind), caption=self.line()
        )


class MvpForm(LineForm):
    seat = forms.TypedChoiceField(coerce=int, required=False, empty_value=None)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["text"].label, self.fields["text"].required = _("Reason"), False
        set_choices(self, "seat", [*self.material.mvp_choices, ("", _("Nobody"))])
        self.fields["seat"].label = self.material.mvp_title

    def line(self) -> Line:
        mvp = self.mvp()
        return mvp.reason if mvp else super().line()

    def mvp(self) -> Mvp | None:
        seat, before = self.cleaned_data["seat"], self.material.base.story.mvp
        if seat is None:
            return None
        reason = super().line()
        is_anothers = before and before.seat != seat and before.reason == reason
        if is_anothers or not reason.text:
            return self.material.mvp_from_facts(seat)
        return Mvp(seat=seat, reason=reason)


def set_choices(form: forms.BaseForm, name: str, choices: Any) -> None:
    field = form.fields[name]
    assert isinstance(field, forms.ChoiceField)
    field.choices = choices
