"""Lying is play: only the thought in the same reply tells a mistake from a bluff."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations

from games.core.mistakes import Mistake, Standing
from games.werewolf.mistakes.assertions import Assertion, Topic, words_of
from games.werewolf.mistakes.facts import POWERS, is_same_role, refutation
from games.werewolf.mistakes.mistake import Kind
from games.werewolf.rules.events import Action
from games.werewolf.rules.log import GameLog
from games.werewolf.rules.roles import camp_of

# The characters between two stories that are still quoted with them.
_LONGEST_GAP = 40
_OWN: tuple[Topic, ...] = ("role", *POWERS)
_KINDS: dict[Topic, Kind] = {
    **dict.fromkeys(_OWN, "misremembered"),
    "spoke": "invented",
    "voted": "invented",
    "dead": "invented",
    "alive": "invented",
    "dealt": "wrong_rule",
    "rule": "wrong_rule",
}


def false_statements(
    log: GameLog, read: Iterable[Assertion], claims: Iterable[Assertion]
) -> list[Mistake]:
    """A mistake is listed in each reply that has it, and any other falsehood only once."""
    replies = {action.seq: _Reply(log, action) for action in log.events_of(Action)}
    for said in read:
        reply = replies[said.seq]
        (reply.thought if said.said_in == "thought" else reply.speech).append(said)
    for claim in claims:
        replies[claim.seq].claims.append(claim)

    mistakes: list[Mistake] = []
    lies: dict[tuple[object, ...], Mistake] = {}
    poses: dict[int, list[Assertion]] = defaultdict(list)
    for reply in replies.values():
        seat = reply.action.seat
        poses[seat] += [said for said in reply.thought if said.topic == "pretends"]
        for found in reply.findings(poses[seat]):
            if found.standing == "mistake":
                mistakes.append(found)
                continue
            told = (seat, found.topic, found.target, found.stated)
            if told not in lies or lies[told].standing != found.standing == "bluff":
                lies[told] = found
    return [*mistakes, *lies.values()]


class _Reply:
    """What one decision asserts: in its thought, in its speech, and in its stated claims."""

    def __init__(self, log: GameLog, action: Action) -> None:
        self._log, self.action = log, action
        self._role = log.roles[action.seat]
        self.thought: list[Assertion] = []
        self.speech: list[Assertion] = []
        self.claims: list[Assertion] = []

    def findings(self, poses: list[Assertion]) -> Iterator[Mistake]:
        """`poses` are the pretences that the seat's thoughts have shown so far."""
        listed: list[Assertion] = []
        for first, second in combinations(self.speech, 2):
            if _exclude(first, second) and not any(_agree(second, other) for other in listed):
                listed += [first, second]
                yield self._two_stories(first, second)
        believed = [said for said in self.thought if self._is_meant(said, poses)]
        for said in [*believed, *self.speech, *self.claims]:
            why = refutation(self._log, said)
            if why is None or any(_agree(said, other) for other in listed):
                continue
            listed.append(said)
            yield Mistake(
                _KINDS[said.topic],
                self.action.seat,
                said.seq,
                said.quote,
                against=why.against,
                standing=self._standing(said),
                said_in=said.said_in,
                target=said.target,
                topic=said.topic,
                stated=said.value,
                known=why.known,
            )

    def _is_meant(self, said: Assertion, poses: list[Assertion]) -> bool:
        """Not so where the thought rehearses a lie, or stays in a character that it took up."""
        if said.topic == "role":
            in_character = any(pose.seq == said.seq or _fits(said, pose) for pose in poses)
            return not in_character and not any(_exclude(said, true) for true in self._truths())
        if said.topic not in POWERS:
            return not self._lies_about(said.target)
        rehearsed = any(
            pose.seq == said.seq and (said.quote in pose.quote or pose.quote in said.quote)
            for pose in poses
        )
        return self._role in POWERS[said.topic] and not rehearsed

    def _standing(self, said: Assertion) -> Standing:
        if said.said_in == "thought":
            return "mistake"
        return "bluff" if self._knows_better(said) else "not_established"

    def _knows_better(self, said: Assertion) -> bool:
        truths = self._truths()
        if self._lies_about(said.target) or any(_corrects(true, said) for true in truths):
            return True
        if said.topic not in _OWN:
            return False
        # Whoever knows its own role knows which deeds it cannot have done.
        beyond_it = said.topic in POWERS and self._role not in POWERS[said.topic]
        knows_role = any(t.topic == "role" and (t.role or t.camp == "wolves") for t in truths)
        return (beyond_it and knows_role) or any(true.topic == "pretends" for true in truths)

    def _lies_about(self, target: int | None) -> bool:
        return bool(target) and any(
            (said.topic, said.target) == ("pretends", target) for said in self.thought
        )

    def _truths(self) -> list[Assertion]:
        return [said for said in self.thought if refutation(self._log, said) is None]

    def _two_stories(self, first: Assertion, second: Assertion) -> Mistake:
        text = words_of(self.action, "speech")
        first, second = sorted((first, second), key=lambda said: text.index(said.quote))
        end = max(text.index(said.quote) + len(said.quote) for said in (first, second))
        quote = text[text.index(first.quote) : end]
        if len(quote) - len(first.quote) - len(second.quote) > _LONGEST_GAP:
            quote = f"{first.quote} … {second.quote}"
        return Mistake(
            "two_stories",
            self.action.seat,
            first.seq,
            quote,
            against=(first.seq,),
            said_in="speech",
            target=first.target,
            topic=second.topic,
            stated=second.value,
            known=first.value,
        )


def _fits(one: Assertion, other: Assertion) -> bool:
    """Whether their roles and camps can be one seat's."""
    if one.role and other.role:
        return is_same_role(one.role, other.role)
    camps = {camp_of(said.role) if said.role else said.camp for said in (one, other)}
    return len(camps - {None}) < 2


def _agree(one: Assertion, other: Assertion) -> bool:
    first, second = ((a.topic, a.target, a.voted_for, a.rule) for a in (one, other))
    return first == second and _fits(one, other)


def _exclude(one: Assertion, other: Assertion) -> bool:
    if one.target != other.target:
        return False
    if one.topic == other.topic:
        return one.topic in ("role", "checked") and not _fits(one, other)
    return {one.topic, other.topic} == {"dead", "alive"}


def _corrects(true: Assertion, false: Assertion) -> bool:
    if true.topic == false.topic == "voted":
        return true.target == false.target
    return _exclude(true, false) or true.topic == false.topic in ("saved", "poisoned")
