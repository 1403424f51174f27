"""What is said in a replay, by whom and in what order."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from games.core.languages import TRAITS, Language
from games.core.text import width
from games.werewolf.rules import events as ev
from games.werewolf.rules.log import GameLog
from games.werewolf.vocabulary import ROLE_NAMES
from media.narration import Narrator
from media.sentences import sentences
from media.timeline import Cue, Timeline
from summaries.names import model_names
from summaries.story import Story

Sound = Literal["night", "dawn", "vote", "finale"]

# Seconds of silence before a line.
_IN_SENTENCE, _BETWEEN_SENTENCES, _BETWEEN_SPEAKERS, _BETWEEN_SCENES = 0.08, 0.25, 0.45, 0.8
# About six minutes. A model that runs on for longer is nearly always repeating itself.
MOST_CAPTIONS = 90
TAIL_SECONDS = 1.0


@dataclass(frozen=True)
class Utterance:
    """One caption. `seq` and `seat` are as in a Cue; a pause and a sound come before it."""

    seq: int | None
    seat: int | None
    text: str
    pause: float
    sound: Sound | None = None


def script_of(log: GameLog, story: Story, hidden: Collection[int] = ()) -> tuple[Utterance, ...]:
    """The whole replay. The words of the `hidden` events give way to a notice."""
    narrator = Narrator(log, story.language)
    script = list(_lines(None, None, _opening(log, story, narrator)))
    scene = None
    for event in log.events:
        lines = _event_lines(event, narrator, event.seq in hidden)
        if lines and scene != (event.round, event.phase):
            scene = (event.round, event.phase)
            script.append(_scene_setting(event, narrator))
        script += lines
    script += _lines(None, None, _closing(story, narrator), _BETWEEN_SCENES)
    return tuple(script)


def reading_seconds(text: str) -> float:
    """The time to read a caption: 17 letters or about 6 Chinese characters a second."""
    wide = width(text) - len(text)
    return max(1.0, 0.3 + (len(text) - wide) / 17 + wide / 6)


def reading_timeline(log: GameLog, story: Story, hidden: Collection[int] = ()) -> Timeline:
    """The timeline of a replay without audio."""
    cues, clock = [], 0.0
    for line in script_of(log, story, hidden):
        start = round(clock + line.pause, 3)
        clock = round(start + reading_seconds(line.text), 3)
        cues.append(Cue(seq=line.seq, seat=line.seat, text=line.text, start=start, end=clock))
    return Timeline(cues=tuple(cues), duration=round(clock + TAIL_SECONDS, 3))


def _opening(log: GameLog, story: Story, narrator: Narrator) -> str:
    parts = [narrator.say("welcome")]
    if not _gives_a_role_away(story, log):
        parts.append(_as_sentence(story.title.text, story.language))
    if all(player.kind == "bot" for player in log.players):
        parts.append(narrator.say("all_bots"))
    return "\n".join([*parts, narrator.say("disclosure")])


def _as_sentence(title: str, language: Language) -> str:
    """With a full stop, or a transcript would run it into the next sentence."""
    stopped = re.search(r"[.!?…。！？][\"'”’」』）)]*$", title)
    return title if stopped else title + TRAITS[language].full_stop


def _gives_a_role_away(story: Story, log: GameLog) -> bool:
    """Whether the title names both a player and a role."""
    title = story.title.text.casefold()
    roles = (*ROLE_NAMES[story.language].values(), "wolf", "wolves", "狼", "平民", "悍跳")
    player = re.search(r"seats? \d|[\d一二两三四五六七八九十]号", title) or any(
        re.search(rf"(?<![a-z]){re.escape(name.casefold())}(?![a-z])", title)
        for name in (*(player.name for player in log.players), *model_names(log).values())
    )
    return bool(player) and any(role in title for role in roles)


def _closing(story: Story, narrator: Narrator) -> str:
    parts = [narrator.result()]
    if story.mvp:
        parts += [
            narrator.say("mvp", speaker=narrator.named(story.mvp.seat)),
            story.mvp.reason.text,
        ]
    return "\n".join(parts)


def _scene_setting(event: ev.Event, narrator: Narrator) -> Utterance:
    words = narrator.say(event.phase if event.round else "prologue", event)
    sound: Sound = "night" if event.phase == "night" else "dawn"
    return Utterance(event.seq, None, words, _BETWEEN_SCENES, sound if event.round else None)


def _event_lines(event: ev.Event, narrator: Narrator, hidden: bool) -> list[Utterance]:
    lines = list(_lines(event.seq, None, narrator.tell(event)))
    if isinstance(event, ev.Tally | ev.GameOver):
        lines[0] = replace(lines[0], sound="vote" if isinstance(event, ev.Tally) else "finale")
    if not isinstance(event, ev.Speech | ev.WolfChat):
        return lines
    if hidden:
        return [*lines, *_lines(event.seq, None, narrator.say("hidden"))]
    words = list(_lines(event.seq, event.seat, event.text))
    if not words:
        return list(_lines(event.seq, None, narrator.say("silent", event)))
    if len(words) > MOST_CAPTIONS:
        words[MOST_CAPTIONS:] = _lines(event.seq, None, narrator.say("cut_short"))
    return lines + words


def _lines(
    seq: int | None, seat: int | None, text: str, pause: float = _BETWEEN_SPEAKERS
) -> Iterator[Utterance]:
    for caption in sentences(text):
        yield Utterance(seq, seat, caption, pause)
        goes_on = seat is not None and (caption[-1].isalnum() or caption[-1] in ",，、")
        pause = _IN_SENTENCE if goes_on else _BETWEEN_SENTENCES
