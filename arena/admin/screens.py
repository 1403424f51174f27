"""What the desk's own screens share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from inspect import getmembers
from operator import attrgetter
from typing import Any

from django.contrib import admin, messages
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils.html import format_html
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods

from arena.admin.causes import refusal
from arena.admin.joining import JoiningAdmin
from games.core.errors import WolfcastError
from games.core.records import printable

View = Callable[..., HttpResponse]


class Recorded:
    """Rows that only the product writes."""

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class Screens(JoiningAdmin):
    """A model's list, with screens of its own in the place of Django's forms.

    Rows change only through actions, so nothing is deleted here.
    """

    list_per_page = 50

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def history_view(self, request: HttpRequest, object_id: str, **options: Any) -> HttpResponse:
        self.found(request, object_id)
        response: HttpResponse = super().history_view(request, object_id, **options)
        return response

    def get_urls(self) -> list[URLPattern]:
        routed = getmembers(type(self), lambda member: hasattr(member, "route"))
        own = [self._url(getattr(self, name), *view.route) for name, view in routed]
        return own + list(super().get_urls())

    def _url(self, view: View, pattern: str, permission: str, post: bool | None) -> URLPattern:
        """Named after the model and the view: `retry_view` of jobs is `arena_job_retry`."""

        def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
            require(request, permission)
            return view(request, **arguments)

        name = f"{self.opts.app_label}_{self.opts.model_name}_{view.__name__.removesuffix('_view')}"
        methods = {True: ["POST"], False: ["GET", "HEAD"], None: ["GET", "HEAD", "POST"]}
        allowed = require_http_methods(methods[post])(guarded)
        for_staff: View = self.admin_site.admin_view(allowed)
        return path(pattern, for_staff, name=name)

    def found(self, request: HttpRequest, object_id: str) -> Any:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if row := self.get_object(request, printable(object_id)):
            return row
        raise Http404

    def page(self, request: HttpRequest, template: str, title: Any, **more: Any) -> HttpResponse:
        context = {**self.admin_site.each_context(request), "opts": self.opts, "title": title}
        return TemplateResponse(request, template, context | more)

    def form_page(self, request: HttpRequest, form: BaseForm, **buttons: Any) -> HttpResponse:
        return self.page(request, "desk/form.html", self.add_label, form=form, buttons=buttons)


def route(pattern: str, permission: str, *, post: bool | None = True) -> Callable[[View], View]:
    """Gives a method of `Screens` an address under the model's own. A form has `post=None`."""

    def mark(view: View) -> View:
        vars(view)["route"] = pattern, permission, post
        return view

    return mark


def column(label: Any, show: str | Callable[[Any], Any], ordering: str | None = None) -> Any:
    """A column of a list. `show` is a function of the row, or a path such as `game.board`."""
    value = attrgetter(show) if isinstance(show, str) else show
    return admin.display(lambda _admin, row: value(row), description=label, ordering=ordering)


def live_column(
    name: str, label: Any, show: Callable[[Any], Any], ordering: str | None = None
) -> Any:
    """A column whose cells follow their rows, on a list that has `desk/refreshing_list.html`."""
    cell = '<div id="{}-{}" data-live>{}</div>'
    return column(label, lambda row: format_html(cell, name, row.pk, show(row)), ordering)


def require(request: HttpRequest, *permissions: str) -> None:
    if not request.user.has_perms(permissions):
        raise PermissionDenied


def go_back(request: HttpRequest) -> HttpResponse:
    """For a button that several screens have."""
    back = request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(back, {request.get_host()})
    return redirect(back if is_ours else "admin:index")


def link(url: str, label: Any) -> str:
    return format_html('<a class="desk-link" href="{}">{}</a>', url, label)


def verbatim(text: str) -> str:
    return format_html('<pre class="verbatim">{}</pre>', text)


def user_of(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


@contextmanager
def reporting(request: HttpRequest, form: BaseForm | None = None) -> Iterator[None]:
    """All of the block or none of it. Its refusal is shown on the form, or as a message."""
    try:
        with transaction.atomic():
            yield
    except WolfcastError as error:
        if form:
            form.add_error(None, refusal(error))
        else:
            messages.error(request, refusal(error))
