"""The streamed mix against summing segments in pydub and exporting them.

    python -m benchmarks.mixing

Both get the same 120 levelled clips of 20 seconds, and the same encoder settings. Each run is a
process of its own, so that its peak memory can be read.
"""

import multiprocessing
import resource
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np

from benchmarks.bench import cpu_seconds
from media.audio.ffmpeg import BYTES_A_SECOND, MP3, PCM, RATE, ffmpeg_path, run_ffmpeg
from media.audio.levelling import AudioSegment, finished_clip
from media.audio.mixing import mix
from media.audio.samples import from_pcm
from media.script import Utterance
from media.voices.casting import VOICES
from media.voices.espeak import Espeak
from media.voices.files import VoiceFiles

CLIPS, CLIP_SECONDS, PAUSE = 120, 19.5, 0.5
TARGET, MEMORY_TARGET, DRIFT_TARGET = 0.8, 1.1, 0.1


def summed(clip: Path, count: int) -> float:
    AudioSegment.converter = ffmpeg_path()
    whole = AudioSegment.empty()
    for _ in range(count):
        speech = AudioSegment(clip.read_bytes(), sample_width=2, frame_rate=RATE, channels=1)
        whole += AudioSegment.silent(1000 * PAUSE, RATE) + speech
    whole.export(clip.with_suffix(".mp3"), parameters=list(MP3))
    return len(whole) / 1000 - CLIP_SECONDS


def streamed(clip: Path, count: int) -> float:
    lines = ((Utterance(seq, 1, "…", PAUSE), clip.read_bytes()) for seq in range(count))
    return mix(lines, clip.with_suffix(".mp3")).cues[-1].start


def measured(way: Callable[[Path, int], float], clip: Path, count: int) -> tuple[float, ...]:
    started = cpu_seconds()
    last_start = way(clip, count)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return (
        cpu_seconds() - started,
        peak / (2**20 if sys.platform == "darwin" else 2**10),
        last_start,
    )


def drift(mp3: Path, start: float) -> float:
    """How far from `start` the sound begins, when the file is decoded from its beginning."""
    pcm = mp3.with_suffix(".tail")
    run_ffmpeg(["-i", str(mp3), "-ss", str(start - 0.3), "-t", "1", *PCM, str(pcm)], [], "a sample")
    return onset(pcm.read_bytes()) - 0.3


def onset(pcm: bytes) -> float:
    return float(np.argmax(np.abs(from_pcm(pcm)) > 0.05) / RATE)


def main() -> None:
    voice = VOICES["espeak"]["en"][0]
    said = Espeak("en", [voice], VoiceFiles("")).speak("I checked Seat 4, who is a wolf.", voice)
    speech = (finished_clip(said) * 20)[: round(CLIP_SECONDS * BYTES_A_SECOND)]
    runs = []
    with tempfile.TemporaryDirectory() as folder:
        clip = Path(folder, "clip.pcm")
        clip.write_bytes(speech)
        for way, count in ((summed, CLIPS), (streamed, CLIPS), (streamed, 10 * CLIPS)):
            with multiprocessing.get_context("spawn").Pool(1) as pool:
                cpu, megabytes, last_start = pool.apply(measured, (way, clip, count))
            print(f"{way.__name__}, {count // 3} minutes: {cpu:.1f} CPU s, {megabytes:.0f} MB")
            runs.append((cpu, megabytes))
        late = abs(drift(clip.with_suffix(".mp3"), last_start) - onset(speech))
    ratio, growth = runs[1][0] / runs[0][0], runs[2][1] / runs[1][1]
    print(f"{ratio:.2f} x pydub's CPU time (target: at most {TARGET})")
    print(f"{growth:.2f} x the memory at ten times the length (target: at most {MEMORY_TARGET})")
    print(f"the last line is {late:.3f} s from its cue (target: at most {DRIFT_TARGET})")
    sys.exit(ratio > TARGET or growth > MEMORY_TARGET or late > DRIFT_TARGET)


if __name__ == "__main__":
    main()
