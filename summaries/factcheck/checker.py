"""The question that a checker model is asked. The fact check and the audit both ask this one."""

from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass
from functools import partial
from typing import Literal

from games.actions.calling import Question
from games.core.languages import Language
from games.core.records import printable
from games.llm.messages import Message, UnusableReply
from games.llm.repair import objects_in
from games.llm.schemas import one_of, strict_object
from games.models import Budget, Contestant, Game
from summaries.evidence import plain_words
from summaries.prompting import messages

Outcome = Literal["supported", "contradicted", "not_established"]

# The model answers "true", not "supported": that word would hint at the norm when it is off.
_OUTCOMES: dict[str, Outcome] = {
    "true": "supported",
    "false": "contradicted",
    "not_established": "not_established",
}


@dataclass(frozen=True)
class Remedies:
    """The two guards against lucky trust."""

    evidence_norm: bool = True
    third_answer: bool = True


@dataclass(frozen=True)
class Case:
    claim: str
    evidence: str
    # What the checker has to know to read the two: a task, a cast, the meaning of slang.
    background: str = ""
    language: Language = "en"


@dataclass(frozen=True)
class Finding:
    """Without the third answer, `contradicted` also stands for what is merely not shown."""

    outcome: Outcome
    reason: str


@dataclass(frozen=True)
class Checker:
    contestant: Contestant
    remedies: Remedies
    # It is the writer's own model.
    self_check: bool = False

    @property
    def settings(self) -> dict[str, bool]:
        """What each of its verdicts records."""
        return asdict(self.remedies) | {"self_check": self.self_check}

    def question(
        self,
        case: Case,
        *,
        game: Game | None = None,
        budget: Budget | None = None,
        key: str = "",
        purpose: str = "check",
        shorter: Callable[[], Iterable[Case]] = tuple,
    ) -> Question[Finding]:
        """`shorter` gives the case with ever less evidence, for a small context."""
        answers = [w for w in _OUTCOMES if self.remedies.third_answer or w != "not_established"]
        return Question(
            contestant=self.contestant,
            purpose=purpose,
            messages=messages_for(case, self.remedies),
            schema=strict_object(reason={"type": "string"}, verdict=one_of(answers)),
            read=partial(_read, answers=answers, language=case.language),
            language=case.language,
            game=game,
            budget=budget,
            key=key,
            shorter=lambda: (messages_for(less, self.remedies) for less in shorter()),
        )


def messages_for(case: Case, remedies: Remedies) -> list[Message]:
    return messages("check", case.language, case=case, remedies=remedies)


def _read(reply: str, answers: list[str], language: Language) -> Finding:
    found = [value for value in objects_in(reply) if "verdict" in value]
    # A reply that holds two different verdicts has given none.
    given = {"_".join(str(value["verdict"]).lower().split()) for value in found}
    if len(given) != 1 or (answer := given.pop()) not in answers:
        raise UnusableReply(plain_words("fault.verdict", language, answers=", ".join(answers)))
    reason = found[-1].get("reason")
    reason = printable(reason).strip() if isinstance(reason, str) else ""
    return Finding(_OUTCOMES[answer], reason)
