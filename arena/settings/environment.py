"""Reads variables. An empty one counts as unset, and a wrong one is named."""

import os
import sys
from functools import partial
from io import StringIO
from pathlib import Path
from zoneinfo import ZoneInfo

from django.core.exceptions import ImproperlyConfigured, ValidationError
from django.core.validators import validate_email
from dotenv import load_dotenv

from games.core.errors import WolfcastError

_FLAGS = {"1": True, "true": True, "yes": True, "on": True}
_FLAGS |= {"0": False, "false": False, "no": False, "off": False}


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def choice(name: str, choices: tuple[str, ...]) -> str:
    """The first choice is the default."""
    value = text(name, choices[0]).lower()
    if value not in choices:
        raise ImproperlyConfigured(f"{name} is {value!r}, and must be one of {', '.join(choices)}")
    return value


def flag(name: str) -> bool:
    return _FLAGS[choice(name, ("false", *(word for word in _FLAGS if word != "false")))]


def number(name: str, default: int, least: int = 1) -> int:
    value = text(name, str(default))
    if not (value.isdecimal() and least <= int(value) < 10**9):
        raise ImproperlyConfigured(f"{name} is {value!r}, and must be a whole number from {least}")
    return int(value)


def email(name: str) -> str:
    value = text(name)
    try:
        if value:
            validate_email(value)
    except ValidationError:
        raise ImproperlyConfigured(f"{name} is {value!r}, and must be an e-mail address") from None
    return value


def time_zone(name: str) -> str:
    value = text(name, "UTC")
    try:
        return ZoneInfo(value).key
    except (LookupError, ValueError, OSError):
        raise ImproperlyConfigured(
            f"{name} is {value!r}, and must be a time zone such as Asia/Shanghai"
        ) from None


def _load_env_file(file: Path) -> None:
    if not file.is_file():
        return
    from games.files.decoding import decode_text

    try:
        content = decode_text(file.read_bytes(), str(file), partial(print, file=sys.stderr))
        # Without interpolation, so that a `$` in a key stays as it is.
        load_dotenv(stream=StringIO(content), interpolate=False)
    except (WolfcastError, OSError, ValueError) as error:
        raise ImproperlyConfigured(f"{file.resolve()} cannot be read: {error}") from error


def _spell_out_socks() -> None:
    """Desktops and proxy apps export `socks://`, which HTTP libraries refuse."""
    for name, value in os.environ.items():
        if name.lower().endswith("_proxy") and value.startswith("socks://"):
            os.environ[name] = value.replace("socks", "socks5", 1)


_load_env_file(Path(".env"))
_spell_out_socks()
# Xet fetches voices from Hugging Face's own servers, whatever mirror HF_ENDPOINT names.
os.environ["HF_HUB_DISABLE_XET"] = text("HF_HUB_DISABLE_XET", "1")
# NumPy's threads spin while they wait for each other, which costs a fit more than they save.
os.environ["OPENBLAS_NUM_THREADS"] = text("OPENBLAS_NUM_THREADS", "1")
# The library that runs the offline voices would report their use to Microsoft.
os.environ["ORT_DISABLE_TELEMETRY"] = text("ORT_DISABLE_TELEMETRY", "1")
# pydantic would search every installed package for plugins, and Wolfcast has none.
os.environ["PYDANTIC_DISABLE_PLUGINS"] = text("PYDANTIC_DISABLE_PLUGINS", "__all__")
