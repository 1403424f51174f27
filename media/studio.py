"""One recording session: a script, an engine's cast, and the clips that they need."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from pathlib import Path

from games.core.languages import Language
from games.work import Work
from media.audio.clips import Clip, ClipCache
from media.audio.mixing import mix
from media.cuts import Cut
from media.script import Utterance, reading_seconds
from media.speakable import is_foreign, speakable
from media.timeline import Timeline
from media.voices.casting import NARRATOR, Voice
from media.voices.engine import start_engine
from media.voices.files import VoiceFiles

# Raise it when the mix, its sounds or its tags change.
_VERSION = 2
# Seconds of work to mix a second of audio.
_MIXING_COST = 0.004


class Session:
    def __init__(
        self,
        cut: Cut,
        language: Language,
        engine: str,
        cast: Mapping[int, Voice],
    ) -> None:
        self.engine = engine
        self._language = language
        self._lines: list[tuple[Utterance, Clip | None]] = []
        self._sections = cut.sections
        for line in cut.script:
            words, voice = speakable(line.text, language), cast[line.seat or NARRATOR]
            self._lines.append((line, Clip(engine, voice, words) if words else None))

    def fingerprint(self, *tags: object) -> str:
        """A hash of all that the file depends on."""
        lines = [(_described(line), clip and clip.key) for line, clip in self._lines]
        tags += tuple(map(vars, self._sections))
        return hashlib.sha256(json.dumps([_VERSION, lines, tags]).encode()).hexdigest()

    def record(self, path: Path, cache: ClipCache, files: VoiceFiles, work: Work) -> Timeline:
        """Speak what is not cached yet, and mix. Progress counts expected seconds of work."""
        clips = dict.fromkeys(clip for _, clip in self._lines if clip)
        missing = [clip for clip in clips if clip not in cache]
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

        if missing:
            voices = list(dict.fromkeys(clip.voice for clip in missing))
            engine = start_engine(self.engine, self._language, voices, files)
            cost = engine.cost / engine.workers
            total += cost * sum(reading_seconds(clip.text) for clip in missing)
            share = f"{len(missing)} of {len(clips)} lines"
            work.note(f"Speaking {share} with {self.engine}: {_about(total)}.")
            work.progress(0, total)
            cache.fill(missing, engine, lambda clip: advance(clip.text, cost))
        if foreign := sum(is_foreign(line.text, self._language) for line, _ in self._lines):
            work.note(f"Captions in another language are shown but not spoken: {foreign}.")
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
