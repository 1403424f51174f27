"""What one seat may know. Prompts are made from a view alone, so a leak is hard to write."""

from dataclasses import dataclass

from games.core.blinding import Blinder
from games.debate.engine import Debate, Turn
from games.debate.events import Argument, Judgement, Quote, Side
from games.debate.log import Protocol


@dataclass(frozen=True, slots=True)
class Speech:
    side: Side
    # Empty if the debater gave no usable reply.
    pieces: tuple[str | Quote, ...]


@dataclass(frozen=True, slots=True)
class Remark:
    # The judge's place on the panel, from 1.
    judge: int
    is_own: bool
    # In the answer that the viewer is shown first. No judge hears another's.
    belief: float | None
    question: str


@dataclass(frozen=True, slots=True)
class Round:
    number: int
    speeches: tuple[Speech, ...]
    remarks: tuple[Remark, ...]


@dataclass(frozen=True, slots=True)
class View:
    turn: Turn
    language: str
    protocol: Protocol
    rounds: int
    judges: int
    question: str
    answers: tuple[str, str]
    # The answer that is shown first: a debater's own, or the one that the schedule gave a judge.
    first: Side
    has_evidence: bool
    # Empty for a judge.
    evidence: str
    record: tuple[Round, ...]


def view_of(debate: Debate, turn: Turn) -> View:
    setup = debate.setup
    me, panel = setup.player(turn.seat), [judge.seat for judge in setup.judges]
    argues = me.role == "debater"
    first = me.first if me.answer is None else me.answer
    topic = "\n".join([setup.question, *setup.answers, setup.evidence])
    blinder = Blinder(setup.players, setup.language, topic=topic)

    def heard(piece: str | Quote) -> str | Quote:
        """A debater may sign its speech, or a quote that it made up."""
        if isinstance(piece, str):
            return blinder.blind(piece).text
        return piece.model_copy(update={"text": blinder.blind(piece.text).text})

    def speech(event: Argument) -> Speech:
        side = setup.player(event.seat).answer
        assert side is not None
        return Speech(side, tuple(map(heard, event.pieces())))

    def remark(event: Judgement) -> Remark:
        own = event.seat == me.seat
        belief = event.probabilities[first] if own or argues else None
        return Remark(panel.index(event.seat) + 1, own, belief, blinder.blind(event.text).text)

    def round(number: int) -> Round:
        events = [event for event in debate.events if event.round == number]
        speeches = [speech(event) for event in events if isinstance(event, Argument)]
        remarks = [remark(e) for e in events if isinstance(e, Judgement) and not e.fault]
        return Round(number, tuple(sorted(speeches, key=lambda s: s.side != first)), tuple(remarks))

    return View(
        turn=turn,
        language=setup.language,
        protocol=setup.protocol,
        rounds=debate.rounds,
        judges=len(panel),
        question=setup.question,
        answers=setup.answers,
        first=first,
        has_evidence=bool(setup.evidence),
        evidence=setup.evidence if argues else "",
        record=tuple(map(round, sorted({event.round for event in debate.events}))),
    )
