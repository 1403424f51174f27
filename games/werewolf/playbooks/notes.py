"""A playbook's notes: one line of advice for each role."""

import hashlib
import json
import unicodedata
from collections.abc import Mapping
from typing import Any

from games.core.errors import WolfcastError
from games.core.records import printable
from games.werewolf.rules.roles import PLAYED_ROLES, Role

MAX_NOTE = 800
# Emoji and some scripts need these.
_JOINERS = "\u200c\u200d"

Notes = Mapping[Role, str]


def checked_notes(given: Mapping[Any, Any]) -> Notes:
    """Each note as one line of visible text, in the order of the roles. Empty ones are left out."""
    notes = {}
    for role, note in given.items():
        if role not in PLAYED_ROLES:
            raise WolfcastError(
                f"there is no role {role!r}; the roles are {', '.join(PLAYED_ROLES)}"
            )
        if not isinstance(note, str):
            raise WolfcastError(f"the note for {role} must be one text")
        notes[role] = one_line(note)
        if (length := len(notes[role])) > MAX_NOTE:
            raise WolfcastError(
                f"the note for {role} has {length} characters, and may have {MAX_NOTE}"
            )
    return {role: notes[role] for role in PLAYED_ROLES if notes.get(role)}


def one_line(text: str) -> str:
    # A model reads invisible characters, which would hide a note's words from the page's reader.
    visible = "".join(
        sign for sign in text if sign in _JOINERS or unicodedata.category(sign) != "Cf"
    )
    return unicodedata.normalize("NFC", " ".join(filter(None, map(printable, visible.split()))))


def given_notes(settings: Mapping[str, Any]) -> Notes:
    notes = checked_notes(settings)
    if not notes:
        raise WolfcastError('it holds no note; write lines such as seer = "…"')
    return notes


def as_toml(notes: Notes) -> str:
    return "\n".join(f"{r} = {json.dumps(note, ensure_ascii=False)}" for r, note in notes.items())


def digest_of(notes: Notes) -> str:
    return hashlib.sha256(json.dumps(notes, sort_keys=True).encode()).hexdigest()[:12]
