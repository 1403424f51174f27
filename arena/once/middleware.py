"""Guards every form of the desk, Django's own too. A repeat is sent where the first one went.

A view has acted if it redirects, unless it reports nothing but errors, or if it names what it made
in `Content-Location`. After any other answer, such as a form with its errors, it may be sent again.
"""

import logging
from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.contrib.messages.storage.base import Message
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext

from arena.once import receipts
from arena.once.marks import mark_of
from arena.once.models import Receipt
from arena.presentation.areas import is_for_desk

logger = logging.getLogger(__name__)


class OnceMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self._get_response(request)
        if claimed := vars(request).get("claimed"):
            receipt, earlier = claimed
            try:
                _settle(receipt, _unread(request)[earlier:], response)
            except DatabaseError as error:  # An error page would invite a second try.
                logger.warning("Could not record how a form was answered: %s", error)
        return response

    def process_view(self, request: HttpRequest, view: Any, *_: Any) -> HttpResponse | None:
        if not (_is_staff_form(request) and (mark := mark_of(request))):
            return None
        receipt, is_first = receipts.claim(mark)
        if is_first:
            vars(request)["claimed"] = receipt, len(_unread(request))
            return None
        response = _repeat(receipt, request, view)
        add_never_cache_headers(response)
        return response


def _is_staff_form(request: HttpRequest) -> bool:
    # A login's answer is its cookie, which no receipt holds.
    is_form = request.method == "POST" and is_for_desk(request, besides=("login",))
    return is_form and request.user.is_staff


def _settle(receipt: Receipt, said: list[Message], response: HttpResponse) -> None:
    receipt.location = response.get("Location") or response.get("Content-Location", "")
    if "admin/popup_response.html" in (getattr(response, "template_name", None) or ()):
        receipt.popup = response.text
    refused = {message.level for message in said} == {messages.ERROR}
    if (receipt.location or receipt.popup) and not refused:
        receipt.messages = said
        receipts.keep(receipt)
    else:
        receipts.release(receipt)


def _repeat(receipt: Receipt, request: HttpRequest, view: Any) -> HttpResponse:
    if not receipt.answered:
        return render(request, "desk/unanswered.html", status=409)
    if receipt.popup:
        return HttpResponse(receipt.popup)
    # A screen whose answer cannot be stored, such as a secret, may give it again itself.
    answer_again = getattr(getattr(view, "model_admin", None), "answer_again", None)
    response: HttpResponse | None = answer_again and answer_again(request)
    if response:
        return response
    # After a double click, the browser has dropped the first answer and its messages.
    again = Message(messages.INFO, gettext("You had sent this already, so it was not done again."))
    unread = _unread(request)
    for message in [*receipt.messages, again]:
        if message not in unread:
            messages.add_message(request, message.level, message.message, message.extra_tags or "")
    return HttpResponseRedirect(receipt.location)


def _unread(request: HttpRequest) -> list[Message]:
    storage: Any = messages.get_messages(request)
    used, found = storage.used, list(storage)
    storage.used = used  # Looking is not showing.
    return found
