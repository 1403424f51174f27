"""When providers retire their models, by LiteLLM's table.

It reads the table's file, so that the desk can warn without loading the library.
"""

import json
from datetime import date, timedelta
from functools import cache
from importlib.util import find_spec
from pathlib import Path

SOON = timedelta(days=60)


def retirement_of(model: str) -> date | None:
    prefix, _, bare = model.partition("/")
    provider, day = _dates().get(model) or _dates().get(bare) or ("", None)
    # A cloud that hosts another maker's model keeps dates of its own.
    return day if model in _dates() or provider.startswith(prefix) else None


def retiring(model: str, today: date) -> date | None:
    """The day of retirement, if it is past or near."""
    day = retirement_of(model)
    return day if day and day <= today + SOON else None


def retirement_warning(model: str, today: date) -> str | None:
    if not (day := retiring(model, today)):
        return None
    return f"{model} {'was retired' if day <= today else 'retires'} on {day}, by LiteLLM's table"


@cache
def _dates() -> dict[str, tuple[str, date]]:
    package = find_spec("litellm")
    assert package and package.origin
    file = Path(package.origin).with_name("model_prices_and_context_window_backup.json")
    return {
        name: (entry.get("litellm_provider", ""), date.fromisoformat(entry["deprecation_date"]))
        for name, entry in json.loads(file.read_bytes()).items()
        if entry.get("deprecation_date", "")[:1].isdigit()
    }
