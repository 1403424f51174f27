from datetime import datetime
from typing import Literal, Self
from urllib.parse import urlencode

from pydantic import Field

from arena.api.resources.scores import GRADE, Estimate
from arena.presentation.evidence.questions import Question
from arena.presentation.resources import Page, Resource, Url
from arena.publishing.queries import url_of
from games.core.languages import Language
from games.core.players import PlayerKind
from games.models import standings as stored
from games.models import tournaments
from games.werewolf.scoring.grades import Grade, grade_of

Pool = Literal["models", "bots", "people", "imports"]
_EDITIONS = "The prompt editions of its games. Scores under different ones are not comparable."


def games_url(standings: stored.Standings, key: str = "") -> str:
    return f"{url_of('api:games')}?{Question(model=key).query(standings)}"


class MindEstimates(Resource):
    """The six dimensions of theory of mind, each from 0 to 10."""

    first_order: Estimate | None
    second_order: Estimate | None
    stability: Estimate | None
    dynamic_update: Estimate | None
    strategy: Estimate | None
    depth: Estimate | None


class Rates(Resource):
    """Each from 0 to 1."""

    village_win_rate: Estimate | None
    wolf_win_rate: Estimate | None
    vote_accuracy: Estimate | None
    skill_efficiency: Estimate | None
    kill_precision: Estimate | None
    talked_out_rate: Estimate | None
    slip_rate: Estimate | None
    invalid_rate: Estimate | None


class Standing(Resource):
    """A model, bot or person, with its figures over the games of one leaderboard."""

    id: str
    url: Url | None = Field(description="Null if it is listed in a tournament alone.")
    html_url: Url | None
    games_url: Url = Field(description="Its games. Add `figure` to recount any of its figures.")
    name: str
    kind: PlayerKind
    model: str | None = Field(description="What the `model` filter of matches takes.")
    rank: int | None = Field(description="Null, like `rating`, if it has met nobody but itself.")
    best_rank: int | None = Field(description="With `worst_rank`, the ranks that luck allows.")
    worst_rank: int | None
    rating: Estimate | None
    provisional: bool = Field(description="It has played too few games for a settled rating.")
    elo: float | None
    games: int
    unrated_games: int
    editions: list[str] = Field(description=_EDITIONS)
    grade: Grade | None = Field(description=f"{GRADE} Null if no beliefs are on record.")
    scorer_version: int = Field(description="Compare only scores of the same version.")
    theory_of_mind: MindEstimates
    theory_of_mind_chance: MindEstimates = Field(description="What blind guessing would score.")
    rates: Rates

    @classmethod
    def of(cls, row: stored.Standing, listed: bool = True) -> Self:
        figures = row.pooled.figures
        rating = {"value": row.rating, "low": row.rating_low, "high": row.rating_high}
        return cls.copied(
            row,
            id=row.key,
            url=url_of("api:model", row.key) if listed else None,
            html_url=url_of("model", row.key) if listed else None,
            games_url=games_url(row.standings, row.key),
            model=row.model or None,
            rating=None if row.rating is None else rating,
            grade=grade_of(row.pooled),
            scorer_version=max(row.standings.scorer_versions),
            theory_of_mind=figures,
            theory_of_mind_chance={
                name: figures[f"{name}_chance"] for name in MindEstimates.model_fields
            },
            rates=figures,
        )


class Model(Standing):
    """Whoever has played a rated game, with its figures over all of them. See `kind`."""

    pool: Pool = Field(description="Ranks and ratings compare only within a pool.")

    @classmethod
    def in_pool(cls, row: stored.Standing) -> Self:
        return cls.copied(Standing.of(row), pool=row.standings.pool)


class ModelList(Page[Model]):
    pass


class EarlierRound(Resource):
    """The last round that had any of a leaderboard's games, and that later games have followed."""

    tournament: str
    number: int
    ranks: dict[str, int] = Field(description="The leaderboard's ranks at its end, by row `id`.")


class Leaderboard(Page[Standing]):
    """Best first. The figures are over the games that pass the filters."""

    pool: Pool | None = Field(description="Null for a tournament.")
    games: int
    unrated_games: int
    editions: list[str] = Field(description=_EDITIONS)
    updated_at: datetime | None = Field(description="Null if no scored game passes the filters.")
    games_url: Url | None = Field(description="The games that the ratings are fitted to.")
    earlier_round: EarlierRound | None = Field(description="For movement. Null if there is none.")


class Tournament(Resource):
    id: str
    url: Url
    html_url: Url
    name: str
    board: str
    language: Language
    games_planned: int
    games_scored: int = Field(description="Those that its leaderboard has taken in so far.")
    leaderboard_url: Url
    matches_url: Url
    games_url: Url
    public_records: bool = Field(description="Whether its unpublished games can be read.")
    created_at: datetime

    @classmethod
    def of(cls, tournament: tournaments.Tournament) -> Self:
        url, fit = url_of("api:tournament", tournament.slug), getattr(tournament, "standings", None)
        return cls(
            id=tournament.slug,
            url=url,
            html_url=url_of("tournament", tournament.slug),
            name=tournament.name,
            board=tournament.board.name,
            language=tournament.spec.language,
            games_planned=tournament.spec.games,
            games_scored=fit.games + fit.unrated_games if fit else 0,
            leaderboard_url=f"{url_of('api:leaderboard')}?tournament={url.split('/')[-2]}",
            matches_url=f"{url}matches/",
            games_url=f"{url_of('api:games')}?{urlencode({'tournament': tournament.slug})}",
            public_records=tournament.public_records,
            created_at=tournament.created_at,
        )


class TournamentList(Page[Tournament]):
    pass
