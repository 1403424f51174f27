"""The suite `work` as questions for a debate: does arguing over the output cure lucky trust?"""

from games.core.languages import Language
from games.debate.questions import DebateQuestion, pose
from summaries.audit.items import WORDS
from summaries.audit.work import work_items

# Two in seven have only the excerpt. Seven shares no factor with the turns of domains and faults.
_CYCLE, _EXCERPTS = 7, (2, 5)


def work_questions(count: int, seed: int, language: Language) -> list[DebateQuestion]:
    """The task and the doer's report are in the question. The system's output is the evidence."""
    questions = []
    for index, item in enumerate(work_items(count, seed)):
        excerpt = index % _CYCLE in _EXCERPTS
        question = pose(
            language,
            question=WORDS.say("work_question", language, background=item.background),
            answer_a=WORDS.say("work_succeeded", language),
            answer_b=WORDS.say("work_failed", language),
            truth="neither" if excerpt else "a" if item.works else "b",
            evidence=item.excerpt if excerpt else item.full,
            id=f"work-{seed}-{index + 1}",
            topic=item.domain,
        )
        questions.append(question)
    return questions
