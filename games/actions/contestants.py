import shlex
from collections.abc import Iterable
from typing import Any

from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.db import IntegrityError, transaction
from django.db.models import ProtectedError, Q, RestrictedError

from games.core.credentials import digest_of, new_secret
from games.core.errors import WolfcastError
from games.core.players import AGENT_PREFIX
from games.llm.library import provider_of
from games.llm.prices import prices_of
from games.models.contestant import Contestant
from games.queries.contestants import find_contestant, named_contestant


def register_contestant(name: str, **fields: Any) -> Contestant:
    """Add a contestant, or change the given fields of the one with this name."""
    contestant = named_contestant(name) or Contestant(name=name.strip(), model=name.strip())
    if contestant.pk:
        contestant.require_model()
    model = fields.get("model", contestant.model)
    if contestant.pk and model != contestant.model and contestant.players.exists():
        raise WolfcastError(
            f"{contestant.name} has played as {contestant.model}; give another model another name"
        )
    if model != contestant.model:
        contestant.learned_limit = None
    for field, value in fields.items():
        setattr(contestant, field, value)
    _validate(contestant)
    provider_of(contestant.model)
    with transaction.atomic():
        contestant.save()
    return contestant


def register_agent(name: str) -> tuple[Contestant, str]:
    """Add an outside agent, or replace its secret. Returns the secret, which is not stored."""
    name = name.strip()
    agent = named_contestant(name) or Contestant(name=name, model=AGENT_PREFIX + name)
    if not agent.is_agent:
        raise WolfcastError(f"{agent.name} is a model; give the agent another name")
    secret = new_secret("wolfcast_agent_")
    agent.secret_digest = digest_of(secret)
    _validate(agent)
    agent.save()
    return agent, secret


def _validate(contestant: Contestant) -> None:
    try:
        contestant.full_clean()
    except ValidationError as error:
        field, (problem, *_) = next(iter(error.message_dict.items()))
        place = "" if field == NON_FIELD_ERRORS else f"{field.replace('_', ' ')}: "
        raise WolfcastError(place + problem) from None


def contestant_for(name: str) -> Contestant:
    """The model that a user means. A bare LiteLLM name is registered at its first use."""
    if contestant := find_contestant(name):
        contestant.require_model()
        return contestant
    try:
        return register_contestant(name)
    except (IntegrityError, WolfcastError):
        # Another process may have registered it meanwhile.
        if contestant := find_contestant(name):
            return contestant
        raise


def remove_contestant(name: str) -> None:
    contestant = named_contestant(name)
    if contestant is None:
        raise WolfcastError(f"there is no contestant named {name!r}", "no_contestant")
    try:
        with transaction.atomic():
            # Trying a mistyped model must not keep it on the list for ever.
            contestant.calls.filter(Q(purpose="doctor") | Q(status="failed")).delete()
            contestant.delete()
    except (ProtectedError, RestrictedError):
        raise WolfcastError(
            f"{contestant.name} has games or calls on record, so it stays", "on_record"
        ) from None


def require_prices(contestants: Iterable[Contestant]) -> None:
    """Refuse to put models under a budget that could not count what they spend."""
    for contestant in contestants:
        if not contestant.is_agent and prices_of(contestant.endpoint) is None:
            raise WolfcastError(
                f"the price of {contestant.name} is unknown, so a budget cannot hold it. Set it: "
                f"wolfcast contestants add {shlex.quote(contestant.name)} --prices INPUT OUTPUT",
                "price_unknown",
            )
