import re
from html import escape

from games.core.languages import Language
from games.logs import AnyLog
from media.hosts import host_of
from media.hosts.host import Host
from media.timeline import Cue, Timeline
from media.word_files import DEBATE, LABELS
from summaries.names import is_mere_number


def webvtt(log: AnyLog, timeline: Timeline, language: Language) -> str:
    host, blocks = host_of(log, language), ["WEBVTT"]
    for number, cue in enumerate(timeline.cues, 1):
        blocks.append(
            f"{number}\n{_timestamp(cue.start)} --> {_timestamp(cue.end)}\n"
            f"<v {_speaker(host, cue)}>{escape(' '.join(cue.text.split()), False)}"
        )
    return "\n\n".join(blocks) + "\n"


def _speaker(host: Host, cue: Cue) -> str:
    if cue.seat is None:
        return LABELS.say("narrator", host.language)
    place, name = host.speaker(cue.seat)
    # Podcast apps do not unescape a voice's name, so these are dropped from it.
    name = re.sub(r"[&<>\s]+", " ", name).strip()
    # The mark goes with the voice, where no speaker can write it.
    mark = cue.quote and DEBATE.say(f"quote.{cue.quote}", host.language)
    mark = LABELS.say("thought", host.language) if cue.thought else mark
    return " · ".join(filter(None, [mark, place, "" if is_mere_number(name) else name]))


def _timestamp(seconds: float) -> str:
    whole, milliseconds = divmod(round(seconds * 1000), 1000)
    return f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02}.{milliseconds:03}"
