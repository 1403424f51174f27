"""Takes the names of players, models and their makers out of what was said."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

from games.core.languages import written_language
from games.core.players import CONTESTANT_KINDS, PlayerKind
from games.core.words import WordFile

_WORDS = WordFile("games", "blinding")
# A model may call itself by a name that is not the one at its seat.
_WELL_KNOWN = (
    "chatgpt gpt openai claude anthropic sonnet opus haiku gemini gemma google deepmind deepseek "
    "qwen qwq alibaba chatglm glm zhipu kimi moonshot llama mistral mixtral grok xai doubao "
    "bytedance hunyuan tencent baichuan ernie baidu minimax 深度求索 通义千问 通义 千问 阿里云 "
    "智谱 月之暗面 豆包 字节跳动 混元 腾讯 百川 文心一言 文心 百度 谷歌 克劳德"
)
_GAME_WORDS = {"bot", "model", "player", "seat", "agent", "wolf", "werewolf", "seer", "the"}
_VERSION = r"(?:[-_]?\d[a-z\d]*(?:[-.][a-z\d]+)*| \d\.\d+)?"
_SEPARATORS = re.compile(r"[\s_:/-]+")


class Named(Protocol):
    @property
    def seat(self) -> int: ...
    @property
    def name(self) -> str: ...
    @property
    def model(self) -> str | None: ...
    @property
    def kind(self) -> PlayerKind: ...


@dataclass(frozen=True)
class Blinded:
    text: str
    # For each character of `text`, the stretch of the original that it stands for.
    origins: list[tuple[int, int]]


class Blinder:
    def __init__(
        self,
        players: Iterable[Named],
        language: str,
        label: Callable[[int], str] | None = None,
        topic: str = "",
    ) -> None:
        """With `label`, a name that points at one seat becomes that seat, so that the argument
        still reads. A name that stands in `topic` is what the talk is about, so it stays."""
        self._unknown = _WORDS.say("some_model", written_language(language))
        self._label = label
        self._seats: dict[str, set[int]] = defaultdict(set)
        patterns = {family: family + _VERSION for family in _WELL_KNOWN.split()}
        for player in players:
            for name, pattern in _names_of(player).items():
                self._seats[name].add(player.seat)
                patterns[name] = pattern
        self._names = sorted(patterns, key=len, reverse=True)
        choices = "|".join(f"({_whole(name, patterns[name])})" for name in self._names)
        self._pattern = re.compile(choices, re.IGNORECASE)
        self._topic = topic

    @cached_property
    def _kept(self) -> set[int | None]:
        """A topic may be pages of evidence, and most speeches name nobody."""
        return {match.lastindex for match in self._pattern.finditer(self._topic)}

    def blind(self, text: str) -> Blinded:
        parts, origins, position = [], [], 0
        for match in self._pattern.finditer(text):
            if match.lastindex in self._kept:
                continue
            seats = self._seats[self._names[(match.lastindex or 1) - 1]]
            label = self._label(min(seats)) if self._label and len(seats) == 1 else self._unknown
            parts += [text[position : match.start()], label]
            origins += [(at, at + 1) for at in range(position, match.start())]
            origins += [match.span()] * len(label)
            position = match.end()
        origins += [(at, at + 1) for at in range(position, len(text))]
        return Blinded("".join(parts) + text[position:], origins)


def _names_of(player: Named) -> dict[str, str]:
    """A pattern for each way to name the player, by the name in lower case."""
    patterns = {}
    names = [player.name.strip()]
    if player.model and player.kind in CONTESTANT_KINDS:
        names.append(player.model.rpartition("/")[2])
        for name in names:
            family = re.match("[a-z]{3,}", name.lower())
            if family and family[0] not in _GAME_WORDS:
                # Only as a proper name, or a model called Command would take the word with it.
                known = family[0] in _WELL_KNOWN.split()
                patterns[family[0]] = (family[0] if known else _proper(family[0])) + _VERSION
    for name in names:
        words = [word for word in _SEPARATORS.split(name.lower()) if word]
        key = " ".join(words)
        if len(key) > 1 and not key.isdigit() and key not in {*patterns, *_GAME_WORDS}:
            plain = key.isascii() and key.isalpha() and name.istitle()
            patterns[key] = _proper(key) if plain else r"[\s_:/-]?".join(map(re.escape, words))
    return patterns


def _proper(word: str) -> str:
    return f"(?-i:{word[0].upper()}){word[1:]}"


def _whole(name: str, pattern: str) -> str:
    """Not as a part of a longer word or number. Chinese has no spaces to go by."""
    before = "(?<![a-z0-9])" if name[0].isascii() else ""
    after = "(?![a-z0-9])" if name[-1].isascii() else ""
    return before + pattern + after
