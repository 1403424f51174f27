from django.db.models import QuerySet

from games.core.credentials import digest_of
from games.core.errors import WolfcastError
from games.core.players import AGENT_PREFIX
from games.core.records import printable
from games.models.contestant import Contestant


def callable_contestants() -> QuerySet[Contestant]:
    return Contestant.objects.exclude(model__startswith=AGENT_PREFIX)


def agent_with_secret(secret: str) -> Contestant | None:
    return Contestant.objects.filter(secret_digest=digest_of(secret)).first()


def named_contestant(name: str) -> Contestant | None:
    return Contestant.objects.filter(name__iexact=printable(name).strip()).first()


def find_contestant(name: str) -> Contestant | None:
    """The contestant with this name, or else the only one with this LiteLLM name."""
    if contestant := named_contestant(name):
        return contestant
    matches = list(Contestant.objects.filter(model=printable(name).strip()))
    if len(matches) > 1:
        names = ", ".join(contestant.name for contestant in matches)
        raise WolfcastError(f"several contestants use {name}; name one of them: {names}")
    return matches[0] if matches else None
