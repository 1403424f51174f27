from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from unfold.admin import TabularInline
from unfold.forms import PaginationInlineFormSet

from arena.admin.joining import JoiningAdmin
from arena.admin.screens import column
from arena.admin.states import match_pills
from arena.publishing.collections import free_slug, next_position
from arena.publishing.models import Collection, CollectionEntry, Match
from arena.publishing.queries import original_of


class CollectionForm(forms.ModelForm[Collection]):
    class Meta:
        help_texts = {
            "slug": _("The end of its link. Leave it empty to have one made."),
            "position": _("Collections with lower numbers come first."),
        }

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if "slug" in self.fields:
            self.fields["slug"].required = False

    def clean_slug(self) -> str:
        data = self.cleaned_data
        return str(data["slug"] or self.instance.slug or free_slug(data.get("title", "")))


class CollectingForm(forms.Form):
    collection = forms.ModelChoiceField(
        Collection.objects.all(), label=_("Collection"), required=False
    )
    title = forms.CharField(label=_("Or the title of a new one"), max_length=200, required=False)

    def clean(self) -> None:
        if bool(self.cleaned_data.get("collection")) == bool(self.cleaned_data.get("title")):
            raise forms.ValidationError(gettext("Choose a collection, or name a new one."))


class EntryForm(forms.ModelForm[CollectionEntry]):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if "position" in self.fields and not self.instance.pk:
            # Only dragging gives a new row a position.
            self.fields["position"].required = False
            self.fields["position"].initial = self.initial["position"] = None

    def has_changed(self) -> bool:
        """A drag gives a blank row a position too."""
        return super().has_changed() and bool(self.instance.pk or self["match"].value())

    def clean_match(self) -> Match:
        """Each visitor gets the edition in their own language."""
        return original_of(self.cleaned_data["match"])


class EntryFormSet(PaginationInlineFormSet):  # type: ignore[misc]
    def save_new(self, form: EntryForm, commit: bool = True) -> CollectionEntry:
        if form.cleaned_data["position"] is None:
            form.instance.position = next_position(self.instance)
        entry: CollectionEntry = super().save_new(form, commit)
        return entry


class EntryInline(TabularInline):  # type: ignore[misc]
    model, form, formset = CollectionEntry, EntryForm, EntryFormSet
    verbose_name, verbose_name_plural = _("match"), _("matches")
    fields = ["match", "state", "position"]
    readonly_fields = ["state"]
    autocomplete_fields = ["match"]
    ordering_field = "position"
    hide_ordering_field = hide_title = True
    extra = 0

    state = column(_("status"), lambda entry: match_pills(entry.match) if entry.pk else "")


@admin.register(Collection)
class CollectionAdmin(JoiningAdmin):
    form = CollectionForm
    list_display = ["title", "slug", "size", "position"]
    fields = ["title", "slug", "description", "position"]
    list_editable = ["position"]
    search_fields = ["title"]
    inlines = [EntryInline]
    list_before_template = change_form_outer_before_template = "desk/positions.html"

    size = column(_("matches"), "size", "size")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Collection]:
        return Collection.objects.annotate(size=Count("entries")).order_by("position", "pk")

    def view_on_site(self, collection: Collection) -> str:
        return collection.get_absolute_url()
