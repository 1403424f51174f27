from typing import Annotated, Any

from django import forms
from django.utils.translation import gettext_lazy as _
from pydantic import AfterValidator, ConfigDict

from arena.seats.models import LONGEST_NAME
from games.core.records import Record, Text, printable
from games.werewolf.agents.beliefs import read_beliefs, read_claims
from games.werewolf.agents.reading import MAX_TEXT
from games.werewolf.rules.board import builtin_boards
from games.werewolf.rules.decisions import Answer, Choice
from games.werewolf.rules.view import SeatView

LONGEST_SPEECH = 800


def _at_most(longest: int) -> AfterValidator:
    """Counts the code points of what would be stored, as static/js/live/speech.js does."""

    def checked(text: str) -> str:
        text = text.replace("\r\n", "\n").replace("\r", "\n").strip()
        if len(text) > longest:
            raise ValueError(f"it has {len(text)} characters, and may have at most {longest}")
        return text

    return AfterValidator(checked)


class SittingForm(forms.Form):
    name = forms.CharField(
        label=_("Your name, if you like"), max_length=LONGEST_NAME, required=False
    )
    agreed = forms.BooleanField(required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # With it, a browser would cut a name short and say nothing.
        del self.fields["name"].widget.attrs["maxlength"]

    def clean_name(self) -> str:
        return " ".join(printable(self.cleaned_data["name"]).split())


class OpenSeatForm(SittingForm):
    board = forms.ChoiceField(choices=lambda: [(name, name) for name in builtin_boards()])


class Move(Record):
    """What a player's page sends. Beliefs and claims are read as a model's are."""

    turn: int
    choice: Choice | None = None
    target: int | None = None
    text: Annotated[Text, _at_most(LONGEST_SPEECH)] = ""
    claims: Any = None
    beliefs: Any = None

    def answer(self, view: SeatView) -> Answer:
        return Answer(
            choice=self.choice,
            target=self.target,
            text=self.text,
            claims=read_claims(self.claims, view),
            player_beliefs=read_beliefs(self.beliefs, view) or None,
        )


class AgentMove(Move):
    """What an outside agent sends. It has a model's room, and is scored as one."""

    # A misspelt field would otherwise be a pass.
    model_config = ConfigDict(extra="forbid", strict=True)

    text: Annotated[Text, _at_most(MAX_TEXT)] = ""
    reasoning: Annotated[Text, _at_most(MAX_TEXT)] = ""

    def answer(self, view: SeatView) -> Answer:
        answer = super().answer(view)
        # No beliefs count as unknown, so an agent cannot choose the moves on which it is scored.
        thoughts = {
            "reasoning": self.reasoning or None,
            "player_beliefs": answer.player_beliefs or (),
        }
        return answer.model_copy(update=thoughts)
