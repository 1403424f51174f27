from functools import partial
from typing import Any

from games.actions.questions import Question
from games.core.languages import written_language
from games.models import Contestant
from games.werewolf.agents.prompting import prompt, shorter_prompts
from games.werewolf.agents.reading import read_answer
from games.werewolf.agents.schema import reply_schema
from games.werewolf.playbooks.notes import Notes
from games.werewolf.rules.decisions import Answer, Decision
from games.werewolf.rules.view import SeatView


def turn_question(
    contestant: Contestant,
    view: SeatView,
    decision: Decision,
    playbook: Notes | None = None,
    **options: Any,
) -> Question[Answer]:
    return Question(
        contestant=contestant,
        language=written_language(view.language),
        messages=prompt(view, decision, playbook),
        shorter=partial(shorter_prompts, view, decision, playbook),
        schema=reply_schema(view, decision),
        read=partial(read_answer, view=view, decision=decision),
        **options,
    )
