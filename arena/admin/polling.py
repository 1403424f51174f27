"""An open screen looks at itself again now and then (`desk/page.js`), and shows no message then."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse

View = Callable[[HttpRequest], HttpResponse]


def keep_messages_unread(get_response: View) -> View:
    """They are meant for another tab, whose form was just answered."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if "Desk-Poll" in request.headers:
            storage: Any = messages.get_messages(request)
            storage.used = False
        return response

    return middleware
