from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from unfold.admin import ModelAdmin, TabularInline

from arena.admin.states import match_pills
from arena.publishing.models import Collection, CollectionEntry


class EntryInline(TabularInline):  # type: ignore[misc]
    model = CollectionEntry
    verbose_name, verbose_name_plural = _("match"), _("matches")
    fields = ["match", "state", "position"]
    readonly_fields = ["state"]
    autocomplete_fields = ["match"]
    ordering_field = "position"
    hide_ordering_field = hide_title = True
    extra = 0

    @admin.display(description=_("status"))
    def state(self, entry: CollectionEntry) -> str:
        return match_pills(entry.match) if entry.pk else ""


@admin.register(Collection)
class CollectionAdmin(ModelAdmin):  # type: ignore[misc]
    list_display = ["title", "slug", "size", "position"]
    fields = ["title", "slug", "description", "position"]
    list_editable = ["position"]
    prepopulated_fields = {"slug": ["title"]}
    search_fields = ["title"]
    inlines = [EntryInline]
    warn_unsaved_form = True

    def get_queryset(self, request: HttpRequest) -> QuerySet[Collection]:
        return Collection.objects.annotate(size=Count("entries")).order_by("position", "pk")

    def view_on_site(self, collection: Collection) -> str:
        return collection.get_absolute_url()

    @admin.display(description=_("matches"), ordering="size")
    def size(self, collection: Collection) -> int:
        return int(collection.size)  # type: ignore[attr-defined]
