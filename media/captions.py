import re
from html import escape

from games.core.languages import Language
from games.werewolf.rules.log import GameLog
from games.werewolf.vocabulary import seat_name
from media.timeline import Timeline
from media.word_files import LABELS
from summaries.names import is_mere_number


def webvtt(log: GameLog, timeline: Timeline, language: Language) -> str:
    blocks = ["WEBVTT"]
    for number, cue in enumerate(timeline.cues, 1):
        blocks.append(
            f"{number}\n{_timestamp(cue.start)} --> {_timestamp(cue.end)}\n"
            f"<v {_speaker(log, cue.seat, language)}>{escape(' '.join(cue.text.split()), False)}"
        )
    return "\n\n".join(blocks) + "\n"


def _speaker(log: GameLog, seat: int | None, language: Language) -> str:
    if seat is None:
        return LABELS.say("narrator", language)
    # Podcast apps do not unescape a voice's name, so these are dropped from it.
    name = re.sub(r"[&<>\s]+", " ", log.player(seat).name).strip()
    number = seat_name(seat, language)
    return number if is_mere_number(name) else f"{number} · {name}"


def _timestamp(seconds: float) -> str:
    whole, milliseconds = divmod(round(seconds * 1000), 1000)
    return f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02}.{milliseconds:03}"
