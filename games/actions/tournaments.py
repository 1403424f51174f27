import zlib
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from decimal import Decimal

from django.db import transaction
from django.db.models import QuerySet, Sum

from games.actions.contestants import require_prices
from games.actions.playbooks import entry_for
from games.actions.playing import start_game
from games.actions.rounds import extend_schedule, keep_played_round
from games.actions.seating import has_people
from games.actions.spending import create_budget, set_limit
from games.core.errors import WolfcastError
from games.core.players import is_bot, split_name
from games.llm.library import provider_of
from games.models import Budget, Contestant, Fixture, Game, ModelCall, Tournament
from games.queries.playbooks import Entry, find_entry, registered_contestant
from games.queries.tournaments import Plan, lineups_of, slug_of
from games.werewolf.agents.bots import BOT_MODELS
from games.werewolf.moments import Course, choose_highlights, find_moments
from games.werewolf.moments.ranking import weight
from games.werewolf.rules.board import Board
from games.werewolf.tournaments.challengers import catching_up
from games.werewolf.tournaments.schedules import next_seed, opening_games, schedule
from games.werewolf.tournaments.spec import Spec
from games.work import Work


def plan_tournament(spec: Spec, board: Board) -> Plan:
    """Check the settings and lay out the schedule, storing nothing.

    A tournament of this name is continued: its schedule stays. Further games go to its
    challengers until they have caught up, and then get new deals.
    """
    slug = slug_of(spec.name)
    existing = Tournament.objects.filter(slug=slug).first()
    contestants = entrants_named(_pinned(spec.models, existing))
    if spec.budget is not None:
        require_prices(contestant for contestant in contestants.values() if contestant)
    usual_seed = existing.spec.seed if existing else zlib.crc32(slug.encode())
    seed = usual_seed if spec.seed is None else spec.seed
    assert seed is not None
    spec = spec.model_copy(update={"models": tuple(contestants), "board": board.name, "seed": seed})
    if existing is None:
        games = opening_games(len(spec.models)) if spec.precision else spec.games
        lineups = schedule(board, spec.models, games, spec.seating, seed)
        return Plan(slug, spec, board, contestants, lineups, {}, 0, None)
    _require_continuation(existing, spec, board)
    lineups = lineups_of(existing)
    joining = [name for name in spec.models if name not in existing.spec.models]
    challengers = existing.challengers | dict.fromkeys(joining, len(lineups))
    owed, room = catching_up(board, lineups, challengers, spec.seating), spec.games - len(lineups)
    if unseated := set(joining).difference(*(game.models for game in owed[:room])):
        raise WolfcastError(
            f"to seat {min(unseated)} as a challenger, raise games: "
            f"with games = {len(lineups) + len(owed)} it catches up",
            "too_few_games",
        )
    lineups += owed[:room]
    if not spec.precision:
        rest = spec.games - len(lineups)
        lineups += schedule(board, spec.models, rest, spec.seating, next_seed(lineups))
    return Plan(slug, spec, board, contestants, lineups, challengers, len(owed[room:]), existing)


def save_tournament(spec: Spec, board: Board) -> Tournament:
    """Create the tournament, or bring the one of this name up to these settings."""
    plan = plan_tournament(spec, board)
    if plan.existing:
        # Release 0.1 kept no rounds, and what it played is not to be merged with what follows.
        keep_played_round(plan.existing)
    with transaction.atomic():
        for name, contestant in plan.contestants.items():
            if contestant:
                entry_for(name)
        tournament, _ = Tournament.objects.update_or_create(
            slug=plan.slug,
            defaults={
                "name": spec.name,
                "spec_data": plan.spec.model_dump(mode="json"),
                "board_data": board.model_dump(mode="json"),
                "challengers": plan.challengers,
            },
        )
        extend_schedule(tournament, plan.lineups)
        if spec.budget is not None:
            set_tournament_budget(tournament, spec.budget)
        if spec.public_records is not None:
            set_public_records(tournament, public=spec.public_records)
    return tournament


def set_public_records(tournament: Tournament, *, public: bool) -> None:
    tournament.public_records = public
    tournament.save(update_fields=["public_records"])


@transaction.atomic
def set_tournament_budget(tournament: Tournament, limit: Decimal) -> None:
    """The limit includes what its games have spent already."""
    if tournament.budget:
        set_limit(tournament.budget, limit)
    else:
        tournament.budget = share_budget(Tournament.objects.filter(pk=tournament.pk), limit)


def share_budget(tournaments: QuerySet[Tournament], limit: Decimal) -> Budget:
    """Put tournaments that had none under one budget, which counts what they have spent."""
    games = Game.objects.filter(fixtures__tournament__in=tournaments)
    calls = ModelCall.objects.filter(game__in=games)
    budget = create_budget(limit, **calls.aggregate(spent=Sum("cost", default=0)))
    games.update(budget=budget)
    tournaments.update(budget=budget)
    return budget


def start_fixture(fixture: Fixture, work: Work) -> Game:
    if fixture.game:
        return fixture.game
    tournament = fixture.tournament
    # Bots play their whole game here: too long to hold a lock, and the same if it is done again.
    only_bots = all(map(is_bot, fixture.lineup))
    with nullcontext() if only_bots else work.saving():
        game = start_game(
            tournament.board,
            fixture.lineup,
            language=tournament.spec.language,
            seed=fixture.seed,
            budget=tournament.budget,
        )
        with work.saving():
            fixture.game, fixture.drama = game, None
            fixture.save(update_fields=["game", "drama"])
    return game


def close_fixture(fixture: Fixture, work: Work) -> None:
    """Mark a played and scored fixture as done, by storing how dramatic its game was."""
    course = Course(Game.objects.get(fixtures=fixture).log)
    fixture.drama = sum(map(weight, choose_highlights(course, find_moments(course))))
    with work.saving():
        fixture.save(update_fields=["drama"])
    work.advanced()


def entrants_named(names: Iterable[str]) -> dict[str, Contestant | None]:
    """Contestants by name: None for a bot, and an unsaved one for a new model."""
    entrants: dict[str, Contestant | None] = {}
    for name in names:
        contestant = None
        if has_people([name]):
            raise WolfcastError(
                "only models and bots can be entered; to seat a person, use "
                "`wolfcast play --models human,…`"
            )
        if not is_bot(name):
            entry = find_entry(name)
            if entry is None:
                provider_of(name)
                entry = Entry(Contestant(name=name, model=name))
            name, contestant = entry.name, entry.contestant
        elif name not in BOT_MODELS:
            raise WolfcastError(f"there is no bot {name!r}; the bots are {', '.join(BOT_MODELS)}")
        if name.casefold() in map(str.casefold, entrants):
            raise WolfcastError(f"models: {name} is named twice")
        entrants[name] = contestant
    return entrants


def _pinned(names: Sequence[str], existing: Tournament | None) -> list[str]:
    """`NAME+playbook` keeps the version that the tournament began with."""
    named = set(map(str.casefold, names))
    begun_with = {
        parts[0]: name
        for name in (existing.spec.models if existing else ())
        if (parts := split_name(name)) and name.casefold() not in named
    }

    def pinned(name: str) -> str:
        parts = split_name(name)
        if parts and parts[1] is None:
            return begun_with.get(registered_contestant(parts[0]).name, name)
        return name

    return list(map(pinned, names))


def _require_continuation(existing: Tournament, spec: Spec, board: Board) -> None:
    before = existing.spec
    same = {
        "models": set(before.models) <= set(spec.models),
        "board": existing.board == board,
        "seating": before.seating == spec.seating,
        "language": before.language == spec.language,
        "seed": before.seed == spec.seed,
    }
    if changed := [setting for setting, is_same in same.items() if not is_same]:
        raise WolfcastError(
            f"the tournament {existing.name!r} exists with another setting of {changed[0]}. "
            'Set that back to go on with it, or start a new one with name = "…"',
            "other_settings",
        )
    if spec.games < before.games:
        raise WolfcastError(
            f"the tournament {existing.name!r} has {before.games} games: that can only be raised",
            "too_few_games",
        )
