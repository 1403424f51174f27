"""How well Whisper understands a mix: word errors in English, character errors in Mandarin.

It needs an environment of its own, because Wolfcast does not depend on PyTorch:

    pip install torch transformers jiwer cn2an opencc-python-reimplemented imageio-ffmpeg
    python benchmarks/intelligibility.py match.mp3 captions.vtt zh --samples 20

Each sample is a stretch of one speaker's captions, cut out of the MP3 at the captions' times.
"""

import argparse
import html
import random
import re
import subprocess
from itertools import groupby
from pathlib import Path

import cn2an
import imageio_ffmpeg
import jiwer
import numpy as np
import opencc
from transformers import WhisperForConditionalGeneration, WhisperProcessor

RATE = 16_000
LONGEST_SECONDS = 20
SHORTEST_SECONDS = 3  # Whisper invents words around a lone "Seat 3".
CUE = re.compile(r"([\d:.]+) --> ([\d:.]+)\n<v ([^>]*)>(.*)")
Passage = tuple[str, float, float, str]


def seconds(timestamp: str) -> float:
    return sum(float(part) * 60**place for place, part in enumerate(timestamp.split(":")[::-1]))


def passages(vtt: str) -> list[Passage]:
    found = []
    for speaker, run in groupby(CUE.findall(vtt), key=lambda cue: cue[2]):
        cues = [(seconds(start), seconds(end), html.unescape(text)) for start, end, _, text in run]
        start = cues[0][0]
        cues = [cue for cue in cues if cue[1] - start <= LONGEST_SECONDS]
        if cues and cues[-1][1] - start >= SHORTEST_SECONDS:
            found.append((speaker, start, cues[-1][1], " ".join(cue[2] for cue in cues)))
    return found


def decoded(mp3: Path) -> np.ndarray:
    output = ["-f", "f32le", "-ar", str(RATE), "-ac", "1", "-"]
    command = [imageio_ffmpeg.get_ffmpeg_exe(), "-v", "error", "-i", mp3, *output]
    return np.frombuffer(subprocess.run(command, capture_output=True, check=True).stdout, "f4")


def spaced_characters(text: str) -> str:
    """Simplified characters with numbers spelt out, spaced so that each counts as a word."""
    text = cn2an.transform(opencc.OpenCC("t2s").convert(text).replace("-", " "), "an2cn")
    return " ".join(filter(str.isalnum, text.lower().replace("两", "二")))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mp3", type=Path)
    parser.add_argument("vtt", type=Path)
    parser.add_argument("language", choices=["en", "zh"])
    parser.add_argument("--samples", type=int, default=20)
    parser.add_argument("--model", default="openai/whisper-base")
    options = parser.parse_args()

    processor = WhisperProcessor.from_pretrained(options.model)
    model = WhisperForConditionalGeneration.from_pretrained(options.model)
    normalised = spaced_characters if options.language == "zh" else processor.tokenizer.normalize
    audio, everything = decoded(options.mp3), passages(options.vtt.read_text("utf-8"))
    chosen = random.Random(0).sample(everything, min(options.samples, len(everything)))
    said, heard = [], []
    for speaker, start, end, text in sorted(chosen, key=lambda passage: passage[1]):
        sample = audio[round((start - 0.1) * RATE) : round((end + 0.1) * RATE)]
        features = processor(sample, sampling_rate=RATE, return_tensors="pt").input_features
        tokens = model.generate(features, language=options.language, max_new_tokens=160)
        transcript = processor.batch_decode(tokens, skip_special_tokens=True)[0]
        said.append(normalised(text))
        heard.append(normalised(transcript))
        print(f"{jiwer.wer(said[-1], heard[-1]):4.0%} {speaker}: {text}\n     {transcript}")
    units = sum(len(text.split()) for text in said)
    unit = "characters" if options.language == "zh" else "words"
    print(f"{jiwer.wer(said, heard):.1%} errors in {units} {unit}, {len(said)} samples")


if __name__ == "__main__":
    main()
