"""Between its games, a tournament chooses further ones or ends a round."""

from collections.abc import Sequence
from dataclasses import replace

from django.db.models import Max

from games.models import Budget, Fixture, Round, Tournament
from games.queries.rounds import Position, end_of_round, kept_up_to, position_of
from games.queries.tournaments import cost_of, lineups_of, open_fixtures, progress_of
from games.werewolf.tournaments.schedules import Lineup, next_seed
from games.werewolf.tournaments.stopping import (
    GAMES_A_DEAL,
    games_between_looks,
    is_settled,
    least_sure,
)
from games.work import Work


def extend_schedule(tournament: Tournament, lineups: Sequence[Lineup]) -> None:
    """Add a fixture for each lineup beyond those that have one."""
    scheduled = tournament.fixtures.aggregate(last=Max("number", default=0))["last"]
    Fixture.objects.bulk_create(
        Fixture(tournament=tournament, number=number, seed=lineup.seed, lineup=lineup.models)
        for number, lineup in enumerate(lineups[scheduled:], scheduled + 1)
    )


def move_on(tournament: Tournament, work: Work) -> bool:
    """Once the round's fixtures are played: add more, or keep the round. False at the very end."""
    lineups, end = lineups_of(tournament), end_of_round(tournament)
    last = min(end, len(lineups))
    if open_fixtures(tournament).filter(number__lte=last).exists():
        return True
    precision = tournament.spec.precision if last == len(lineups) else None
    is_new = last > kept_up_to(tournament)
    if not (precision or is_new):
        return False
    position = position_of(tournament.fixtures.filter(number__lte=last))
    stop = _reason_to_stop(tournament, position, precision, last) if precision else ""
    if precision and not stop and end - last >= GAMES_A_DEAL:
        further = _choose(tournament, position, precision, lineups, end - last)
        with work.saving():
            extend_schedule(tournament, [*lineups, *further])
        return True
    if is_new:
        with work.saving():
            _keep_round(tournament, position, last, stop)
    return not stop


def keep_played_round(tournament: Tournament) -> None:
    """Make the first round of a tournament that was played to its end, and has none."""
    progress = progress_of(tournament)
    if progress.finished and not tournament.spec.precision and not tournament.rounds.exists():
        _keep_round(tournament, position_of(tournament.fixtures.all()), progress.games, "")


def _reason_to_stop(tournament: Tournament, position: Position, precision: int, played: int) -> str:
    if is_settled(position.knowledge, precision):
        return Round.Stop.SETTLED
    if tournament.spec.games - played < GAMES_A_DEAL:
        return Round.Stop.GAMES
    return Round.Stop.BUDGET if _affordable(tournament, played) < GAMES_A_DEAL else ""


def _choose(
    tournament: Tournament, position: Position, precision: int, played: list[Lineup], room: int
) -> list[Lineup]:
    spec, names = tournament.spec, {key: name for name, key in position.keys.items()}
    wanted = games_between_looks(len(spec.models), len(played))
    games = max(GAMES_A_DEAL, min(wanted, room, _affordable(tournament, len(played))))
    chosen = least_sure(
        tournament.board, position.knowledge, precision, games, spec.seating, next_seed(played)
    )
    return [replace(game, models=tuple(names[key] for key in game.models)) for game in chosen]


def _affordable(tournament: Tournament, played: int) -> int:
    """How many more games the budget pays for, at what they have cost so far."""
    budget = Budget.objects.filter(pk=tournament.budget_id or 0).first()
    if budget is None or not (cost := cost_of(tournament)):
        return tournament.spec.games
    return int((budget.limit - budget.spent) * played / cost)


def _keep_round(tournament: Tournament, position: Position, last: int, stop: str) -> None:
    ended = Round(
        tournament=tournament,
        number=tournament.rounds.count() + 1,
        first_fixture=kept_up_to(tournament) + 1,
        last_fixture=last,
        table_data=position.table.model_dump(mode="json"),
        precision=tournament.spec.precision,
        stop=stop,
    )
    ended.ended_at = ended.games(earlier_too=True).aggregate(last=Max("finished_at"))["last"]
    ended.save()
