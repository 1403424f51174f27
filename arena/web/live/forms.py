from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from pydantic import ConfigDict, Field

from arena.seats.models import LONGEST_NAME
from games.core.records import Record, Text, printable
from games.werewolf.agents.beliefs import read_beliefs, read_claims
from games.werewolf.agents.reading import MAX_TEXT
from games.werewolf.rules.board import builtin_boards
from games.werewolf.rules.decisions import Answer, Choice
from games.werewolf.rules.view import SeatView

LONGEST_SPEECH = 800


class SittingForm(forms.Form):
    name = forms.CharField(
        label=_("Your name, if you like"), max_length=LONGEST_NAME, required=False
    )
    agreed = forms.BooleanField(required=False)

    def clean_name(self) -> str:
        return " ".join(printable(self.cleaned_data["name"]).split())


class OpenSeatForm(SittingForm):
    board = forms.ChoiceField(choices=lambda: [(name, name) for name in builtin_boards()])


class Move(Record):
    """What a player's page sends. Beliefs and claims are read as a model's are."""

    turn: int
    choice: Choice | None = None
    target: int | None = None
    text: Text = Field(default="", max_length=LONGEST_SPEECH)
    claims: Any = None
    beliefs: Any = None

    def answer(self, view: SeatView) -> Answer:
        return Answer(
            choice=self.choice,
            target=self.target,
            text=self.text.strip(),
            claims=read_claims(self.claims, view),
            player_beliefs=read_beliefs(self.beliefs, view) or None,
        )


class AgentMove(Move):
    """What an outside agent sends. It has a model's room, and is scored as one."""

    # A misspelt field would otherwise be a pass.
    model_config = ConfigDict(extra="forbid", strict=True)

    text: Text = Field(default="", max_length=MAX_TEXT)
    reasoning: Text = Field(default="", max_length=MAX_TEXT)

    def answer(self, view: SeatView) -> Answer:
        answer = super().answer(view)
        # No beliefs count as unknown, so an agent cannot choose the moves on which it is scored.
        thoughts = {
            "reasoning": self.reasoning.strip() or None,
            "player_beliefs": answer.player_beliefs or (),
        }
        return answer.model_copy(update=thoughts)
