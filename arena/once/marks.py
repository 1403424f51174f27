"""What makes two requests the same form, sent twice.

Django masks the CSRF token anew for each page that it renders. So every form already names the
showing that it came from, and none needs a field of its own.
"""

import hashlib
import json

from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest
from django.utils.crypto import salted_hmac


def mark_of(request: HttpRequest, purpose: str = "receipt") -> str | None:
    """A keyed hash of the sender, the showing, the address and the values. None without a token.

    The mark for one purpose tells nothing of that for another.
    """
    if not request.POST.get("csrfmiddlewaretoken"):
        return None
    files = {name: list(map(_digest, sent)) for name, sent in request.FILES.lists()}
    whole = [request.user.pk, request.get_full_path(), dict(request.POST.lists()), files]
    text = json.dumps(whole, sort_keys=True)
    return salted_hmac(f"arena.once.{purpose}", text, algorithm="sha256").hexdigest()


def _digest(file: UploadedFile) -> str:
    digest = hashlib.sha256()
    for chunk in file.chunks():
        digest.update(chunk)
    file.seek(0)
    return digest.hexdigest()
