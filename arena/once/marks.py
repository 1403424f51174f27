"""What makes two requests the same form, sent twice.

Django masks the CSRF token anew for each page that it renders. So every form already names the
showing that it came from, and none needs a field of its own.
"""

import hashlib
import json

from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

# A form that is held over a new login gets a new token, and carries its first one along.
TOKENS = ("first_token", "csrfmiddlewaretoken")


def showing_of(request: HttpRequest) -> str:
    return next(filter(None, map(request.POST.get, TOKENS)), "")


def mark_of(request: HttpRequest, purpose: str = "receipt") -> str | None:
    """A keyed hash of the sender, the showing, the address and the values. None without a token.

    The mark for one purpose tells nothing of that for another.
    """
    if not (showing := showing_of(request)):
        return None
    values = {name: sent for name, sent in request.POST.lists() if name not in TOKENS}
    files = {name: list(map(_digest, sent)) for name, sent in request.FILES.lists()}
    whole = [request.user.pk, showing, request.get_full_path(), values, files]
    text = json.dumps(whole, sort_keys=True)
    return salted_hmac(f"arena.once.{purpose}", text, algorithm="sha256").hexdigest()


def _digest(file: UploadedFile) -> str:
    digest = hashlib.sha256()
    for chunk in file.chunks():
        digest.update(chunk)
    file.seek(0)
    return digest.hexdigest()
