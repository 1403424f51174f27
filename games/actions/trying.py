"""One small call, so that a wrong key shows before a tournament and not in it."""

from uuid import uuid4

from games.actions.calling import Question, ask
from games.llm.messages import UnusableReply
from games.llm.repair import objects_in
from games.llm.schemas import one_of, strict_object
from games.models import Contestant, ModelCall
from games.work import Work

PURPOSE = "doctor"


def try_contestant(contestant: Contestant, work: Work) -> ModelCall:
    """The answered call. Raises Paused with the provider's fault if there is none."""
    question = Question(
        contestant=contestant,
        purpose=PURPOSE,
        key=uuid4().hex,
        messages=[{"role": "user", "content": 'Reply with this JSON only: {"status": "ready"}'}],
        schema=strict_object(status=one_of(["ready"])),
        read=_read,
        retries=0,
    )
    ask(question, work)
    return contestant.calls.filter(purpose=PURPOSE).latest("pk")


def _read(reply: str) -> bool:
    if not objects_in(reply):
        raise UnusableReply("it holds no JSON object")
    return True
