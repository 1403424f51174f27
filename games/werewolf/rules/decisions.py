"""What the engine asks of a seat, the seat's answer, and the event that the two make."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from games.core.decisions import IllegalAnswer
from games.core.records import Record, Text, omitted_if
from games.werewolf.rules import events as ev
from games.werewolf.rules.beliefs import Belief, Claims
from games.werewolf.rules.roles import Role, camp_of

DecisionType = Literal[
    "guard",
    "wolf_chat",
    "kill_vote",
    "potion",
    "check",
    "speech",
    "ballot",
    "shot",
    "candidacy",
    "withdrawal",
    "speech_order",
    "badge",
]
Choice = Literal[
    "none",
    "antidote",
    "poison",
    "speak",
    "self_destruct",
    "challenge",
    "run",
    "stay_out",
    "stay_in",
    "withdraw",
    "ascending",
    "descending",
]


@dataclass(frozen=True, slots=True)
class Decision:
    """A question to one seat. It holds nothing that the seat may not know."""

    seat: int
    round: int
    phase: ev.Phase
    type: DecisionType
    # Seats that may be named; naming nobody is always possible. For a potion: whom to poison.
    # For a speech: whom to challenge.
    targets: tuple[int, ...] = ()
    # Set where there is more to settle than a target or a text.
    choices: tuple[Choice, ...] = ()
    kind: ev.SpeechKind | ev.VoteKind | None = None
    attempt: ev.Attempt = 1
    # The wolves' victim, told to a witch who holds the antidote.
    victim: int | None = None

    @property
    def needs_text(self) -> bool:
        return self.type in ("speech", "wolf_chat")

    @property
    def is_forced(self) -> bool:
        """Only a pass is possible (a witch without a usable potion), so nobody is asked."""
        return self.choices == ("none",)


class Answer(Record):
    """A seat's reply. With nothing set it is a pass, which every decision allows."""

    choice: Choice | None = omitted_if(None)
    target: int | None = omitted_if(None)
    text: Text = omitted_if("")
    claims: Claims | None = omitted_if(None)
    reasoning: Text | None = omitted_if(None)
    player_beliefs: tuple[Belief, ...] | None = omitted_if(None)
    fault: ev.Fault | None = omitted_if(None)


INVALID_REPLY = Answer(fault="invalid_reply", player_beliefs=())


def check_answer(decision: Decision, answer: Answer) -> None:
    """Raise IllegalAnswer, naming the fault, unless the decision allows the answer."""
    if answer.choice is not None and answer.choice not in decision.choices:
        legal = ", ".join(decision.choices) or "none"
        raise IllegalAnswer(f'"{answer.choice}" is not allowed now (allowed: {legal})')
    if decision.type == "potion":
        if answer.choice == "antidote" and answer.target not in (None, decision.victim):
            raise IllegalAnswer(f"the antidote can save only the victim, seat {decision.victim}")
        if answer.choice == "poison" and answer.target is None:
            raise IllegalAnswer("the poison needs a target")
        if answer.choice in (None, "none") and answer.target is not None:
            raise IllegalAnswer("a target needs a potion")
        if answer.choice != "poison":
            return
    if "challenge" in decision.choices and (answer.choice == "challenge") != bool(answer.target):
        raise IllegalAnswer("a challenge needs a target, and a speech has none")
    if answer.target is not None and answer.target not in decision.targets:
        legal = ", ".join(map(str, decision.targets)) or "none"
        raise IllegalAnswer(f"seat {answer.target} is not a legal target (legal: {legal})")


def to_event(
    decision: Decision, answer: Answer, roles: Mapping[int, Role], **envelope: Any
) -> ev.Action:
    """The event of a legal answer. `envelope` has its `seq`, `step` and `seen_by`."""
    model, fields = _content(decision, answer, roles)
    return model(
        round=decision.round,
        phase=decision.phase,
        seat=decision.seat,
        reasoning=answer.reasoning,
        player_beliefs=answer.player_beliefs,
        fault=answer.fault,
        **envelope,
        **fields,
    )


def to_answer(event: ev.Action) -> Answer:
    """The answer that a logged decision stands for: the inverse of `to_event`."""
    choice: Choice | None = None
    match event:
        case ev.Potion():
            choice = event.kind
        case ev.SelfDestruct() | ev.Challenge():
            choice = event.type
        case ev.Candidacy():
            choice = "run" if event.runs else "stay_out"
        case ev.Withdrawal():
            choice = "withdraw" if event.withdraws else "stay_in"
        case ev.SpeechOrder():
            choice = event.direction
    shared = {name: getattr(event, name) for name in Answer.model_fields if hasattr(event, name)}
    return Answer(choice=choice, **shared)


_TARGET_ONLY: dict[str, type[ev.Action]] = {
    "guard": ev.Guard,
    "kill_vote": ev.KillVote,
    "shot": ev.Shot,
    "badge": ev.Badge,
}


def _content(
    decision: Decision, answer: Answer, roles: Mapping[int, Role]
) -> tuple[type[ev.Action], dict[str, Any]]:
    target = answer.target
    match decision.type:
        case "speech" if answer.choice == "self_destruct":
            return ev.SelfDestruct, {}
        case "speech" if answer.choice == "challenge":
            return ev.Challenge, {"target": target, "result": target and camp_of(roles[target])}
        case "speech":
            return ev.Speech, {"kind": decision.kind, "text": answer.text, "claims": answer.claims}
        case "wolf_chat":
            return ev.WolfChat, {"text": answer.text}
        case "ballot":
            return ev.Ballot, {"kind": decision.kind, "attempt": decision.attempt, "target": target}
        case "potion":
            target = decision.victim if answer.choice == "antidote" else target
            return ev.Potion, {"kind": answer.choice or "none", "target": target}
        case "check":
            return ev.Check, {"target": target, "result": target and camp_of(roles[target])}
        case "candidacy":
            return ev.Candidacy, {"runs": answer.choice == "run"}
        case "withdrawal":
            return ev.Withdrawal, {"withdraws": answer.choice == "withdraw"}
        case "speech_order":
            return ev.SpeechOrder, {"direction": answer.choice}
        case _:
            return _TARGET_ONLY[decision.type], {"target": target}
