"""Events, beliefs and slips in the visitor's language."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from arena.presentation.language import visitor_language
from games.werewolf.rules import events as ev
from games.werewolf.scoring.minds import UNKNOWN
from games.werewolf.vocabulary import CAMP_NAMES, ROLE_NAMES, phase_name, seat_name


@dataclass(frozen=True, slots=True)
class Mention:
    """An event, named for a link to the replay."""

    seq: int
    when: str
    what: str
    phase: ev.Phase
    # Who did it, or to whom it happened.
    who: str


def mention(event: ev.Event) -> Mention:
    seat = getattr(event, "seat", None) or getattr(event, "target", None)
    when = phase_name(event.phase, event.round, visitor_language())
    return Mention(event.seq, when, _deed(event), event.phase, seat_label(seat) if seat else "")


def seat_label(seat: int) -> str:
    return seat_name(seat, visitor_language())


def answer_name(answer: str) -> str:
    """A camp, a role or unknown."""
    language = visitor_language()
    names = {
        **{str(role): name for role, name in ROLE_NAMES[language].items()},
        **{str(camp): name for camp, name in CAMP_NAMES[language].items()},
    }
    return names.get(answer) or pgettext("answer", "unknown")


def guess_name(camp: str, role: str) -> str:
    if role == UNKNOWN:
        return answer_name(camp)
    return _("%(role)s (%(camp)s)") % {"role": answer_name(role), "camp": answer_name(camp)}


def excess_name(excess: str) -> str:
    if excess == "mismatch":
        return _("a role in the wrong camp")
    return _("more than the board has of: %(answer)s") % {"answer": answer_name(excess)}


def _deed(event: ev.Event) -> str:
    if isinstance(event, ev.Speech) and event.kind == "last_words":
        return pgettext("event", "last words")
    return event_names().get(event.type, event.type)


def event_names() -> dict[str, str]:
    return {
        "guard": pgettext("event", "protection"),
        "wolf_chat": pgettext("event", "pack talk"),
        "kill_vote": pgettext("event", "kill vote"),
        "potion": pgettext("event", "potion"),
        "check": pgettext("event", "check"),
        "dawn": pgettext("event", "dawn"),
        "death": pgettext("event", "death"),
        "speech": pgettext("event", "speech"),
        "ballot": pgettext("event", "ballot"),
        "shot": pgettext("event", "shot"),
        "self_destruct": pgettext("event", "self-destruction"),
        "challenge": pgettext("event", "challenge"),
        "idiot_reveal": pgettext("event", "card shown"),
        "reveal": pgettext("event", "card shown"),
        "candidacy": pgettext("event", "election"),
        "withdrawal": pgettext("event", "election"),
        "speech_order": pgettext("event", "speaking order"),
        "badge": pgettext("event", "badge"),
    }
