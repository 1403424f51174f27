"""What follows an attempt to deliver a webhook, and sending one again."""

from datetime import timedelta
from http import HTTPStatus

import httpx
from django.db import transaction
from django.utils import timezone

from arena.partners.changes import queue_delivery, send_now
from arena.partners.models import Delivery, DeliveryAttempt, Webhook

# The schedule that Standard Webhooks suggests: ten attempts in a little over three days.
RETRY_DELAYS = (
    timedelta(seconds=5),
    *(timedelta(minutes=minutes) for minutes in (5, 30)),
    *(timedelta(hours=hours) for hours in (2, 5, 10, 14, 20, 24)),
)


@transaction.atomic
def record_attempt(delivery: Delivery, attempt: DeliveryAttempt) -> None:
    """Log the attempt. The delivery is then done, has failed, or has a `next_attempt_at`."""
    earlier = delivery.attempts.count()
    attempt.delivery = delivery
    attempt.save()
    delivery.next_attempt_at = None
    if attempt.status_code == HTTPStatus.GONE:
        Webhook.objects.filter(pk=delivery.webhook_id).update(enabled=False)
        delivery.status = Delivery.Status.FAILED
    elif httpx.codes.is_success(attempt.status_code or 0):
        delivery.status = Delivery.Status.DELIVERED
    elif earlier < len(RETRY_DELAYS) and delivery.webhook.enabled:
        delivery.next_attempt_at = timezone.now() + RETRY_DELAYS[earlier]
    else:
        delivery.status = Delivery.Status.FAILED
    delivery.save(update_fields=["status", "next_attempt_at"])


@transaction.atomic
def resend(delivery: Delivery) -> None:
    """Try a pending delivery now. A finished one stays in the log, and a new one is made."""
    if delivery.status == Delivery.Status.PENDING:
        send_now(delivery)
    else:
        queue_delivery(delivery.webhook, delivery.change)
