from django.utils.translation import gettext_noop

from arena.partners.deliveries import record_attempt
from arena.partners.models import Delivery, DeliveryAttempt
from arena.partners.sending import attempt_delivery
from arena.pipeline.jobs.models import Job
from arena.pipeline.registry import Stage
from arena.presentation.changes import Change
from games.core.errors import Waiting
from games.work import Work


@Stage(
    "webhook",
    gettext_noop("Delivering a webhook"),
    subject=(Delivery, "webhook__url"),
    stoppable=False,
)
def deliver(job: Job, work: Work) -> None:
    pending = Delivery.objects.filter(pk=job.subject, status=Delivery.Status.PENDING)
    delivery = pending.select_related("webhook", "change").first()
    if delivery is None:
        return
    if delivery.webhook.enabled:
        message = Change.of(delivery.change)
        attempt = attempt_delivery(delivery.webhook, message.id, message.model_dump_json())
    else:
        attempt = DeliveryAttempt(error="not sent: the webhook is switched off", milliseconds=0)
    with work.saving():
        if not pending.select_for_update().exists():  # Its webhook was deleted meanwhile.
            return
        record_attempt(delivery, attempt)
    if delivery.next_attempt_at:
        raise Waiting(delivery.next_attempt_at)
