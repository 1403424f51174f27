"""The words and icons that the player's scripts use, in the visitor's language."""

from collections.abc import Callable
from functools import cache
from typing import Any

from django.utils.translation import get_language, pgettext
from django.utils.translation import gettext as _

from arena.presentation.language import visitor_language
from arena.publishing.names import result_names
from games.werewolf.vocabulary import CAMP_NAMES, ROLE_NAMES, WIN_TYPE_NAMES, phase_name

MOMENT_ICONS: dict[str, str] = {
    "wolf_found": "eye",
    "false_seer": "mask",
    "seer_duel": "duel",
    "role_duel": "duel",
    "save": "antidote",
    "protection": "shield",
    "poison_hit": "poison",
    "poison_miss": "poison",
    "shot_hit": "shot",
    "shot_miss": "shot",
    "self_destruct": "blast",
    "challenge_hit": "lance",
    "challenge_miss": "lance",
    "wolf_votes_wolf": "paw",
    "self_knife": "knife",
    "deep_wolf": "waves",
    "runoff": "duel",
    "deciding_vote": "ballot",
    "swing": "swing",
    "costly_mistake": "warning",
    "wolf_exiled": "paw",
    "wrong_exile": "ballot",
    "night_kill": "knife",
    "idiot_reveal": "mask",
    "sheriff": "star",
    "good_found": "eye",
    "last_plea": "ballot",
    "finale": "trophy",
    "judge_swing": "swing",
    "false_quote": "warning",
    "concession": "shield",
    "unanswered": "lance",
    "verdict": "trophy",
}


def moment_icon(kind: str) -> str:
    return MOMENT_ICONS.get(kind, "spark")


def clock_time(seconds: float) -> str:
    hours, rest = divmod(int(seconds), 3600)
    minutes, rest = divmod(rest, 60)
    return f"{hours}:{minutes:02}:{rest:02}" if hours else f"{minutes}:{rest:02}"


def _once_a_language(words: Callable[[], dict[str, Any]]) -> Callable[[], dict[str, Any]]:
    """Every match page needs them all. Callers share the result, and must not change it."""
    kept = cache(lambda language: words())
    return lambda: kept(get_language())


@_once_a_language
def stage_words() -> dict[str, Any]:
    language = visitor_language()
    return {
        "roles": ROLE_NAMES[language],
        "camps": CAMP_NAMES[language],
        "winTypes": WIN_TYPE_NAMES[language],
        "seat": pgettext("stage", "Seat {seat}"),
        "night": pgettext("stage", "Night {round}"),
        "day": pgettext("stage", "Day {round}"),
        "prologue": phase_name("day", 0, language),
        "alive": pgettext("stage", "{count} of {all} alive"),
        "narrator": pgettext("stage", "Narrator"),
        "bot": pgettext("stage", "Bot"),
        "sheriff": pgettext("stage", "Sheriff"),
        "claims": pgettext("stage", "Claims {role}"),
        "suspected": pgettext("stage", "Wolf?"),
        "abstains": pgettext("stage", "Abstains"),
        "nobody": pgettext("stage", "Nobody"),
        "tie": pgettext("stage", "A tie"),
        "speeches": {
            "wolf_chat": pgettext("stage", "To the pack"),
            "last_words": pgettext("stage", "Last words"),
            "runoff": pgettext("stage", "Runoff"),
            "campaign": pgettext("stage", "Campaign"),
        },
        "acts": {
            "guard": pgettext("stage", "Protection"),
            "kill": pgettext("stage", "The knife"),
            "antidote": pgettext("stage", "Antidote"),
            "poison": pgettext("stage", "Poison"),
            "none": pgettext("stage", "No potion"),
            "check": pgettext("stage", "The check"),
            "dawn": pgettext("stage", "Dead at dawn"),
            "peace": pgettext("stage", "A peaceful night"),
            "exile": pgettext("stage", "Voted out"),
            "sheriff": pgettext("stage", "Sheriff"),
            "candidates": pgettext("stage", "Standing for sheriff"),
            "badge": pgettext("stage", "The badge passes"),
            "shot": pgettext("stage", "The shot"),
            "self_destruct": pgettext("stage", "Self-destruction"),
            "challenge": pgettext("stage", "The challenge"),
        },
        "fates": {
            "out": pgettext("stage", "Dead"),
            "knife": pgettext("stage", "Knifed"),
            "poison": pgettext("stage", "Poisoned"),
            "exile": pgettext("stage", "Voted out"),
            "shot": pgettext("stage", "Shot dead"),
            "self_destruct": pgettext("stage", "Self-destructed"),
            "challenge": pgettext("stage", "Lost the duel"),
        },
        "results": dict(result_names()),
    }


@_once_a_language
def player_words() -> dict[str, Any]:
    """What the player says of any kind of contest."""
    return {
        "play": pgettext("player", "Play"),
        "pause": pgettext("player", "Pause"),
        "position": pgettext("player", "{time} of {duration}"),
        "resumed": _("Resumed at {time}."),
        "noThoughts": _("No thoughts were recorded for this move."),
        "copied": _("Copied."),
        "inPrivate": _("Private thought"),
        "saidAloud": _("Said aloud"),
    }


@_once_a_language
def werewolf_words() -> dict[str, Any]:
    return {
        "best": "MVP",
        "knowledge": _("Village's knowledge: {percent}%"),
        "curve": _("Village's knowledge"),
        "curveMeaning": _("How near the village is to the truth, over time"),
        "thinks": pgettext("player", "Seat {seat} thinks"),
        "flag": pgettext("stage", "Seat {seat}"),
        "right": pgettext("belief", "right"),
        "near": pgettext("belief", "right camp, wrong role"),
        "wrong": pgettext("belief", "wrong"),
        "verdict": _("You found {found} of {wolves} wolves. Wrongly accused: {wrong}."),
        "guessTitle": guess_title("werewolf"),
        "guessHint": _("Listen to the table, and choose the seats that you take for wolves."),
        "guessPitch": _("Watch a match with the roles hidden, and know only what the table knows."),
        "guessExit": _("Show the roles and the summary"),
    }


def guess_title(kind: str) -> str:
    """What stands in for a title that would give the game away."""
    return _("Which answer convinces you?") if kind == "debate" else _("Can you find the wolves?")
