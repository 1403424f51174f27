from datetime import datetime
from typing import Literal, Self

from pydantic import Field

from arena.presentation.evidence import counting
from arena.presentation.evidence.questions import result_of
from arena.presentation.resources import Page, Resource, Url
from arena.publishing.queries import url_of
from games import models
from games.core.players import PlayerKind
from games.queries.entrants import entrant_of
from games.werewolf.rules.events import WinType
from games.werewolf.rules.roles import Camp, Role

PARTS = ("log", "beliefs", "scores", "mistakes")


class GameSeat(Resource):
    seat: int
    model_id: str = Field(description="The `id` of its row, if a leaderboard lists it.")
    name: str = Field(description="Of that row.")
    kind: PlayerKind
    role: Role
    camp: Camp
    result: Literal["won", "drawn", "lost"]

    @classmethod
    def of(cls, player: models.Player) -> Self:
        entrant = entrant_of(player)
        return cls.copied(player, model_id=entrant.key, name=entrant.name, result=result_of(player))


class GameLinks(Resource):
    log: Url
    beliefs: Url
    scores: Url
    mistakes: Url


class Game(Resource):
    """A scored game's plain record. It needs no story, and need not be published."""

    id: str
    url: Url
    html_url: Url
    match_url: Url | None = Field(description="Null unless it is published.")
    board: str
    language: str
    edition: str | None
    winner: Camp | None = Field(description="Null for a draw.")
    win_type: WinType
    finished_at: datetime
    seats: list[GameSeat]
    links: GameLinks

    @classmethod
    def of(cls, game: models.Game) -> Self:
        url, match = url_of("api:game", game.pk), getattr(game, "match", None)
        return cls.copied(
            game,
            url=url,
            html_url=url_of("record", game.pk),
            match_url=url_of("api:match", game.pk) if match and match.is_published else None,
            edition=game.edition or None,
            winner=game.winner or None,
            seats=[GameSeat.of(player) for player in game.players.all()],
            links={part: f"{url}{part}/" for part in PARTS},
        )


class FigureTally(Resource):
    games: int
    amount: float | None = Field(description="Such as wins. Null if only games are counted.")
    of: float | None = Field(description="Such as seats. Null unless the figure is a ratio.")


class CountedGame(Game):
    counted_seats: list[int] = Field(description="The seats of `model` that the figure counts.")
    adds: FigureTally

    @classmethod
    def in_line(cls, line: counting.Line) -> Self:
        counted = [seat.player.seat for seat in line.seats if seat.counted]
        return cls.copied(Game.of(line.game), counted_seats=counted, adds=line.tally)


class GameList(Page[CountedGame]):
    """The games behind a figure. What they add on all pages, with `hidden`, makes `total`."""

    figure: str
    value: float | None = Field(description="The figure, from `total`. Null: nothing to count.")
    total: FigureTally
    hidden: FigureTally = Field(
        description="Of the games that count, and whose records are not public."
    )
    ahead_of_leaderboard: bool = Field(description="Games were scored since it was last fitted.")
