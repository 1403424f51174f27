"""What a seat states as fact, in the few forms that code can hold against the log."""

import re
from typing import Literal, get_args

from games.core.records import Record, Seat, Text, omitted_if
from games.werewolf.moments.claims import Claim
from games.werewolf.rules.events import Action, Speech
from games.werewolf.rules.log import GameLog
from games.werewolf.rules.roles import Camp, Role

Deed = Literal["checked", "saved", "poisoned", "attacked"]
# With "pretends", a thought shows that the seat knows its own words to be false.
Topic = Literal["role", Deed, "spoke", "voted", "dead", "alive", "dealt", "rule", "pretends"]
Rule = Literal[
    "sheriff",
    "self_destruct",
    "runoff",
    "roles_shown",
    "no_self_knife",
    "seer_sees_role",
    "two_checks",
    "self_save",
    "late_self_save",
    "no_self_save",
    "two_potions",
    "potion_again",
    "poisoned_shot",
    "guard_again",
]
Source = Literal["thought", "speech"]

TOPICS: tuple[Topic, ...] = get_args(Topic)
RULES: tuple[Rule, ...] = get_args(Rule)
SOURCES: tuple[Source, ...] = get_args(Source)

_LONGEST_QUOTE = 400
_SENTENCE_END = re.compile(r"[.!?;。！？；\n]")
_SUPPOSED = re.compile(
    r"\b(?:if|unless|suppos\w+|assuming)\b|如果|假如|假设|要是|万一|若|もし", re.IGNORECASE
)


class Assertion(Record):
    """Stored with a game's reading, so its fields may only grow."""

    seq: int
    said_in: Source
    topic: Topic
    quote: Text = ""
    # The seat that it is about; for "voted", the voter.
    target: Seat | None = omitted_if(None)
    role: Role | None = omitted_if(None)
    camp: Camp | None = omitted_if(None)
    voted_for: Seat | None = omitted_if(None)
    rule: Rule | None = omitted_if(None)

    @property
    def value(self) -> str:
        return str(self.role or self.camp or self.voted_for or self.rule or "")

    @property
    def is_whole(self) -> bool:
        """Whether it has the fields that its topic needs."""
        match self.topic:
            case "role":
                return bool(self.role or self.camp)
            case "voted":
                return bool(self.target and self.voted_for)
            case "dealt":
                return bool(self.role)
            case "rule":
                return bool(self.rule)
            case "pretends":
                return self.said_in == "thought"
            case _:
                return bool(self.target)


def claimed(claim: Claim) -> Assertion:
    return Assertion(
        seq=claim.seq,
        said_in="speech",
        topic="checked" if claim.target else "role",
        quote=claim.quote,
        target=claim.target,
        role=claim.role,
        camp=claim.camp,
    )


def words_of(action: Action, source: Source) -> str:
    if source == "thought":
        return action.reasoning or ""
    return action.text if isinstance(action, Speech) else ""


def verified(log: GameLog, said: Assertion) -> Assertion | None:
    """With its quote in the log's own words. None if they are not there, or only suppose it."""
    event = log.event(said.seq) if 1 <= said.seq <= len(log.events) else None
    seats = {said.target, said.voted_for} - {None}
    letters = [re.escape(letter) for letter in said.quote[:_LONGEST_QUOTE] if letter.isalnum()]
    if not (isinstance(event, Action) and said.is_whole and letters) or seats - log.roles.keys():
        return None
    text = words_of(event, said.said_in)
    for found in re.finditer(r"[\W_]*".join(letters), text, re.IGNORECASE):
        sentence = _SENTENCE_END.split(text[: found.start()])[-1] + found[0]
        # A rule is most often put as a condition, and a pose as a plan.
        if said.topic in ("rule", "pretends") or not _SUPPOSED.search(sentence):
            return said.model_copy(update={"quote": found[0]})
    return None
