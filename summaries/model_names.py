"""A model's name as people say it: `anthropic/claude-sonnet-4-5-20250929` is Claude Sonnet 4.5."""

import re

# What logs hold in the place of a model that they do not name.
_PLACEHOLDER = re.compile(r"\b(?:unnamed|unknown|anonymous)\b|^(?:none|random|scripted|test)?$")
_PACKAGING = re.compile(
    r"""
    ^(?:[a-z-]+\.)+(?=[a-z]{2})              # Bedrock's region and maker
    | (?:-v\d)?:\d$ | @.* | \.gguf$          # a host's revision, or a file's ending
    | [-_:](?:
        20\d\d-?\d\d-?\d\d | (?:0[1-9]|1[0-2])-?(?:20)?\d\d | 2\d(?:0[1-9]|1[0-2]) | 00\d
        | latest | preview | exp | free | instruct | it | gguf | fp\d+ | q\d\w*
    )(?![a-z0-9.])
    """,
    re.IGNORECASE | re.VERBOSE,
)
_SPLIT_VERSION = re.compile(r"(?<=[a-z]-\d)-(?=\d(?:-|$))")
# A size such as 70b or a22b, or a version such as r1 or v3.1.
_CODE = re.compile(r"[a-z]?[\d.]+[bkm]|[a-np-z][\d.]+")
_SPELLINGS = {
    word.lower(): word for word in ("ChatGPT", "DeepSeek", "GLM", "GPT", "MiniMax", "OSS", "QwQ")
}


def without_provider(model: str) -> str:
    return model.rpartition("/")[2] or model


def is_placeholder(model: str) -> bool:
    return bool(_PLACEHOLDER.search(without_provider(model).strip().lower()))


def spoken_name(model: str) -> str:
    """It only leaves out and respells, so it never names another model than the log does."""
    bare = without_provider(model)
    words = re.split(r"[-_:\s]+", _SPLIT_VERSION.sub(".", _PACKAGING.sub("", bare)))
    name = " ".join(_spelled(word) for word in words if word)
    return re.sub(r"\b(GPT|GLM) ", r"\1-", name) or bare


def _spelled(word: str) -> str:
    if word.lower() in _SPELLINGS or not word.islower():
        return _SPELLINGS.get(word.lower(), word)
    if _CODE.fullmatch(word):
        return word.upper()
    return word if re.fullmatch(r"o\d", word) else word.capitalize()
