"""The events of a log. Their JSON names are a contract: see docs/log.md."""

from typing import Annotated, Literal

from pydantic import Field

from games.core.records import Record, Seat, Text, omitted_if
from games.werewolf.rules.beliefs import Belief, Claims
from games.werewolf.rules.roles import Camp, Role

Phase = Literal["night", "day"]
Audience = Literal["all"] | tuple[Seat, ...]
Cause = Literal["knife", "poison", "exile", "shot", "self_destruct", "challenge"]
SpeechKind = Literal["discussion", "runoff", "last_words", "campaign"]
VoteKind = Literal["exile", "sheriff"]
Attempt = Literal[1, 2]
Direction = Literal["ascending", "descending"]
WinType = Literal["wolves_out", "gods_out", "villagers_out", "all_out", "parity", "draw"]
Fault = Literal["invalid_reply"]


class BaseEvent(Record):
    seq: int = Field(ge=0)
    round: int = Field(ge=0, le=1000)
    phase: Phase
    type: str
    seen_by: Audience

    def is_seen_by(self, seat: int) -> bool:
        return self.seen_by == "all" or seat in self.seen_by


class Action(BaseEvent):
    """A decision that a player made. Decisions asked at the same moment share a `step`."""

    seat: Seat
    step: int = Field(ge=0, le=1_000_000)
    reasoning: Text | None = omitted_if(None)
    # None is no snapshot (people, imports); an empty list is a snapshot of unknowns.
    player_beliefs: tuple[Belief, ...] | None = omitted_if(None)
    fault: Fault | None = omitted_if(None)


class Guard(Action):
    type: Literal["guard"] = "guard"
    target: Seat | None


class WolfChat(Action):
    type: Literal["wolf_chat"] = "wolf_chat"
    text: Text


class KillVote(Action):
    type: Literal["kill_vote"] = "kill_vote"
    target: Seat | None


class Kill(BaseEvent):
    type: Literal["kill"] = "kill"
    target: Seat | None


class Potion(Action):
    type: Literal["potion"] = "potion"
    kind: Literal["antidote", "poison", "none"]
    target: Seat | None = None


class Check(Action):
    type: Literal["check"] = "check"
    target: Seat | None
    result: Camp | None = None


class Dawn(BaseEvent):
    type: Literal["dawn"] = "dawn"
    targets: tuple[Seat, ...]
    saved: Seat | None = omitted_if(None, description="In imports: whom all are told was saved.")


class Death(BaseEvent):
    type: Literal["death"] = "death"
    target: Seat
    cause: Cause


class Speech(Action):
    type: Literal["speech"] = "speech"
    kind: SpeechKind
    text: Text
    claims: Claims | None = omitted_if(None)
    to: Seat | None = omitted_if(None, description="In imports: whom it asks or answers.")


class Ballot(Action):
    type: Literal["ballot"] = "ballot"
    kind: VoteKind
    attempt: Attempt
    target: Seat | None


class ShownBallot(Record):
    seat: Seat
    target: Seat | None
    weight: float = omitted_if(1.0, gt=0, le=10, description="1.5 for the sheriff.")


class Tally(BaseEvent):
    type: Literal["tally"] = "tally"
    kind: VoteKind
    attempt: Attempt
    ballots: tuple[ShownBallot, ...]
    target: Seat | None

    def counts(self) -> dict[int, float]:
        return count_votes(self.ballots)

    def tied(self) -> list[int]:
        """The seats that share the most votes, if that left the vote undecided."""
        counts = self.counts()
        leaders = [seat for seat, votes in counts.items() if votes == max(counts.values())]
        return leaders if self.target is None and len(leaders) > 1 else []


class Shot(Action):
    type: Literal["shot"] = "shot"
    target: Seat | None


class SelfDestruct(Action):
    type: Literal["self_destruct"] = "self_destruct"


class Challenge(Action):
    """The knight shows his card. All learn the target's camp, and one of the two dies."""

    type: Literal["challenge"] = "challenge"
    target: Seat
    result: Camp

    @property
    def loser(self) -> int:
        return self.target if self.result == "wolves" else self.seat


class IdiotReveal(BaseEvent):
    type: Literal["idiot_reveal"] = "idiot_reveal"
    target: Seat


class Will(Record):
    """A dead seer's last result, which the moderator makes public. Unlike a claim, it is true."""

    seat: Seat
    camp: Camp


class Reveal(BaseEvent):
    """A role shown at death, under the rules of some imported games."""

    type: Literal["reveal"] = "reveal"
    target: Seat
    role: Role
    will: Will | None = omitted_if(None)


class Candidacy(Action):
    type: Literal["candidacy"] = "candidacy"
    runs: bool


class Withdrawal(Action):
    type: Literal["withdrawal"] = "withdrawal"
    withdraws: bool


class Candidates(BaseEvent):
    """Who stands for sheriff: after the declarations, and again after the withdrawals."""

    type: Literal["candidates"] = "candidates"
    targets: tuple[Seat, ...]


class Sheriff(BaseEvent):
    """The outcome of the election."""

    type: Literal["sheriff"] = "sheriff"
    target: Seat | None


class SpeechOrder(Action):
    type: Literal["speech_order"] = "speech_order"
    direction: Direction | None


class Badge(Action):
    """The dead sheriff passes the badge on, or tears it up."""

    type: Literal["badge"] = "badge"
    target: Seat | None


class GameOver(BaseEvent):
    type: Literal["game_over"] = "game_over"
    winner: Camp | None
    win_type: WinType


Event = Annotated[
    Guard
    | WolfChat
    | KillVote
    | Kill
    | Potion
    | Check
    | Dawn
    | Death
    | Speech
    | Ballot
    | Tally
    | Shot
    | SelfDestruct
    | Challenge
    | IdiotReveal
    | Reveal
    | Candidacy
    | Withdrawal
    | Candidates
    | Sheriff
    | SpeechOrder
    | Badge
    | GameOver,
    Field(discriminator="type"),
]


# A match over events ends in `assert_never`, or gives what it passes over to a variable of those
# types, so that mypy lists each place where a new type must be thought about.
Night = Guard | WolfChat | KillVote | Kill | Potion | Check | Dawn
Debate = Speech | Ballot | Tally
Election = Candidacy | Withdrawal | Candidates | Sheriff | SpeechOrder | Badge


def count_votes(ballots: tuple[ShownBallot, ...]) -> dict[int, float]:
    """Votes for each seat that got any, the most first."""
    counts: dict[int, float] = {}
    for ballot in ballots:
        if ballot.target is not None:
            counts[ballot.target] = counts.get(ballot.target, 0) + ballot.weight
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))


def seats_named(event: BaseEvent) -> set[int]:
    """Every seat that an event refers to in a field."""
    named = [getattr(event, field, None) for field in ("seat", "target", "to", "saved")]
    named += getattr(event, "targets", ())
    if event.seen_by != "all":
        named += event.seen_by
    if isinstance(event, Action):
        named += [belief.seat for belief in event.player_beliefs or ()]
    if isinstance(event, Speech) and event.claims:
        named += [check.seat for check in event.claims.checks]
    if isinstance(event, Reveal) and event.will:
        named.append(event.will.seat)
    if isinstance(event, Tally):
        named += [seat for ballot in event.ballots for seat in (ballot.seat, ballot.target)]
    return {seat for seat in named if seat is not None}
