"""The prompts of the writer, the checker and the judge."""

from games.core.languages import Language
from games.core.prompts import prompt_templates
from games.llm.messages import Message


def rendered(template: str, language: Language, **context: object) -> str:
    found = prompt_templates("summaries", language).get_template(f"{template}.j2")
    return found.render(context).strip()


def messages(task: str, language: Language, **context: object) -> list[Message]:
    """A template's instructions and its material, which a line of three dashes divides."""
    instructions, material = rendered(task, language, **context).split("\n---\n", 1)
    return [{"role": "system", "content": instructions}, {"role": "user", "content": material}]
