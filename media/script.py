"""What is said in a replay, by whom and in what order."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from games.core.languages import Language
from games.core.text import width
from games.logs import AnyLog
from media.hosts import host_of
from media.hosts.host import Sound, Telling
from media.sentences import sentences
from media.timeline import Cue, QuoteCheck, Timeline
from media.word_files import NARRATOR
from summaries.story import Story

# Seconds of silence before a line.
_IN_SENTENCE, _BETWEEN_SENTENCES, _BETWEEN_SPEAKERS, BETWEEN_SCENES = 0.08, 0.25, 0.45, 0.8
# About six minutes. A model that runs on for longer is nearly always repeating itself.
MOST_CAPTIONS = 90
TAIL_SECONDS = 1.0
# A speaker's own marks round a quote, and the punctuation after it.
_BEFORE_QUOTE, _AFTER_QUOTE = (
    re.compile(r'["“「]\s*$'),
    re.compile(r'["”」]?([.,;:!?。，；：！？、]*)'),
)


@dataclass(frozen=True)
class Utterance:
    """One caption. `seq` and `seat` are as in a Cue; a pause and a sound come before it."""

    seq: int | None
    seat: int | None
    text: str
    pause: float
    sound: Sound | None = None
    quote: QuoteCheck | None = None
    thought: bool = False
    section: int | None = None

    def timed(self, start: float, end: float) -> Cue:
        told = {"seq": self.seq, "seat": self.seat, "text": self.text, "quote": self.quote}
        return Cue(**told, thought=self.thought, section=self.section, start=start, end=end)


def script_of(log: AnyLog, story: Story, hidden: Collection[int] = ()) -> tuple[Utterance, ...]:
    """The whole replay. The words of the `hidden` events give way to a notice."""
    language = story.language
    host = host_of(log, language)
    opening = [host.welcome(), *host.introduction(story)]
    script = list(captioned(None, None, "\n".join([*opening, *notices(log, language)])))
    scene = None
    for seq in range(1, len(log.events) + 1):
        lines = _event_lines(seq, host.tell(seq), language, seq in hidden)
        if lines and scene != (setting := host.setting(seq)):
            scene = setting
            script.append(Utterance(seq, None, setting.words, BETWEEN_SCENES, setting.sound))
        script += lines
    script += captioned(None, None, "\n".join(host.closing(story)), BETWEEN_SCENES)
    return tuple(script)


def notices(log: AnyLog, language: Language) -> list[str]:
    """What a listener has to be told, who sees no page."""
    due = {
        "all_bots": all(player.kind == "bot" for player in log.players),
        "translated": log.original is not None and log.events != log.original.events,
        "disclosure": True,
    }
    return [NARRATOR.say(key, language) for key in due if due[key]]


def reading_seconds(text: str) -> float:
    """The time to read a caption: 17 letters or about 6 Chinese characters a second."""
    wide = width(text) - len(text)
    return max(1.0, 0.3 + (len(text) - wide) / 17 + wide / 6)


def reading_timeline(log: AnyLog, story: Story, hidden: Collection[int] = ()) -> Timeline:
    """The timeline of a replay without audio."""
    return timed_for_reading(script_of(log, story, hidden))


def timed_for_reading(script: Sequence[Utterance]) -> Timeline:
    cues, clock = [], 0.0
    for line in script:
        start = round(clock + line.pause, 3)
        clock = round(start + reading_seconds(line.text), 3)
        cues.append(line.timed(start, clock))
    return Timeline(cues=tuple(cues), duration=round(clock + TAIL_SECONDS, 3))


def _event_lines(seq: int, told: Telling, language: Language, hidden: bool) -> list[Utterance]:
    lines = list(captioned(seq, None, told.narration))
    if told.sound:
        lines[0] = replace(lines[0], sound=told.sound)
    if told.seat is None:
        return lines
    if hidden:
        return [*lines, *captioned(seq, None, NARRATOR.say("hidden", language))]
    words = speech(seq, told.seat, told.pieces)
    if not words:
        return list(captioned(seq, None, told.silence)) or lines
    if len(words) > MOST_CAPTIONS:
        words[MOST_CAPTIONS:] = captioned(seq, None, NARRATOR.say("cut_short", language))
    return [*lines, *words, *captioned(seq, None, told.afterword)]


def speech(seq: int, seat: int, pieces: Sequence[tuple[str, QuoteCheck | None]]) -> list[Utterance]:
    """A quote has captions of its own, so that its mark covers no other words."""
    lines: list[Utterance] = []
    for place, (text, check) in enumerate(pieces):
        if not check and lines and lines[-1].quote and (after := _AFTER_QUOTE.match(text)):
            lines[-1] = replace(lines[-1], text=lines[-1].text + after[1])
            text = text[after.end() :]
        if not check and place + 1 < len(pieces):
            text = _BEFORE_QUOTE.sub("", text)
        said = list(captioned(seq, seat, text, _BETWEEN_SENTENCES if lines else _BETWEEN_SPEAKERS))
        if check and said:
            said[0] = replace(said[0], text="“" + said[0].text.lstrip('"“'))
            said[-1] = replace(said[-1], text=said[-1].text.rstrip('"”') + "”")
        lines += [replace(line, quote=check) for line in said]
    return lines


def captioned(
    seq: int | None, seat: int | None, text: str, pause: float = _BETWEEN_SPEAKERS
) -> Iterator[Utterance]:
    for caption in sentences(text):
        yield Utterance(seq, seat, caption, pause)
        goes_on = seat is not None and (caption[-1].isalnum() or caption[-1] in ",，、")
        pause = _IN_SENTENCE if goes_on else _BETWEEN_SENTENCES
