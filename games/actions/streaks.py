"""Stops work that pays for one unusable reply after another."""

from django.db.models import QuerySet

from games.core.errors import Paused
from games.models.calls import ModelCall

# Three turns of one model, each asked twice; or five turns of a whole table.
OWN_STREAK, TABLE_STREAK = 6, 10
_QUOTED = 300


def pause_on_streak(call: ModelCall) -> None:
    """Raise Paused if this unusable reply ends a streak. Resuming asks its question afresh."""
    answered = ModelCall.objects.filter(
        status=ModelCall.Status.ANSWERED, purpose=call.purpose, game=call.game_id
    )
    streaks = [(answered.filter(contestant=call.contestant_id), OWN_STREAK)]
    if call.game_id:
        streaks.append((answered, TABLE_STREAK))
    for calls, length in streaks:
        if _ends_in_streak(calls, length):
            calls.exclude(error="").update(set_aside=True)
            raise Paused(
                f"{call.contestant}: {length} replies running could not be used. "
                + last_words(call),
                "reply_unusable",
            )


def last_words(call: ModelCall) -> str:
    """Why a reply was unusable, and what it said."""
    said = " ".join(call.reply.split())
    shown = said if len(said) <= _QUOTED else f"{said[:_QUOTED]}…"
    return f"The last: {call.error}" + (f" ({shown})" if shown else "")


def _ends_in_streak(calls: QuerySet[ModelCall], length: int) -> bool:
    # One that is set aside belongs to an earlier pause, so each resume gets a whole streak's tries.
    last = calls.order_by("-pk").values_list("error", "set_aside")[:length]
    return len(last) == length and all(error and not aside for error, aside in last)
