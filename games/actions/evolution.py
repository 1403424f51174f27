"""Set up the evolution of a contestant's playbook, or change what it has still to do."""

import zlib
from decimal import Decimal
from typing import Any

from django.db import transaction
from pydantic import ValidationError

from games.actions.contestants import contestant_for, require_prices
from games.actions.playbooks import entry_for
from games.actions.spending import set_limit
from games.actions.tournaments import entrants_named, share_budget
from games.core.errors import WolfcastError
from games.core.players import PERSON, is_bot, split_name
from games.core.records import first_problem
from games.models import Contestant, Evolution, Generation
from games.queries.evolution import generations_done, open_generation
from games.queries.playbooks import get_playbook
from games.werewolf.playbooks.settings import Settings
from games.werewolf.rules.board import DEFAULT_BOARD, builtin_boards


@transaction.atomic
def save_evolution(
    name: str, *, budget: Decimal | None = None, abandon: bool = False, **changes: Any
) -> Evolution:
    """A contestant has one evolution. Settings that are not given stay as they were.

    A generation that has begun keeps its settings, so that no trial is stretched until it passes.
    """
    contestant = _model_named(name)
    evolution, _ = Evolution.objects.select_for_update(no_key=True).get_or_create(
        contestant=contestant, defaults={"settings_data": _usual_settings(contestant)}
    )
    if abandon:
        evolution.generations.filter(verdict="").update(verdict=Generation.Verdict.ABANDONED)
    before = evolution.settings_data
    if abandon or changes.get("generations", before["generations"]) != before["generations"]:
        before["candidate"] = None  # It was for that one generation.
    try:
        settings = Settings.model_validate(before | changes)
    except ValidationError as error:
        raise WolfcastError(first_problem(error)) from error
    if settings.candidate:
        _require_room_for_candidate(evolution, settings)
    opponents = entrants_named(settings.opponents)
    rivals = [entry_for(each).contestant for each in opponents if not is_bot(each)]
    coach = _model_named(settings.coach)
    if budget is not None or evolution.budget:
        require_prices([contestant, coach, *rivals])
    settings = settings.model_copy(update={"opponents": tuple(opponents), "coach": coach.name})
    evolution.settings_data = settings.model_dump(mode="json")
    if budget is not None and evolution.budget:
        set_limit(evolution.budget, budget)
    elif budget is not None:
        evolution.budget = share_budget(evolution.tournaments.all(), budget)
    evolution.save()
    return evolution


def _model_named(name: str) -> Contestant:
    if is_bot(name) or name.lower() == PERSON:
        raise WolfcastError(f"{name} is no model, so it can neither read nor write a playbook")
    if parts := split_name(name):
        raise WolfcastError(f"name the model without a playbook: {parts[0]}")
    return contestant_for(name)


def _usual_settings(contestant: Contestant) -> dict[str, Any]:
    return Settings(
        board=builtin_boards()[DEFAULT_BOARD],
        opponents=(contestant.name,),
        coach=contestant.name,
        seed=zlib.crc32(contestant.name.encode()),
    ).model_dump(mode="json")


def _require_room_for_candidate(evolution: Evolution, settings: Settings) -> None:
    candidate = get_playbook(evolution.contestant, settings.candidate)
    begun = generations_done(evolution) + bool(open_generation(evolution))
    if settings.generations <= begun:
        last = evolution.generations.exclude(verdict=Generation.Verdict.ABANDONED).last()
        # Otherwise it is the same command again, which goes on with that trial or reports it.
        if not last or last.settings.candidate != candidate.version:
            raise WolfcastError(
                f"trying {candidate} takes a generation of its own: give --generations {begun + 1}"
            )
    elif candidate.carried:
        raise WolfcastError(f"{candidate} is the incumbent, so it cannot be the candidate too")
