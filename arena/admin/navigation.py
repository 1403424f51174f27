"""The sidebar. It lists what the user may open, and a screen without a place comes last."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import escape
from django.utils.text import capfirst
from django.utils.translation import gettext, gettext_noop, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from arena.presentation.language import other_interfaces

# Material Symbols, by model.
_SECTIONS = [
    (
        _("Publishing"),
        {
            "match": "movie",
            "collection": "video_library",
            "debatescore": "forum",
            "chosenname": "badge",
        },
    ),
    (
        pgettext_lazy("sidebar", "Games"),
        {
            "game": "casino",
            "livetable": "sensors",
            "tournament": "trophy",
            "season": "calendar_month",
            "job": "manufacturing",
        },
    ),
    (
        _("Models"),
        {
            "contestant": "smart_toy",
            "appointment": "assignment_ind",
            "checkersetting": "tune",
            "audit": "fact_check",
            "modelcall": "payments",
        },
    ),
    (
        _("Partners"),
        {
            "partner": "handshake",
            "apikey": "key",
            "webhook": "webhook",
            "delivery": "outbox",
            "submission": "inbox",
        },
    ),
    (_("Accounts"), {"user": "person", "group": "group"}),
]
_NAMES = {"appointment": _("Duties of models"), "modelcall": _("Spending")}

# The theme has no Chinese of its own.
THEME_WORDS = [
    gettext_noop("Type to search"),
    gettext_noop("Select action"),
    gettext_noop("Select record"),
    gettext_noop("Select value"),
    gettext_noop("Select all rows"),
    gettext_noop("Select action to run"),
    gettext_noop("Filters"),
    gettext_noop("Apply Filters"),
    gettext_noop("Go back"),
    gettext_noop("True"),
    gettext_noop("False"),
    gettext_noop("This item will be deleted."),
    gettext_noop("Click to cancel"),
    gettext_noop("Toggle password visibility"),
    gettext_noop("You have been successfully logged out from the administration"),
    gettext_noop("After you've created a user, you’ll be able to edit more user options."),
    gettext_noop(
        "Raw passwords are not stored, so there is no way to see this "
        "user’s password, but you can change the password using "
        '<a href="{}" class="text-primary-600 dark:text-primary-500">this form</a>.'
    ),
    gettext_noop("Run"),
    gettext_noop("Light"),
    gettext_noop("Dark"),
    gettext_noop("System"),
    gettext_noop("Welcome back to"),
    gettext_noop("Return to site"),
    gettext_noop("No results found"),
    gettext_noop("Reset filters"),
    gettext_noop("This page yielded into no results. Create a new item or reset your filters."),
]


def sidebar(request: HttpRequest) -> list[dict[str, Any]]:
    screens = {
        model["object_name"].lower(): model
        for app in admin.site.get_app_list(request)
        for model in app["models"]
        if model["admin_url"]
    }

    def item(name: str, icon: str) -> dict[str, Any]:
        screen = screens.pop(name)
        title = escape(capfirst(str(_NAMES.get(name, screen["name"]))))
        return {"title": title, "icon": icon, "link": screen["admin_url"]}

    sections = [
        {"title": title, "items": [item(name, icons[name]) for name in icons if name in screens]}
        for title, icons in _SECTIONS
    ]
    others = [item(name, "category") for name in list(screens)]
    top = [
        {"title": gettext("The desk"), "icon": "dashboard", "link": reverse("admin:index")},
        *(
            {"title": name, "icon": "translate", "link": reverse("language", args=[code])}
            for code, name in other_interfaces()
        ),
    ]
    return [{"items": top}, *sections, {"title": gettext("More"), "items": others}]
