"""Secrets of which only a hash is kept, so that each can be shown once and never again."""

import hashlib
import secrets


def new_secret(prefix: str) -> str:
    """The prefix lets a secret scanner, or a person, tell whose it is."""
    return prefix + secrets.token_hex(24)


def digest_of(secret: str) -> str:
    # 192 random bits cannot be guessed, so a slow password hash would add only delay.
    return hashlib.sha256(secret.encode()).hexdigest()
