"""Who acts on a form. The table's key decides, so it holds across threads and processes.

No transaction stays open while the view runs: on SQLite it would keep every writer waiting.
"""

import time
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from arena.once.models import Receipt

# Longer than a login lasts, and with it the token in a form.
KEPT = timedelta(days=30)
# By then, the server that took an unanswered form has died.
ABANDONED = timedelta(minutes=3)
PATIENCE_SECONDS = 20.0
_POLL_SECONDS = 0.05


def claim(mark: str) -> tuple[Receipt, bool]:
    """The receipt, and whether this request is the one to act. It waits for one that is acting."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        receipt, is_first = Receipt.objects.get_or_create(mark=mark)
        if is_first or receipt.answered or time.monotonic() > deadline:
            return receipt, is_first
        if receipt.received_at < timezone.now() - ABANDONED:
            release(receipt)
        else:
            time.sleep(_POLL_SECONDS)


@transaction.atomic
def keep(receipt: Receipt) -> None:
    receipt.answered = True
    receipt.save()
    Receipt.objects.filter(received_at__lt=timezone.now() - KEPT).delete()


def release(receipt: Receipt) -> None:
    """Nothing was done, so the same form may be sent again."""
    Receipt.objects.filter(pk=receipt.pk, received_at=receipt.received_at, answered=False).delete()
