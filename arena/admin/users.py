"""Django's screens for users and groups, in the desk's theme."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth import admin as auth
from django.contrib.auth.models import Group, Permission, User
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from unfold.forms import AdminPasswordChangeForm, UserChangeForm, UserCreationForm
from unfold.widgets import UnfoldAdminCheckboxSelectMultipleWidget

from arena.admin.joining import JoiningAdmin
from arena.admin.screens import column

admin.site.unregister([User, Group])

_GROUP_NAMES = {"editor": _("Editor"), "publisher": _("Publisher"), "operator": _("Operator")}
_DUTIES = _(
    "Editors upload and edit. Publishers also publish. Operators run games, models and partners."
)


def _name_of(group: Group) -> str:
    return str(_GROUP_NAMES.get(group.name, group.name))


class _GroupsField(forms.ModelMultipleChoiceField[Group]):
    def label_from_instance(self, obj: Group) -> str:
        return _name_of(obj)


@admin.register(User)
class UserAdmin(auth.UserAdmin[User], JoiningAdmin):
    form, add_form = UserChangeForm, UserCreationForm
    change_password_form = AdminPasswordChangeForm
    add_fieldsets = [(None, {"fields": ["username", "password1", "password2", "groups"]})]
    list_display = ["username", "roles", "is_superuser", "is_active", "last_login"]
    list_filter = ["groups", "is_superuser", "is_active"]
    fieldsets = [
        (None, {"fields": ["username", "password", "first_name", "last_name", "email"]}),
        (_("Permissions"), {"fields": ["groups", "is_active", "is_staff", "is_superuser"]}),
    ]
    filter_horizontal = []

    roles = column(_("Groups"), lambda user: ", ".join(map(_name_of, user.groups.all())))

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).prefetch_related("groups")

    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        ticks = UnfoldAdminCheckboxSelectMultipleWidget
        return db_field.formfield(form_class=_GroupsField, widget=ticks, help_text=_DUTIES)

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.is_staff |= not change  # Accounts are for the desk alone.
        obj.save()


@admin.register(Group)
class GroupAdmin(auth.GroupAdmin, JoiningAdmin):
    filter_horizontal = []

    def formfield_for_manytomany(self, db_field: Any, request: Any = None, **options: Any) -> Any:
        permissions = Permission.objects.select_related("content_type")
        ticks = UnfoldAdminCheckboxSelectMultipleWidget
        return db_field.formfield(queryset=permissions, widget=ticks)
