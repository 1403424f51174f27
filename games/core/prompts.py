"""Prompts: the Jinja templates in `APP/words/LANGUAGE/prompts/`."""

from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from games.core.words import words_folder


@cache
def prompt_templates(app: str, language: str) -> Environment:
    return Environment(
        loader=FileSystemLoader(words_folder(app) / language / "prompts"),
        undefined=StrictUndefined,
        trim_blocks=True,
        auto_reload=False,
    )
