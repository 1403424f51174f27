"""The plain statements that the rules can read, from a language's `grammar.toml`."""

import re
from dataclasses import dataclass, fields
from functools import cache
from typing import Literal

from games.core.languages import Language
from games.core.words import WordFile
from games.werewolf.rules.roles import Role
from games.werewolf.vocabulary import ROLE_NAMES

Act = Literal[
    "knife", "killed", "poison", "exile", "shot", "self_destruct", "save", "check", "guard"
]

# Before a line is read, each name becomes one character of this range.
FIRST_MARK = 0xE000
MARK = "[\ue000-\ue0ff]"


@dataclass(frozen=True)
class Grammar:
    role_words: dict[str, Role]
    number_words: dict[str, int]
    acts: list[tuple[Act, re.Pattern[str]]]
    roles: list[re.Pattern[str]]
    # Groups are named for a camp or a type of win.
    results: re.Pattern[str]
    # Who wins a debate.
    winner: re.Pattern[str]
    bluff: re.Pattern[str]
    time: re.Pattern[str]
    # Tells a night from a day, in what `time` has found.
    night: re.Pattern[str]
    # A clause that dates the next one to the day with which some games open.
    prologue: re.Pattern[str]
    # All that may stand beside a time in a clause that only dates the next one.
    dating: re.Pattern[str]
    score: re.Pattern[str]
    # After these words, a sentence may report or suppose.
    reporting: re.Pattern[str]
    # A sentence that ends so was somebody's word.
    attribution: re.Pattern[str]
    # After these, a clause may not mean what it says.
    hedge: re.Pattern[str]
    # A clause with these speaks of more than one time.
    other_time: re.Pattern[str]
    # A player of such a name cannot be told from the word.
    common_word: re.Pattern[str]


@cache
def grammar(language: Language) -> Grammar:
    """A pattern that the file leaves out matches nothing, so an empty file refutes nothing."""
    file = WordFile("summaries", "grammar").table(language)
    roles = {word: role for role, word in ROLE_NAMES[language].items()} | file.get("role_words", {})
    numbers = {w: n for row in file.get("numbers", ()) for n, w in enumerate(row.split(), 1)}
    pieces = {
        "role": "|".join(map(re.escape, sorted(roles, key=len, reverse=True))),
        "number": "|".join([r"\d+", *numbers]),
        "name": MARK,
        **{
            who: rf"{file.get('before_a_name', '')}(?P<{who}><name>)" for who in ("actor", "target")
        },
        **file.get("pieces", {}),
    }

    def expanded(pattern: str) -> str:
        return re.sub(r"(?<!P)<(\w+)>", lambda piece: expanded(pieces[piece[1]]), pattern)

    unsaid = {f.name: "(?!)" for f in fields(Grammar) if f.type == re.Pattern[str]}
    return Grammar(
        role_words=roles,
        number_words=numbers,
        acts=[
            (act, re.compile(expanded(pattern)))
            for act, patterns in file.get("acts", {}).items()
            for pattern in patterns
        ],
        roles=[re.compile(expanded(pattern)) for pattern in file.get("roles", ())],
        **{k: re.compile(expanded(v)) for k, v in (unsaid | file.get("patterns", {})).items()},
    )
