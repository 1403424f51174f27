from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from games.llm.messages import Message, UnusableReply
from games.llm.repair import objects_in
from games.wording import Language
from summaries.evidence import plain_words


def rendered(template: str, language: Language, **context: object) -> str:
    return _templates().get_template(f"{language}/{template}.j2").render(context).strip()


def messages(task: str, language: Language, **context: object) -> list[Message]:
    """A template's instructions and its material, which a line of three dashes divides."""
    instructions, material = rendered(task, language, **context).split("\n---\n", 1)
    return [{"role": "system", "content": instructions}, {"role": "user", "content": material}]


def object_with(field: str, reply: str, language: Language) -> dict[str, Any]:
    """The reply's last object that holds a list of this name."""
    for found in reversed(objects_in(reply)):
        if isinstance(found.get(field), list):
            return found
    raise UnusableReply(plain_words("fault.no_list", language, field=field))


def entries(document: dict[str, Any], field: str) -> list[dict[str, Any]]:
    listed = document.get(field)
    return (
        [entry for entry in listed if isinstance(entry, dict)] if isinstance(listed, list) else []
    )


def whole_number(value: object) -> int | None:
    """Models write 12, "12", "#12" and "[12]"."""
    digits = str(value).strip(" #[]")
    return int(digits) if digits.isdecimal() and len(digits) < 10 else None


@cache
def _templates() -> Environment:
    return Environment(
        loader=FileSystemLoader(Path(__file__).parent / "prompts"),
        undefined=StrictUndefined,
        trim_blocks=True,
        auto_reload=False,
    )
