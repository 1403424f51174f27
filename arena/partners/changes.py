"""The feed of changes, which also sets off the webhooks."""

from django.db import connection, transaction
from django.db.models import F, Max, Min, QuerySet

from arena.partners.models import Change, Delivery, Webhook
from arena.pipeline.jobs.dispatch import submit
from games.models import Game

_NUMBERING_LOCK = 0x776F6C66  # Any number that no other advisory lock uses.


@transaction.atomic
def record_change(game_id: str, kind: str, game_kind: str = Game.Kind.WEREWOLF) -> None:
    """Tell partners that a match was "published", "updated" or "withdrawn".

    Call it in the transaction that makes the change.
    """
    kind = Change.Kind(kind)
    change = Change.objects.create(match_id=game_id, kind=kind, game_kind=game_kind)
    webhooks = Webhook.objects.filter(enabled=True, **{f"on_{kind}": True})
    if game_kind == Game.Kind.DEBATE:
        webhooks = webhooks.filter(on_debates=True)
    for webhook in webhooks:
        queue_delivery(webhook, change)


def queue_delivery(webhook: Webhook, change: Change) -> None:
    send_now(Delivery.objects.create(webhook=webhook, change=change))


def send_now(delivery: Delivery) -> None:
    submit(["webhook"], str(delivery.pk))


def changes_after(position: int) -> QuerySet[Change]:
    """Oldest first. No change ever appears behind one that has been returned."""
    _number_committed_changes()
    return Change.objects.filter(position__gt=position).order_by("position")


def last_position() -> int:
    return int(Change.objects.aggregate(last=Max("position", default=0))["last"])


def _number_committed_changes() -> None:
    """Ids are taken before the commit, so a slow transaction's id would land behind a cursor.

    Positions are given afterwards, by one reader at a time, and publishers wait for nobody.
    """
    waiting = Change.objects.filter(position=None)
    if not waiting.exists():
        return
    with transaction.atomic():  # On SQLite this alone excludes other writers.
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_NUMBERING_LOCK])
        span = waiting.aggregate(first=Min("pk"), last=Max("pk"))
        if span["first"] is not None:
            shift = last_position() + 1 - span["first"]
            waiting.filter(pk__range=(span["first"], span["last"])).update(position=F("pk") + shift)
