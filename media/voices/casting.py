"""The voices of each engine, and who gets which. A seat's number decides, never its role."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from games.wording import Language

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


def _voices(names: str) -> tuple[Voice, ...]:
    parts = (name.strip().partition(" ") for name in names.split(","))
    return tuple(Voice(tuple(blend.split("/")), float(shift or 0)) for blend, _, shift in parts)


# The narrator and 13 seats. Neighbours differ most, and the plainest voices come first.
VOICES: dict[str, dict[Language, tuple[Voice, ...]]] = {
    "piper": {
        "en": _voices(
            "ljspeech, john, ljspeech +2.5, john -3, ljspeech -2.5, john +3, ljspeech -5,"
            "john -1.5, ljspeech +4, john +1.5, ljspeech -3.8, john +4.5, ljspeech -1.3, john -4.3"
        ),
    },
    "kokoro": {
        "en": _voices(
            "af_heart, am_michael, bf_emma, am_fenrir, af_bella, bm_george, af_kore, am_puck,"
            "bf_isabella, bm_fable, af_sarah, am_onyx, af_aoede, bm_lewis"
        ),
        "zh": _voices(
            "zf_xiaoxiao, zm_yunxi, zf_xiaoyi, zm_yunjian, zf_xiaobei, zm_yunxi -2.5,"
            "zm_yunxia -2, zm_yunjian +2.5, zf_xiaobei/zf_xiaoyi +1.5, zm_yunjian/zm_yunxi -1,"
            "zf_xiaoxiao/zm_yunxi, zm_yunjian -2.5, zf_xiaobei -2.5, zm_yunjian/zm_yunxia"
        ),
    },
    "edge": {
        "en": _voices(
            "en-US-AndrewNeural, en-US-AriaNeural, en-GB-RyanNeural, en-GB-SoniaNeural,"
            "en-US-GuyNeural, en-AU-NatashaNeural, en-US-ChristopherNeural, en-US-JennyNeural,"
            "en-IE-ConnorNeural, en-IE-EmilyNeural, en-US-EricNeural, en-CA-ClaraNeural,"
            "en-GB-ThomasNeural, en-US-MichelleNeural"
        ),
        "zh": _voices(
            "zh-CN-YunyangNeural, zh-CN-XiaoxiaoNeural, zh-CN-YunxiNeural, zh-CN-XiaoyiNeural,"
            "zh-CN-YunjianNeural, zh-CN-YunxiaNeural, zh-CN-XiaoxiaoNeural -3,"
            "zh-CN-YunxiNeural -3, zh-CN-XiaoyiNeural -3, zh-CN-YunjianNeural +3,"
            "zh-CN-XiaoxiaoNeural +3, zh-CN-YunxiNeural +3, zh-CN-YunxiaNeural -4,"
            "zh-CN-YunjianNeural -3"
        ),
    },
    "espeak": {
        "en": _voices(
            "en-us, en+m3, en-us+f2, en-us+m1, en+f3, en-us+m7, en-us+f4, en+m2, en+f1,"
            "en-us+m4, en-us+f5, en+m6, en-gb-x-rp+f2, en-gb-x-rp+m5"
        ),
    },
}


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
