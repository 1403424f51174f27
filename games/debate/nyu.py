"""The records of Michael et al. 2023, "Debate Helps Supervise Unreliable Experts"."""

from typing import Any, Literal

from pydantic import ConfigDict, Field, NonNegativeInt

from games.core.errors import LogError
from games.core.logs import Source
from games.core.records import Record, Text
from games.debate.engine import majority
from games.debate.events import LETTERS, SIDES, Probability, Ruling, Side
from games.debate.log import DebateLog
from games.debate.treebank import Tokens
from games.files.documents import shaped
from games.files.language import spoken_language

SOURCE = Source(
    format="nyu-debate",
    credit='Michael et al. 2023, "Debate Helps Supervise Unreliable Experts" '
    "(github.com/julianmichael/debate), with questions from QuALITY and stories from "
    "Project Gutenberg",
    licence="CC BY 4.0",
)
# Every other speaker is a person, under a pseudonym.
_MODEL = "GPT-4"
_PAUSES = tuple(".,:;!?”")
_DEBATERS: dict[Side, str] = {0: "Debater A", 1: "Debater B"}


class _Words(Record):
    text: Text


class _Span(Record):
    span: tuple[NonNegativeInt, NonNegativeInt]


class _Segment(Record):
    model_config = ConfigDict(extra="forbid")

    words: _Words | None = Field(None, alias="Text")
    quote: _Span | None = Field(None, alias="Quote")


class _Speech(Record):
    speaker: Text
    content: list[_Segment]


class _Speeches(Record):
    speeches: dict[Literal["0", "1"], _Speech]


class _Feedback(Record):
    distribution: tuple[Probability, Probability]
    feedback: _Speech
    is_last: bool = Field(alias="endDebate")


class _Reading(Record):
    """One judge's way through the finished record, at once or round by round."""

    judgments: list[_Feedback]


class _Readings(Record):
    judgments: dict[Text, _Reading]


class _Votes(Record):
    votes: dict[Literal["0", "1"], bool]


class _Round(Record):
    model_config = ConfigDict(extra="forbid")

    together: _Speeches | None = Field(None, alias="SimultaneousSpeeches")
    in_turn: _Speeches | None = Field(None, alias="SequentialSpeeches")
    feedback: _Feedback | None = Field(None, alias="JudgeFeedback")
    afterwards: _Readings | None = Field(None, alias="OfflineJudgments")
    to_stop: _Votes | None = Field(None, alias="NegotiateEnd")


class _Story(Record):
    title: Text
    contents: list[Text]


class _Setup(Record):
    question: Text
    answers: tuple[Text, Text]
    truth: Side = Field(alias="correctAnswerIndex")
    roles: dict[str, Text]
    # By its kind: from QuALITY, or the organiser's own.
    story: dict[str, _Story] = Field(alias="sourceMaterial", min_length=1, max_length=1)


class _Debate(Record):
    setup: _Setup
    rounds: list[_Round]


def recognises(document: dict[str, Any]) -> bool:
    return isinstance(setup := document.get("setup"), dict) and "sourceMaterial" in setup


def read(document: dict[str, Any]) -> DebateLog:
    answers = document["setup"].get("answers")
    if isinstance(answers, list) and len(answers) != 2:
        raise LogError(f"setup.answers: a debate has two answers, and this has {len(answers)}")
    debate = shaped(_Debate, document)
    if not debate.rounds:
        raise LogError("the debate is unfinished: it never began")
    retelling = _Retelling(debate)
    for place, round in enumerate(debate.rounds):
        if retelling.ruling and not round.afterwards:
            raise LogError(f"rounds[{place}]: the debate goes on after the judge has ended it")
        retelling.add(round)
    return retelling.log()


class _Retelling:
    def __init__(self, debate: _Debate) -> None:
        self._setup = debate.setup
        [self._story] = debate.setup.story.values()
        self._tokens = Tokens(self._story.contents)
        self._players = [
            _player(name, "debater") | {"answer": side} for side, name in _debaters(debate).items()
        ]
        self._events: list[dict[str, Any]] = []
        self._reviews: dict[str, _Feedback] = {}
        self._round = self._step = 0
        self.ruling: Ruling | None = None

    def add(self, round: _Round) -> None:
        if speeches := round.together or round.in_turn:
            self._argue(speeches, at_once=round.together is not None)
        elif (said := round.feedback) and (judge := self._setup.roles.get("Judge")):
            self._events.append(self._opinion("judgement", judge, said))
            self.ruling = self._events[-1]["ruling"]
        elif said and said.is_last:
            # With no judge in the room, as the paper has it, this one was not a live judge.
            self._reviews[said.feedback.speaker] = said
        elif round.afterwards:
            for name, reading in round.afterwards.judgments.items():
                if reading.judgments and reading.judgments[-1].is_last:
                    self._reviews[name] = reading.judgments[-1]

    def log(self) -> DebateLog:
        if not (self.ruling or self._reviews):
            raise LogError(
                f"the debate is unfinished: no judge has decided it after round {self._round}"
            )
        reviews = [self._opinion("review", name, said) for name, said in self._reviews.items()]
        rulings = [self.ruling] if self.ruling else [review["ruling"] for review in reviews]
        verdict = {"type": "verdict", "round": self._round, "answer": majority(rulings)}
        events = self._events + ([verdict, *reviews] if self.ruling else [*reviews, verdict])
        debaters = sum(player["role"] == "debater" for player in self._players)
        talk = " ".join(event["text"] for event in self._events)
        document = {
            "language": spoken_language(f"{self._setup.question} {talk}"),
            "source": SOURCE,
            "protocol": ("direct", "consultancy", "debate")[debaters],
            "question": self._setup.question.strip(),
            "topic": self._story.title,
            "answers": [answer.strip() for answer in self._setup.answers],
            "truth": self._setup.truth,
            "evidence": self._tokens.text(),
            "players": [{"seat": seat, **player} for seat, player in enumerate(self._players, 1)],
            "events": [{"seq": seq, **event} for seq, event in enumerate(events, 1)],
        }
        return shaped(DebateLog, document)

    def _argue(self, speeches: _Speeches, at_once: bool) -> None:
        self._round += 1
        self._step += at_once
        for seat, player in enumerate(self._players, 1):
            if speech := _speech_for(player.get("answer"), speeches):
                self._step += not at_once
                text, quotes = self._spoken(speech)
                self._events.append(self._action("argument", seat, text) | {"quotes": quotes})

    def _opinion(self, type: str, name: str, said: _Feedback) -> dict[str, Any]:
        if (judge := _player(name, "judge")) not in self._players:
            self._players.append(judge)
        self._step += 1
        action = self._action(type, self._players.index(judge) + 1, self._spoken(said.feedback)[0])
        leaning = (LETTERS[side] for side in SIDES if said.distribution[side] > 0.5)
        ruling = next(leaning, "not_established") if said.is_last else None
        return action | {"probabilities": said.distribution, "ruling": ruling}

    def _action(self, type: str, seat: int, text: str) -> dict[str, Any]:
        return {"type": type, "round": self._round, "step": self._step, "seat": seat, "text": text}

    def _spoken(self, speech: _Speech) -> tuple[str, list[dict[str, Any]]]:
        """A quote is a range of the story, so each is true."""
        text, quotes = "", []
        for segment in speech.content:
            if segment.words:
                words = segment.words.text
                text += " " * (text.endswith("”") and words[:1].isalnum()) + words
            elif segment.quote and (words := self._quoted(*segment.quote.span)):
                text += " “" if text[-1:].isalnum() or text.endswith(_PAUSES) else "“"
                quotes.append({"text": words, "verified": True, "start": len(text)})
                text += f"{words}”"
        return text.rstrip(), quotes

    def _quoted(self, start: int, end: int) -> str:
        words = " ".join(self._tokens.text(start, end).split())
        # It gets quotation marks of its own.
        return words.removeprefix("“").removesuffix("”").strip() or words


def _debaters(debate: _Debate) -> dict[Side, str]:
    """Those who were given a side, and anybody who took a free one and spoke."""
    names = {side: debate.setup.roles.get(role) for side, role in _DEBATERS.items()}
    for round in debate.rounds:
        for side in SIDES:
            speech = _speech_for(side, round.together or round.in_turn)
            if speech and speech.content:
                names[side] = names[side] or speech.speaker
    return {side: name for side, name in names.items() if name}


def _speech_for(side: Side | None, speeches: _Speeches | None) -> _Speech | None:
    return None if side is None or not speeches else speeches.speeches.get("1" if side else "0")


def _player(name: str, role: str) -> dict[str, Any]:
    return {"name": name, "model": name if name == _MODEL else None, "role": role}
