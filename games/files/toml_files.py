"""The TOML files that people write: boards, tournaments and playbooks."""

import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from games.core.errors import WolfcastError
from games.files import limits
from games.files.decoding import Note, decode_text
from games.files.documents import unfenced

T = TypeVar("T")

_TOO_DEEP = "not valid TOML: it is nested too deeply"


def read_toml(path: Path, meaning: Callable[[dict[str, Any]], T], note: Note) -> T:
    """What `meaning` makes of the file's settings. Every error names the file."""
    try:
        return meaning(_settings(path, note))
    except WolfcastError as error:
        raise WolfcastError(f"{path}: {error}") from error


def _settings(path: Path, note: Note) -> dict[str, Any]:
    if not path.is_file():
        raise WolfcastError("there is no such file")
    if path.stat().st_size > limits.TOML_BYTES:
        raise WolfcastError(f"the file is over the limit of {limits.TOML_BYTES:,} bytes")
    # Text copied from a web page has no-break spaces, which TOML does not allow.
    text = unfenced(decode_text(path.read_bytes(), str(path), note)).replace("\xa0", " ")
    # Dots nest too, and tomllib's time and memory grow with the square of their number.
    if any(line.count(".") > limits.TOML_DOTS_IN_A_LINE for line in text.split("\n")):
        raise WolfcastError(_TOO_DEEP)
    try:
        return tomllib.loads(text)
    except RecursionError as error:
        raise WolfcastError(_TOO_DEEP) from error
    except ValueError as error:
        raise WolfcastError(f"not valid TOML: {error}") from error
