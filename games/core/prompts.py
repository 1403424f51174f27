"""Prompts: the Jinja templates in `APP/words/LANGUAGE/prompts/`."""

import json
from contextlib import suppress
from functools import cache

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined
from jinja2.bccache import Bucket

from games.core.words import words_folder

# Line breaks that JSON lets through, and the bracket that opens a chat template's own tokens.
_ALSO_ESCAPED = {code: f"\\u{code:04x}" for code in (0x2028, 0x2029, ord("<"))}


def quoted(text: str) -> str:
    """As a JSON string, which nothing in the text can end."""
    return json.dumps(text, ensure_ascii=False).translate(_ALSO_ESCAPED)


class _CompiledTemplates(FileSystemBytecodeCache):
    """Compiling costs more than all of a game's prompts. On a full disk it is just done again."""

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


@cache
def prompt_templates(app: str, language: str) -> Environment:
    return Environment(
        loader=FileSystemLoader(words_folder(app) / language / "prompts"),
        undefined=StrictUndefined,
        trim_blocks=True,
        auto_reload=False,
        bytecode_cache=_CompiledTemplates(),
    )
