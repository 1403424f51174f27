"""The page for a request that failed. The desk says so if the disk or the database is why."""

import sys

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views import defaults

from arena.admin.causes import ADVICE
from arena.outages import outage_behind
from arena.presentation.areas import is_for_desk


def server_error(request: HttpRequest) -> HttpResponse:
    outage = outage_behind(sys.exception())
    if not (outage and is_for_desk(request)):
        return defaults.server_error(request)
    # Its details name paths and hosts, and without the database nobody's login can be checked.
    context = {"heading": _("This could not be completed"), "explanation": ADVICE[outage.code]}
    return HttpResponse(render_to_string("site/error.html", context), status=503)
