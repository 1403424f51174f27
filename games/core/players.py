"""The names by which people, bots, models and outside agents are seated."""

import re
from typing import Literal

PlayerKind = Literal["model", "bot", "human", "agent"]
# Those who compete in the models' pool, and whose words are their own.
CONTESTANT_KINDS = ("model", "agent")

PERSON = "human"
# Where a model has its provider. The agent's name follows.
AGENT_PREFIX = "outside-agent/"
CARRIED = "playbook"
# Not "@", which LiteLLM's names have.
_SUFFIXED = re.compile(rf"(.+?)\s*\+(?:{CARRIED}|v([0-9]{{1,4}}))\s*", re.I | re.S)
_SNAPSHOT = re.compile(r"[-@:](latest|\d{4}-?\d\d-?\d\d)$")


def is_bot(model: str) -> bool:
    return model.partition("/")[0] == "bot"


def is_agent(model: str) -> bool:
    return model.startswith(AGENT_PREFIX)


def kind_of(model: str | None) -> PlayerKind:
    if model is None:
        return "human"
    if is_agent(model):
        return "agent"
    return "bot" if is_bot(model) else "model"


def is_same_model(one: str, other: str) -> bool:
    """Whichever provider serves it, and whether or not a snapshot's date is given."""
    first, second = (_SNAPSHOT.sub("", name.rpartition("/")[2].lower()) for name in (one, other))
    return first == second


def split_name(name: str) -> tuple[str, int | None] | None:
    """`NAME+v3` as NAME and 3, and `NAME+playbook` as NAME and None. None for any other name."""
    match = _SUFFIXED.fullmatch(name)
    return (match[1], int(match[2]) if match[2] else None) if match else None
