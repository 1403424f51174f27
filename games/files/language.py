"""The language of a game whose format does not record one."""

import re

_KANA = re.compile("[\u3041-\u30ff]")
_HAN = re.compile("[\u4e00-\u9fff]")
_HANGUL = re.compile("[\uac00-\ud7a3]")
_WORD = re.compile(r"[^\W\d_]+")
_ENGLISH = re.compile(
    r"\b(?:i|the|to|and|you|is|are|we|it|that|of|for|not|this|who|what|vote|wolf|player)\b"
)


def spoken_language(talk: str) -> str:
    """`en`, `zh`, `ja` or `ko`, or `und` (undetermined), so that no wrong voice reads it."""
    talk = talk[:50_000].lower()
    words = len(_WORD.findall(talk))
    kana, han, hangul = (len(script.findall(talk)) for script in (_KANA, _HAN, _HANGUL))
    if kana + han + hangul > words:
        if hangul > kana + han:
            return "ko"
        return "ja" if kana > han / 10 else "zh"
    return "en" if len(_ENGLISH.findall(talk)) >= words // 16 else "und"
