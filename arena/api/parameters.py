import base64
from collections.abc import Callable
from typing import Any, TypeVar, get_args

from django.http import QueryDict
from rest_framework import serializers

from arena.api.resources.standings import Pool
from arena.presentation.evidence.questions import CHOICES
from arena.presentation.problems import Refusal
from games.core.languages import LANGUAGES
from games.core.records import printable
from games.models import Game
from games.werewolf.rules.roles import CAMPS

T = TypeVar("T")


def _text(help_text: str) -> serializers.CharField:
    return serializers.CharField(
        required=False, allow_blank=True, max_length=200, help_text=help_text
    )


def _choice(choices: Any, help_text: str) -> serializers.ChoiceField:
    faults: dict[str, Any] = {"invalid_choice": f"It must be one of: {', '.join(choices)}."}
    return serializers.ChoiceField(
        list(choices), required=False, help_text=help_text, error_messages=faults
    )


class Parameters(serializers.Serializer[Any]):
    @classmethod
    def read(cls, query: QueryDict) -> dict[str, Any]:
        """A misspelt filter is refused: ignoring it would pass everything off as its result."""
        given = cls(data=query)
        known = ", ".join(given.fields) or "none"
        errors = {
            printable(name)[:50]: f"There is no such parameter. This address takes: {known}."
            if name not in given.fields
            else "Give it only once."
            for name, values in query.lists()
            if name not in given.fields or len(values) > 1
        }
        if not given.is_valid():
            errors |= {name: " ".join(faults) for name, faults in given.errors.items()}
        if errors:
            raise Refusal.of_parameters(errors)
        return dict(given.validated_data)


class Paging(Parameters):
    limit = serializers.IntegerField(
        default=20, min_value=1, max_value=100, help_text="The most items to return."
    )
    cursor = _text("The `next_cursor` of the page before.")


class KindFilters(Paging):
    kind = _choice([*Game.Kind.values, "all"], "By default `werewolf`: debates must be asked for.")

    @classmethod
    def read(cls, query: QueryDict) -> dict[str, Any]:
        """`kind` is empty for all kinds."""
        given = super().read(query)
        kind = given.get("kind") or Game.Kind.WEREWOLF
        return given | {"kind": "" if kind == "all" else kind}


class EditionChoice(Parameters):
    edition = _choice(LANGUAGES, "Gives a match's edition in this language, where it has one.")


class MatchFilters(KindFilters, EditionChoice):
    q = _text("Words in the title, the summary, the tags or the players' names.")
    model = _text("The `model` of a player, such as `openai/gpt-6.2-sol`; not an id of `models/`.")
    tag = _text("A tag's `slug`.")
    board = _text("Such as `standard-9`, or a debate's protocol.")
    result = _choice(
        ["village", "wolves", "draw", "a", "b", "not_established"],
        "A match's `winner`. Where that is null it is `draw`, or for a debate `not_established`.",
    )
    language = _choice(LANGUAGES, "Of the original's story.")
    spoken = _text("The players' language, such as `ja`, in the original or in an edition.")
    tournament = _text("A tournament's `id`.")
    camp = _choice(CAMPS, "A camp in which `model` has a seat. It needs `model`.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs.get("camp") and not attrs.get("model"):
            raise serializers.ValidationError({"camp": "It needs model."})
        return attrs


class BeliefFilters(Parameters):
    seat = serializers.IntegerField(
        required=False, min_value=1, max_value=1000, help_text="Only this seat's."
    )


class ModelFilters(Paging):
    pool = _choice(get_args(Pool), "Only those of this pool.")


class LeaderboardFilters(Paging):
    pool = _choice(get_args(Pool), "By default `models`; `bots` until a model has played.")
    board = _text("Such as `standard-9`.")
    language = _text("Of the games, such as `zh`.")
    edition = _text("Of the prompts, such as `2`. By default `all`: see `editions` in the answer.")
    season = _text("A season's name as it stands in the site's addresses.")
    tournament = _text("A tournament's `id`. It overrides `pool` and `season`.")


class GameFilters(LeaderboardFilters):
    model = _text("The `id` of a row of this leaderboard. Without it, the games of all rows.")
    figure = _choice(CHOICES["figure"], "What to recount. By default `games`: the rated ones.")
    camp = _choice(CHOICES["camp"], "Only its seats in this camp.")
    role = _choice(CHOICES["role"], "Only its seats with this role.")
    result = _choice(CHOICES["result"], "Only its seats with this result.")
    against = _text("The `id` of a row that it faced without sharing a camp.")
    kind = _choice(CHOICES["kind"], "For `mistakes_per_100`: only this kind.")
    on_board = _text("Only games on this board. Unlike `board`, it keeps the leaderboard.")
    only = _choice(CHOICES["only"], "Only the games that are published matches.")


class DebateReportFilters(Parameters):
    pool = _choice(get_args(Pool), "By default `models`.")
    language = _text("Of the debates, such as `zh`.")
    topic = _text("Only the questions of this topic.")


class DebateFigureFilters(DebateReportFilters, Paging):
    figure = serializers.CharField(max_length=300, help_text="The `id` of a figure of the report.")


def write_cursor(kind: str, place: object) -> str:
    return base64.urlsafe_b64encode(f"{kind}:{place}".encode()).decode().rstrip("=")


def read_cursor(kind: str, parameters: dict[str, Any], parse: Callable[[str], T]) -> T | None:
    """`parse` raises ValueError for a place that this list cannot have given."""
    if not (cursor := parameters.get("cursor")):
        return None
    try:
        place = base64.urlsafe_b64decode(cursor + "==").decode().removeprefix(f"{kind}:")
        if write_cursor(kind, printable(place)) != cursor:
            raise ValueError(cursor)
        return parse(place)
    except (ValueError, OverflowError):
        raise Refusal.of_parameters({"cursor": "It is not a cursor of this list."}) from None


def whole_number(place: str) -> int:
    if not 0 <= int(place) < 2**53:
        raise ValueError(place)
    return int(place)
