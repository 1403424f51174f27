"""The voices of each engine, and who gets which. A seat's number decides, never its role."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from games.core.languages import LANGUAGES, Language
from media.word_files import SPEECH

NARRATOR = 0
_SPARE_SHIFTS = (3, -3, 1.5, -1.5, 4.5, -4.5)


@dataclass(frozen=True)
class Voice:
    """One of an engine's speakers, or a blend of several, shifted in pitch."""

    speakers: tuple[str, ...]
    semitones: float = 0

    @property
    def name(self) -> str:
        return "/".join(self.speakers) + (f" {self.semitones:+g}" if self.semitones else "")

    @property
    def pitch(self) -> float:
        return float(2 ** (self.semitones / 12))


def _offered(engine: str) -> dict[Language, tuple[Voice, ...]]:
    def voice(name: str) -> Voice:
        blend, _, shift = name.partition(" ")
        return Voice(tuple(blend.split("/")), float(shift or 0))

    listed = {language: SPEECH.table(language)["voices"].get(engine) for language in LANGUAGES}
    return {language: tuple(map(voice, names)) for language, names in listed.items() if names}


# By engine and language: the narrator's voice, and then each seat's.
VOICES = {engine: _offered(engine) for engine in ("piper", "kokoro", "edge", "espeak")}


def cast(offered: tuple[Voice, ...], seats: int, recast: Mapping[int, str]) -> dict[int, Voice]:
    """A voice for the narrator and each seat. A name in `recast` counts if it is offered.

    Whoever had a voice that is now asked for gets a free one. Past the voices on offer they
    come round again, a little higher and then a little lower.
    """
    by_name = {voice.name: voice for voice in offered}
    chosen = {seat: by_name[name] for seat, name in recast.items() if name in by_name}
    shifted = (
        replace(voice, semitones=voice.semitones + shift)
        for shift in (0.6, -0.6)
        for voice in offered[1:]
    )
    usual = [*offered, *shifted]
    voices = {seat: chosen.get(seat, usual[seat]) for seat in range(seats + 1)}
    free = (voice for voice in usual if voice not in voices.values())
    for seat, voice in voices.items():
        if seat not in chosen and voice in chosen.values():
            voices[seat] = next(free)
    return voices


def without(
    mute: Collection[Voice], voices: Mapping[int, Voice], offered: tuple[Voice, ...]
) -> dict[int, Voice] | None:
    """The same cast without the mute voices' speakers, or None if too few others are left.

    Only their seats change, each to the voice that is least like any other at the table.
    """
    gone = {voice.speakers for voice in mute}
    kept = {seat: voice for seat, voice in voices.items() if voice.speakers not in gone}
    shifted = (Voice(voice.speakers, shift) for shift in _SPARE_SHIFTS for voice in offered)
    spare = [voice for voice in (*offered, *shifted) if voice.speakers not in gone]

    def distance(voice: Voice) -> float:
        alike = (other for other in kept.values() if other.speakers == voice.speakers)
        return min((abs(other.semitones - voice.semitones) for other in alike), default=math.inf)

    for seat in sorted(voices.keys() - kept.keys()):
        best = max(spare, key=distance, default=None)
        if best is None or distance(best) < 1:
            return None
        kept[seat] = best
    return kept
