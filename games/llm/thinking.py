"""Tells a model's thinking from its answer, where the server has left both in the reply."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Fence:
    """The marks around thinking. The opening may be missing: many chat templates write it."""

    opening: str
    closing: str
    # A player may say these words and mean nothing by them.
    is_ordinary: bool = False


def _tags(opening: str, closing: str) -> Fence:
    return Fence(re.escape(opening), re.escape(closing))


_NEVER = "(?!)"
# As in <think>, <mm:think>, <seed:think>, <think:opensource> and <ifm|think_fast>.
_NAME = r"(?:\w{1,12}[:|])?(?:think|thinking|thought|thoughts|reasoning)(?:[:_]\w{1,20})?"

# The formats that the reasoning parsers of vLLM, SGLang and llama.cpp know.
FENCES = (
    Fence(f"<{_NAME}>", f"</{_NAME}>"),
    _tags("[THINK]", "[/THINK]"),  # Mistral
    _tags("◁think▷", "◁/think▷"),  # Kimi
    Fence(  # Kimi K3
        r"<\|open\|> ?think ?<\|sep\|>", r"<\|(?:close\|> ?think|open\|> ?response) ?<\|sep\|>"
    ),
    Fence(  # gpt-oss
        r"<\|channel\|>analysis", r"<\|channel\|>(?:final|commentary)(?:[^{]{0,80}?<\|message\|>)?"
    ),
    Fence(r"\A(?-i:analysis(?=[A-Z]))", "(?-i:assistantfinal)"),  # Without its special tokens
    _tags("<|channel>", "<channel|>"),  # Gemma
    _tags("<unused94>", "<unused95>"),  # MedGemma
    _tags("<|START_THINKING|>", "<|END_THINKING|>"),  # Cohere
    _tags("<|inner_prefix|>", "<|inner_suffix|>"),  # Apertus
    _tags("<|think|>", "<|content|>"),  # Solar
    _tags("<|think:start|>", "<|think:end|>"),  # Solar 2
    _tags("<|content_thinking|>", "<|content_text|>"),  # Inkling
    _tags("to=self<|message|>", "to=user<|message|>"),  # Muse
    _tags("<|plamo:begin_think:plamo|>", "<|plamo:end_think:plamo|>"),  # PLaMo
    _tags("<|begin_of_thought|>", "<|end_of_thought|>"),  # OpenThinker
    _tags("[unused16]", "[unused17]"),  # Pangu
    Fence(  # Granite
        r"\A\s*Here(?: is|'s) my thought process:", "Here(?: is|'s) my response:", is_ordinary=True
    ),
    Fence(  # Apriel
        r"\A\s*Here are my reasoning steps:", r"\[BEGIN FINAL RESPONSE\]", is_ordinary=True
    ),
    Fence(_NEVER, "<(?:answer|response)>", is_ordinary=True),  # Hunyuan, ERNIE
)

_CLOSINGS = [re.compile(fence.closing, re.I) for fence in FENCES]
_ANY_CLOSING = re.compile("|".join(fence.closing for fence in FENCES), re.I)
# Group n is the opening of the nth fence. A closing has no group.
MARK = re.compile("|".join([*(f"({f.opening})" for f in FENCES), _ANY_CLOSING.pattern]), re.I)
_TAG = re.compile("|".join(f"{f.opening}|{f.closing}" for f in FENCES if not f.is_ordinary), re.I)
_LEADING_THOUGHT = re.compile(f"<{_NAME}>(.*?)</{_NAME}>", re.I | re.S)
# What those formats write around the answer.
_FRAME = re.compile(
    r"</(?:answer|response)>|\[END FINAL RESPONSE\]|<turn\|>"
    r"|<\|close\|> ?\w+ ?<\|sep\|>|<\|start\|>assistant|<\|[\w:]{1,40}\|>",
    re.I,
)


def is_opening(mark: re.Match[str]) -> bool:
    return mark.lastindex is not None


def thought_end(mark: re.Match[str]) -> int:
    """The end of the thinking at this `MARK`, or of the text if it is never closed."""
    if mark.lastindex is None:
        return mark.end()
    closing = _CLOSINGS[mark.lastindex - 1].search(mark.string, mark.end())
    return closing.end() if closing else len(mark.string)


def next_closing(text: str, position: int) -> int | None:
    closing = _ANY_CLOSING.search(text, position)
    return closing.start() if closing else None


def without_thoughts(reply: str) -> str:
    kept: list[str] = []
    position = 0
    while mark := MARK.search(reply, position):
        if is_opening(mark):
            kept.append(reply[position : mark.start()])
        else:
            kept.clear()
        position = thought_end(mark)
    return _FRAME.sub("", "".join(kept) + reply[position:]).strip()


def spoken_part(speech: str) -> str | None:
    """A speech without the thinking that it starts with. None if it holds any other such tag:
    nothing tells whether that hides private thoughts, or is only talked about."""
    speech = speech.strip()
    if leading := _LEADING_THOUGHT.match(speech):
        thought, speech = leading[1].strip(), speech[leading.end() :].strip()
        # "<think> and </think> are his words" is one sentence.
        is_a_link = 0 < len(thought) <= len("and") or thought.endswith((",", "，", "、"))
        if is_a_link or re.match("[a-z,.;，。、]", speech):
            return None
    return None if _TAG.search(speech) else speech
