"""API keys. Only a hash is kept, so a key can be shown once and never again."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from arena.partners.models import ApiKey
from games.core.credentials import digest_of, new_secret

_PREFIX = "wolfcast_"
_SHOWN_FOR = timedelta(minutes=10)
_USE_NOTED_EVERY = timedelta(minutes=5)


def issue_key(key: ApiKey, seed: str | None = None) -> str:
    """Save a new key, and return its secret. A `seed`, in hexadecimal, is as secret as the key."""
    secret = _secret_from(seed) if seed else new_secret(_PREFIX)
    key.digest, key.hint = digest_of(secret), f"{_PREFIX}…{secret[-4:]}"
    key.save()
    return secret


def just_issued(seed: str) -> tuple[ApiKey, str] | None:
    """The key from this seed and its secret, for a few minutes: its page may not have arrived."""
    secret = _secret_from(seed)
    fresh = ApiKey.objects.filter(revoked_at=None, created_at__gt=timezone.now() - _SHOWN_FOR)
    key = fresh.filter(digest=digest_of(secret)).first()
    return (key, secret) if key else None


def _secret_from(seed: str) -> str:
    return _PREFIX + seed[:48]


def revoke_keys(keys: QuerySet[ApiKey]) -> int:
    return keys.filter(revoked_at=None).update(revoked_at=timezone.now())


def use_key(secret: str) -> ApiKey | None:
    """The key with this secret, unless it is revoked."""
    key = ApiKey.objects.filter(digest=digest_of(secret), revoked_at=None).first()
    now = timezone.now()
    if key and (key.last_used_at is None or now - key.last_used_at > _USE_NOTED_EVERY):
        ApiKey.objects.filter(pk=key.pk).update(last_used_at=now)
    return key
