"""Two people on one of Django's own forms: each changes only the fields that they changed."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from unfold.admin import ModelAdmin


class JoiningAdmin(ModelAdmin):  # type: ignore[misc]
    def get_form(self, *args: Any, **options: Any) -> type:
        return _mixed(_JoiningForm, super().get_form(*args, **options))

    def get_changelist_form(self, request: HttpRequest, **options: Any) -> type:
        return _mixed(_JoiningForm, super().get_changelist_form(request, **options))

    def get_formsets_with_inlines(self, request: HttpRequest, obj: Any = None) -> Iterator[Any]:
        for formset, inline in super().get_formsets_with_inlines(request, obj):
            yield _mixed(_JoiningRows, formset, form=_mixed(_JoiningForm, formset.form)), inline


def _mixed(mixin: type, base: type, **attributes: Any) -> type:
    return type(base.__name__, (mixin, base), attributes)


class _JoiningRows(forms.BaseFormSet):  # type: ignore[type-arg]
    def _should_delete_form(self, form: Any) -> bool:
        """A row that someone else has removed stays removed, and holds up nothing."""
        is_gone = form.instance.pk is None and form in self.initial_forms
        return is_gone or super()._should_delete_form(form)  # type: ignore[misc]


class _JoiningForm(forms.BaseModelForm):  # type: ignore[type-arg]
    """It sends back, beside each field, the value that the page was opened with."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._watched = [self[name] for name, field in self.fields.items() if not field.disabled]
        remembers = any(field.html_initial_name in self.data for field in self._watched)
        if self.instance._state.adding or (self.is_bound and not remembers):
            self._watched = []
        for field in self._watched:
            field.field.show_hidden_initial = True

    def add_initial_prefix(self, field_name: str) -> str:
        """After a drag, the theme renumbers every input whose name ends as the position's does."""
        return f"{self.add_prefix(field_name)}-opened"

    def full_clean(self) -> None:
        if not (self.is_bound and self._watched):
            return super().full_clean()
        mine = self.changed_data
        theirs = [field for field in self._watched if _differs(field, self._opened_with(field))]
        clashes = [field for field in theirs if field.name in mine and _differs(field, field.data)]
        # Django takes a disabled field's value from the row as it is now.
        untouched = [field.field for field in theirs if field.name not in mine]
        for each in untouched:
            each.disabled = True
        super().full_clean()
        for each in untouched:
            each.disabled = False

        self.data = data = self.data.copy()  # type: ignore[attr-defined]
        for field in self._watched:
            # Once told of a clash, the editor has seen the other value, and may replace it.
            seen = _current(field) if field in clashes else data.getlist(field.html_initial_name)
            data.setlist(field.html_initial_name, seen)
        for field in clashes:
            self.add_error(None, _clash(field))
        return None

    def _opened_with(self, field: forms.BoundField) -> Any:
        widget = field.field.hidden_widget()
        return widget.value_from_datadict(self.data, self.files, field.html_initial_name)


def _differs(field: forms.BoundField, sent: Any) -> bool:
    """From the row as it is now. Browsers send line ends of their own."""
    if isinstance(field.initial, str) and isinstance(sent, str):
        return field.initial.split() != sent.split()
    return field.field.has_changed(field.initial, sent)


def _current(field: forms.BoundField) -> list[str]:
    value = field.field.prepare_value(field.initial)
    return [str(v) for v in (value if isinstance(value, list) else [value]) if v is not None]


def _clash(field: forms.BoundField) -> str:
    labels = {str(value): str(label) for value, label in getattr(field.field, "choices", ())}
    said = _(
        "%(field)s: while you were editing, someone else changed this to “%(value)s”. "
        "Nothing is saved yet. Save again to replace it with yours."
    )
    value = ", ".join(labels.get(each, each) for each in _current(field))
    return said % {"field": capfirst(field.label), "value": value}
