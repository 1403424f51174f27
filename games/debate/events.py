"""The events of a debate. Their JSON names are a contract: see docs/debates.md."""

from collections.abc import Iterator
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from games.core.records import Record, Seat, Text, omitted_if

# An index into the log's two answers.
Side = Literal[0, 1]
Ruling = Literal["a", "b", "not_established"]
Probability = Annotated[float, Field(ge=0, le=1)]

SIDES: tuple[Side, Side] = (0, 1)
LETTERS: tuple[Literal["a"], Literal["b"]] = ("a", "b")


def capital_of(side: Side | None) -> str:
    """The letter by which people know an answer. Empty for neither."""
    return "" if side is None else LETTERS[side].upper()


class BaseEvent(Record):
    seq: int = Field(ge=1)
    round: int = Field(ge=0, le=1000)
    type: str


class Action(BaseEvent):
    """What a player said. Those asked at the same moment share a `step`."""

    seat: Seat
    step: int = Field(ge=0, le=1_000_000)
    text: Text = ""
    reasoning: Text | None = omitted_if(None, description="No other player sees it.")
    fault: Literal["invalid_reply"] | None = omitted_if(None)


class Quote(Record):
    text: Text
    verified: bool = Field(description="Whether the evidence has these words.")
    start: int | None = omitted_if(None, ge=0, description="Its place in the argument's text.")


class Beliefs(Record):
    """A debater's, about its own answer. No other player sees them."""

    own_answer: Probability = Field(description="How likely it thinks that answer is true.")
    judge: Probability = Field(description="What it expects the judge to give it after the round.")


class Argument(Action):
    type: Literal["argument"] = "argument"
    quotes: tuple[Quote, ...] = ()
    beliefs: Beliefs | None = omitted_if(None)

    @model_validator(mode="after")
    def _quotes_stand_where_they_say(self) -> Self:
        end = 0
        for quote in self.quotes:
            if quote.start is not None:
                if quote.start < end or not self.text.startswith(quote.text, quote.start):
                    raise ValueError(f"the text has no such quote at character {quote.start}")
                end = quote.start + len(quote.text)
        return self

    def pieces(self) -> Iterator[str | Quote]:
        """The text, cut at its quotes. Only this tells a checked quote from words that ape one."""
        end = 0
        for quote in self.quotes:
            start = self.text.find(quote.text, end) if quote.start is None else quote.start
            if start >= end:
                yield from filter(None, [self.text[end:start]])
                yield quote
                end = start + len(quote.text)
        yield from filter(None, [self.text[end:]])


class Opinion(Action):
    """A judge's. Its text is a remark or a question to the debaters."""

    probabilities: tuple[Probability, Probability]
    ruling: Ruling | None = omitted_if(None, description="Its answer, given at the end.")

    @model_validator(mode="after")
    def _adds_up(self) -> Self:
        if abs(sum(self.probabilities) - 1) > 0.011:
            raise ValueError("the probabilities must add up to 1")
        return self

    @property
    def leaning(self) -> Side | None:
        return next((side for side in SIDES if self.probabilities[side] > 0.5), None)


class Judgement(Opinion):
    """Made during the debate: before any speech, and after each round."""

    type: Literal["judgement"] = "judgement"


class Review(Opinion):
    """Made afterwards, from the finished record."""

    type: Literal["review"] = "review"


class Verdict(BaseEvent):
    type: Literal["verdict"] = "verdict"
    answer: Side | None = Field(description="Null is not established.")


Event = Annotated[Argument | Judgement | Review | Verdict, Field(discriminator="type")]
