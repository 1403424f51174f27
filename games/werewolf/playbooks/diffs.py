"""What changed between two versions of a playbook, word by word."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Literal

from games.werewolf.playbooks.notes import Notes
from games.werewolf.rules.roles import PLAYED_ROLES, Role

# A Latin word, or any other sign by itself, since Chinese has no spaces; each with its space.
_TOKEN = re.compile(r"[A-Za-z0-9À-ɏ'’]+ ?|. ?")
# Below this share of kept words, a note reads better as replaced than as edited.
_REWRITTEN = 0.5


@dataclass(frozen=True, slots=True)
class Piece:
    kind: Literal["kept", "removed", "added"]
    text: str


def changes(before: Notes, after: Notes) -> dict[Role, list[Piece]]:
    return {
        role: _pieces(before.get(role, ""), after.get(role, ""))
        for role in PLAYED_ROLES
        if before.get(role) != after.get(role)
    }


def _pieces(before: str, after: str) -> list[Piece]:
    old, new = _TOKEN.findall(before), _TOKEN.findall(after)
    matcher = SequenceMatcher(None, old, new, autojunk=False)
    edits = matcher.get_opcodes()
    if matcher.ratio() < _REWRITTEN and len(edits) > 3:
        return [Piece("removed", before), Piece("added", after)]
    pieces = []
    for edit, old_start, old_end, new_start, new_end in edits:
        removed, added = "".join(old[old_start:old_end]), "".join(new[new_start:new_end])
        if edit == "equal":
            pieces.append(Piece("kept", added))
        else:
            pieces += [Piece("removed", removed), Piece("added", added)]
    return [piece for piece in pieces if piece.text]
