"""Kokoro's phonemes for Mandarin. misaki passes Latin words through, so espeak reads those."""

import logging
import re
import warnings

with warnings.catch_warnings():
    warnings.simplefilter("ignore")  # jieba's old regular expressions and pkg_resources
    from misaki.zh import ZHG2P, jieba

from pypinyin import load_phrases_dict

from media.voices.onnx import english_phonemes

_LATIN = re.compile(r"([A-Za-z]+(?:[ '][A-Za-z]+)*)")
# The table's jargon, where a character has another reading than its usual one.
_READINGS = {"倒牌": "dǎo pái", "空刀": "kōng dāo", "倒钩": "dào gōu", "得票": "dé piào"}

jieba.setLogLevel(logging.WARNING)
for word, reading in _READINGS.items():
    jieba.add_word(word)
    load_phrases_dict({word: [[syllable] for syllable in reading.split()]})


def mandarin_phonemes(text: str) -> str:
    chinese = ZHG2P()
    parts = (
        english_phonemes(part) if _LATIN.fullmatch(part) else chinese(part)[0]
        for part in _LATIN.split(text)
    )
    return " ".join(filter(None, parts))
