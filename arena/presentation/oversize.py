"""What someone is told whose request is over a limit: which limit, and what to do."""

from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.functional import lazy
from django.utils.translation import gettext as _
from django.views import defaults

from arena.presentation.areas import is_for_api
from games.files.limits import MEGABYTE


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django refuses these before any view runs, and would call the address unreadable."""
    if is_for_api(request) or not (said := _limit_passed(exception)):
        return defaults.bad_request(request, exception)
    return render(request, "413.html", {"said": said}, status=HTTPStatus.REQUEST_ENTITY_TOO_LARGE)


def file_limits(most_bytes: int) -> dict[str, Any]:
    """The attributes of a file field by which the page refuses files before they are sent."""
    return {
        "data-most-files": settings.DATA_UPLOAD_MAX_NUMBER_FILES,
        "data-too-many": lazy(_too_many_files, str)(),
        "data-most-bytes": most_bytes,
        "data-too-large": lazy(too_many_bytes, str)(most_bytes),
    }


def _too_many_files() -> str:
    said = _("An upload takes at most %s files. Send them as one zip, or fewer at a time.")
    return said % f"{settings.DATA_UPLOAD_MAX_NUMBER_FILES:,}"


def too_many_bytes(limit: int) -> str:
    said = _("An upload takes at most %s MB. Choose fewer or smaller files.")
    return said % (limit // MEGABYTE)


def _limit_passed(error: Exception) -> str:
    if isinstance(error, TooManyFilesSent):
        return _too_many_files()
    if isinstance(error, TooManyFieldsSent):
        said = _("A form takes at most %s fields. Send fewer rows at a time.")
        return said % f"{settings.DATA_UPLOAD_MAX_NUMBER_FIELDS:,}"
    if isinstance(error, RequestDataTooBig):
        said = _("A form takes at most %g MB of text. Shorten the longest field.")
        return said % (settings.DATA_UPLOAD_MAX_MEMORY_SIZE / MEGABYTE)
    return ""
