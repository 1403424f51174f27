"""The smallest question that can be put to a model."""

from games.actions.calling import Question, ask_together
from games.actions.contestants import contestant_for
from games.llm.messages import UnusableReply
from games.llm.repair import objects_in
from games.llm.schemas import one_of, strict_object
from games.work import Work

YES = {"say": "yes"}


def read(reply):
    if objects_in(reply) != [YES]:
        raise UnusableReply("it did not say yes")
    return "yes"


def question(contestant=None, text="Say yes, in JSON.", **options):
    return Question(
        contestant=contestant or contestant_for("openai/stand-in"),
        purpose="test",
        messages=[{"role": "user", "content": text}],
        schema=strict_object(say=one_of(["yes"])),
        read=read,
        **options,
    )


def ask_many(count, contestant, prefix="", **options):
    results = []
    questions = [question(contestant, key=f"{prefix}{n}", **options) for n in range(count)]
    ask_together(questions, Work(), lambda _, result: results.append(result))
    return results


class Noted(Work):
    def __init__(self):
        self.notes = []

    def note(self, message):
        self.notes.append(message)
