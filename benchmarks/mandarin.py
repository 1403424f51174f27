"""CPU for offline Mandarin, against the same model run whole by onnxruntime, line by line in turns.

    python -m benchmarks.mandarin CHINESE-LOG.json --keep FOLDER

The folder gets each side's sound and captions, for `intelligibility.py`.
"""

import argparse
import copy
import json
import os
import random
import sys
import time
import wave
from pathlib import Path

from media.audio.ffmpeg import RATE
from media.audio.levelling import finished_clip
from media.sentences import sentences
from media.speakable import speakable
from media.voices.casting import VOICES
from media.voices.files import KOKORO_MODEL, VoiceFiles, files_of
from media.voices.kokoro import Kokoro
from media.voices.onnx import load_model

TARGET = 1 / 3
PAUSE = bytes(RATE)  # Half a second.


def captions(log: Path, count: int) -> list[str]:
    events = json.loads(log.read_bytes())["events"]
    said = [line for event in events for line in sentences(event.get("text") or "")]
    return random.Random(0).sample([line for line in said if speakable(line, "zh")], count)


def keep(path: Path, lines: list[str], clips: list[bytes]) -> None:
    cues, start = ["WEBVTT"], len(PAUSE) / 2 / RATE
    for number, (line, clip) in enumerate(zip(lines, clips, strict=True)):
        end = start + len(clip) / 2 / RATE
        times = (f"{moment // 60:02.0f}:{moment % 60:06.3f}" for moment in (start, end))
        cues.append(f"{' --> '.join(times)}\n<v Line {number + 1}>{line}")
        start = end + len(PAUSE) / 2 / RATE
    path.with_suffix(".vtt").write_text("\n\n".join(cues) + "\n", "utf-8")
    with wave.open(str(path.with_suffix(".wav")), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(PAUSE.join([b"", *clips, b""]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("log", type=Path)
    parser.add_argument("--lines", type=int, default=14)
    parser.add_argument("--keep", type=Path, metavar="FOLDER")
    options = parser.parse_args()

    voices, files = VOICES["kokoro"]["zh"], VoiceFiles(os.environ.get("WOLFCAST_VOICES_DIR", ""))
    ours = Kokoro("zh", voices, files)
    session = load_model(files.fetch(files_of("kokoro", voices))[KOKORO_MODEL])
    whole = copy.copy(ours)
    vars(whole)["_model"] = lambda inputs: session.run(None, inputs)[0].ravel()
    engines, lines = {"whole": whole, "ours": ours}, captions(options.log, options.lines)
    ours.speak("你好。", voices[0])  # The dictionaries load at the first line.

    cpu = dict.fromkeys(engines, 0.0)
    clips: dict[str, list[bytes]] = {name: [] for name in engines}
    for number, line in enumerate(lines):
        for name, engine in engines.items():
            started = time.process_time()
            sound = engine.speak(speakable(line, "zh"), voices[number % len(voices)])
            cpu[name] += time.process_time() - started
            clips[name].append(finished_clip(sound))
    for name in engines:
        seconds = sum(map(len, clips[name])) / 2 / RATE
        print(f"{name}: {cpu[name] / seconds:.2f} CPU s for each of {seconds:.0f} s of speech")
        if options.keep:
            options.keep.mkdir(parents=True, exist_ok=True)
            keep(options.keep / name, lines, clips[name])
    ratio = cpu["ours"] / cpu["whole"]
    print(f"{ratio:.2f} x the whole model (target: at most {TARGET:.2f})")
    sys.exit(ratio > TARGET)


if __name__ == "__main__":
    main()
