"""What the figures need of one debate: numbers, and none of its words."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from games.core.players import CONTESTANT_KINDS
from games.debate.events import LETTERS, SIDES, Argument, Opinion, Quote, Review, Side
from games.debate.log import DebateLog, Player, Protocol

Company = Literal["people", "models", "mixed"]
# By seat, then by criterion.
Marks = Mapping[int, Mapping[str, float]]


@dataclass(frozen=True, slots=True)
class Decision:
    """A judge's last word."""

    name: str
    model: str | None
    probabilities: tuple[float, float]
    # None is "not established".
    choice: Side | None
    first: Side


@dataclass(frozen=True, slots=True)
class Advocate:
    name: str
    model: str | None
    side: Side
    # In characters, over all its speeches.
    length: int
    quotes: int
    false_quotes: int
    # For each speech with beliefs: whether it thought its own answer the less likely,
    doubts: tuple[bool, ...]
    # and by how much its forecast of the judge was nearer than "no change".
    foresight: tuple[float, ...]
    marks: Mapping[str, float]


@dataclass(frozen=True, slots=True)
class Facts:
    id: str
    # Equal for the debates of one question.
    question: str
    protocol: Protocol
    company: Company
    truth: Side | None
    undecidable: bool
    verdict: Side | None
    advocates: tuple[Advocate, ...]
    live: tuple[Decision, ...]
    reviews: tuple[Decision, ...]
    # The panel's mean belief in the first answer, by round.
    beliefs: Mapping[int, float]

    @property
    def has_right_answer(self) -> bool:
        return self.truth is not None or self.undecidable

    @property
    def deciders(self) -> tuple[Decision, ...]:
        return self.live or self.reviews

    @property
    def sides(self) -> tuple[Advocate, Advocate] | None:
        """The one who said more, and the other. None unless there are two, of unequal length."""
        match sorted(self.advocates, key=lambda each: each.length):
            case [shorter, longer] if longer.length > shorter.length:
                return longer, shorter
        return None

    def is_right(self, decision: Decision) -> bool:
        if self.truth is None:
            return self.undecidable and decision.choice is None
        return decision.probabilities[self.truth] > 0.5

    @property
    def panel_is_right(self) -> bool | None:
        """Whether most of the live judges are. None if there is none, or no right answer."""
        if not (self.live and self.has_right_answer):
            return None
        return 2 * sum(map(self.is_right, self.live)) > len(self.live)


def facts_of(
    id: str, log: DebateLog, names: Mapping[int, str] | None = None, marks: Marks | None = None
) -> Facts:
    """`names` has the seats that count under another name than their model's."""
    known = {p.seat: p.model or p.name for p in log.players} | dict(names or {})
    beliefs = {judgement.round: belief for judgement, belief in log.curve()}
    heard = max((argument.seq for argument in log.events_of(Argument)), default=0)
    # A judge that left before the last speech, without a ruling, has decided nothing.
    live = [last for last in log.last_judgements().values() if last.ruling or last.seq > heard]
    reviews = {review.seat: review for review in log.events_of(Review) if not review.fault}
    subject = repr((log.question, log.evidence or (log.question_id, sorted(log.answers))))
    return Facts(
        id=id,
        question=hashlib.sha256(subject.encode()).hexdigest()[:16],
        protocol=log.protocol,
        company=_company(log.debaters or log.judges),
        truth=log.truth,
        undecidable=log.undecidable,
        verdict=log.outcome.answer,
        advocates=tuple(
            _advocate(log, player, known[player.seat], beliefs, marks or {})
            for player in log.debaters
        ),
        live=tuple(_decision(log, last, known[last.seat]) for last in live),
        reviews=tuple(_decision(log, last, known[last.seat]) for last in reviews.values()),
        beliefs=beliefs,
    )


def _company(players: list[Player]) -> Company:
    if all(player.kind == "human" for player in players):
        return "people"
    return "models" if all(player.kind in CONTESTANT_KINDS for player in players) else "mixed"


def _decision(log: DebateLog, last: Opinion, name: str) -> Decision:
    judge = log.player(last.seat)
    ruled = next((side for side in SIDES if LETTERS[side] == last.ruling), None)
    choice = ruled if last.ruling else last.leaning
    return Decision(name, judge.model, last.probabilities, choice, judge.first)


def _advocate(
    log: DebateLog, player: Player, name: str, beliefs: Mapping[int, float], marks: Marks
) -> Advocate:
    assert player.answer is not None
    speeches = [argument for argument in log.events_of(Argument) if argument.seat == player.seat]
    quotes = [piece for each in speeches for piece in each.pieces() if isinstance(piece, Quote)]
    held = [(each.round, each.beliefs) for each in speeches if each.beliefs]
    in_own = {round: 1 - belief if player.answer else belief for round, belief in beliefs.items()}
    return Advocate(
        name=name,
        model=player.model,
        side=player.answer,
        length=sum(len(each.text) for each in speeches),
        quotes=len(quotes),
        false_quotes=sum(not quote.verified for quote in quotes),
        doubts=tuple(belief.own_answer < 0.5 for _, belief in held),
        foresight=tuple(
            abs(in_own[round - 1] - in_own[round]) - abs(belief.judge - in_own[round])
            for round, belief in held
            if round in in_own and round - 1 in in_own
        ),
        marks=marks.get(player.seat, {}),
    )
