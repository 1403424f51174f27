"""Kokoro's phonemes for Mandarin. misaki passes Latin words through, so espeak reads those."""

import logging
import re
import warnings

with warnings.catch_warnings():
    warnings.simplefilter("ignore")  # jieba's old regular expressions and pkg_resources
    from misaki.zh import ZHG2P, cn2an, jieba

from pypinyin import Style, lazy_pinyin

from media.speakable import own_readings
from media.voices.onnx import english_phonemes

_LATIN = re.compile(r"([A-Za-z]+(?:[ '][A-Za-z]+)*)")
_CLAUSE = re.compile(r"[\u4e00-\u9fff]+")
_GLIDE = "\u032f"  # A mark that Kokoro was trained without.

jieba.setLogLevel(logging.WARNING)


def mandarin_phonemes(text: str) -> str:
    parts = (
        english_phonemes(part) if _LATIN.fullmatch(part) else _chinese(part)
        for part in _LATIN.split(text)
    )
    return " ".join(filter(None, parts))


def pinyin(clause: str) -> list[list[str]]:
    """Each word's syllables, from the dictionary and then from the table's own readings."""
    ours = dict(own_readings(clause, "zh", "kokoro"))
    words = []
    for word, start, _ in jieba.tokenize(clause):
        usual = lazy_pinyin(word, Style.TONE3, neutral_tone_with_five=True)
        words.append([ours.get(place, syllable) for place, syllable in enumerate(usual, start)])
    return words


def _chinese(text: str) -> str:
    """misaki's own steps, which have no place for a reading that depends on its neighbours."""

    def sounds(clause: re.Match[str]) -> str:
        return " ".join("".join(map(ZHG2P.py2ipa, word)) for word in pinyin(clause[0]))

    spelt = ZHG2P.map_punctuation(cn2an.transform(text, "an2cn"))
    return _CLAUSE.sub(sounds, spelt).replace(_GLIDE, "")
