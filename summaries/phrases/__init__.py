"""The words of stories and tags, kept in the TOML files beside this one."""

import tomllib
from functools import cache
from importlib import resources
from typing import Any


@cache
def phrase_file(name: str) -> dict[str, Any]:
    return tomllib.loads((resources.files(__name__) / f"{name}.toml").read_text("utf-8"))
