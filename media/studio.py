"""One recording session: a script, an engine's cast, and the clips that they need."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from games.core.languages import Language
from games.work import Work
from media.audio.clips import Clip, ClipCache
from media.audio.mixing import mix
from media.cuts import Cut
from media.script import Utterance, reading_seconds
from media.speakable import is_foreign, own_readings, speakable
from media.timeline import Timeline
from media.voices.casting import NARRATOR, Voice
from media.voices.engine import start_engine
from media.voices.files import VoiceFiles

# Raise it when the mix, its sounds or its tags change.
_VERSION = 2
# Seconds of work to mix a second of audio.
_MIXING_COST = 0.004


@dataclass(frozen=True)
class Troupe:
    """One language's voices."""

    language: Language
    engine: str
    cast: Mapping[int, Voice]


# Who says the words that are in another language, by their event and whether they are a thought.
# Without a troupe they are not spoken: a Mandarin voice would misread Japanese.
Guests = Mapping[tuple[int | None, bool], Troupe | None]


class Session:
    def __init__(
        self,
        cut: Cut,
        language: Language,
        engine: str,
        cast: Mapping[int, Voice],
        guests: Guests,
    ) -> None:
        self.engine = engine
        self._languages: dict[Clip, Language] = {}
        self._foreign = 0
        self._lines: list[tuple[Utterance, Clip | None]] = []
        self._sections = cut.sections
        own = Troupe(language, engine, cast)
        for line in cut.script:
            troupe = guests.get((line.seq, line.thought), own) if line.seat else own
            if troupe is None:
                self._lines.append((line, None))
                self._foreign += 1
                continue
            words, voice = speakable(line.text, troupe.language), troupe.cast[line.seat or NARRATOR]
            readings = own_readings(words, troupe.language, troupe.engine)
            clip = Clip(troupe.engine, voice, words, readings) if words else None
            self._lines.append((line, clip))
            self._foreign += is_foreign(line.text, troupe.language)
            if clip:
                self._languages[clip] = troupe.language

    def fingerprint(self, *tags: object) -> str:
        """A hash of all that the file depends on."""
        lines = [(_described(line), clip and clip.key) for line, clip in self._lines]
        tags += tuple(map(vars, self._sections))
        return hashlib.sha256(json.dumps([_VERSION, lines, tags]).encode()).hexdigest()

    def record(self, path: Path, cache: ClipCache, files: VoiceFiles, work: Work) -> Timeline:
        """Speak what is not cached yet, and mix. Progress counts expected seconds of work."""
        clips = self._languages
        unspoken = defaultdict(list)
        for clip, language in clips.items():
            if not cache.prepare(clip):
                unspoken[clip.engine, language].append(clip)
        done = 0.0
        total = _MIXING_COST * sum(reading_seconds(line.text) for line, _ in self._lines)

        def advance(text: str, cost: float) -> None:
            nonlocal done
            done += cost * reading_seconds(text)
            work.progress(min(done, total), total)

        def audio() -> Iterator[tuple[Utterance, bytes | None]]:
            for line, clip in self._lines:
                yield line, cache.read(clip) if clip else None
                advance(line.text, _MIXING_COST)

        def spoken(cost: float, clip: Clip) -> None:
            work.advanced()
            advance(clip.text, cost)

        for (name, language), missing in unspoken.items():
            voices = list(dict.fromkeys(clip.voice for clip in missing))
            engine = start_engine(name, language, voices, files)
            cost = engine.cost / engine.workers
            total += cost * sum(reading_seconds(clip.text) for clip in missing)
            share = f"{len(missing)} of {len(clips)} lines"
            work.note(f"Speaking {share} with {name}: {_about(total)}.")
            work.progress(0, total)
            cache.fill(missing, engine, partial(spoken, cost))
        if self._foreign:
            work.note(f"Captions in another language are shown but not spoken: {self._foreign}.")
        timeline = mix(audio(), path)
        work.progress(total, total)
        return timeline.model_copy(update={"sections": self._sections})


def _described(line: Utterance) -> dict[str, object]:
    """A line says nothing of marks that it lacks, so that stored recordings keep their hashes."""
    marks = ("quote", "thought", "section")
    return {name: value for name, value in vars(line).items() if value or name not in marks}


def _about(seconds: float) -> str:
    if seconds < 90:
        return f"about {max(5, 5 * round(seconds / 5))} seconds"
    return f"about {round(seconds / 60)} minutes"
