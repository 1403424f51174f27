"""Asks a model to revise a playbook in the light of some games, and reads its revision."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from games import wording
from games.agents.prompting import templates
from games.errors import WolfcastError
from games.llm.messages import Message, UnusableReply
from games.llm.repair import objects_in
from games.llm.schemas import strict_object
from games.playbooks.notes import MAX_NOTE, Notes, checked_notes, one_line
from games.playbooks.review import Review
from games.playbooks.trial import Pairs
from games.rules.board import Board
from games.rules.roles import GODS, Role, camp_of
from games.wording import Language

_KEPT_THOUGHTS = 300
_FAULTS: dict[Language, dict[str, str]] = {
    "en": {
        "shape": 'it needs "notes", an object with one text for each role',
        "length": f"each note is one text of at most {MAX_NOTE} characters",
        "same": "the notes are those of the present playbook, so change at least one",
    },
    "zh": {
        "shape": '缺少 "notes"，它应是一个对象，每个身份对应一段文字',
        "length": f"每条笔记应是一段不超过{MAX_NOTE}字的文字",
        "same": "笔记与现有的策略手册完全相同，请至少修改一条",
    },
}


@dataclass(frozen=True, slots=True)
class Revision:
    notes: Notes
    reason: str


@dataclass(frozen=True, slots=True)
class Reflection:
    board: Board
    language: Language
    notes: Notes
    reviews: Sequence[Review]
    # Revisions of the same notes that were not promoted, and how they did.
    tried: Sequence[tuple[Notes, Pairs]] = ()

    @property
    def roles(self) -> list[Role]:
        return [role for role, count in self.board.roles.items() if count]

    @property
    def schema(self) -> dict[str, Any]:
        text = {"type": "string"}
        notes = {str(role): text for role in self.roles}
        return strict_object(reason=text, notes=strict_object(**notes))

    def prompt(self) -> list[Message]:
        context = {
            "board": {role: self.board.roles[role] for role in self.roles},
            "rules": self.board.rules,
            "gods": [role for role in self.roles if role in GODS],
            "notes": self.notes,
            "reviews": self.reviews,
            "tried": self.tried,
            "camp_of": camp_of,
            "camps": wording.CAMP_NAMES[self.language],
            "win_types": wording.WIN_TYPE_NAMES[self.language],
            "kept_thoughts": _KEPT_THOUGHTS,
        }
        text = templates(self.language).get_template("reflect.j2").render(context)
        return [{"role": "user", "content": text.strip()}]

    def shorter_prompts(self) -> Iterator[list[Message]]:
        """For a small context: half as many games each time."""
        reviews = self.reviews
        while reviews := reviews[: len(reviews) // 2]:
            yield replace(self, reviews=reviews, tried=()).prompt()

    def read(self, reply: str) -> Revision:
        """A role that the reply leaves out, or that the board lacks, keeps its note."""
        faults = _FAULTS[self.language]
        whole = [each for each in objects_in(reply) if isinstance(each.get("notes"), dict)]
        given = whole[-1]["notes"] if whole else {}
        written = {role: given[role] for role in self.roles if given.get(role) is not None}
        if not written:
            raise UnusableReply(faults["shape"])
        try:
            notes = checked_notes({**self.notes, **written})
        except WolfcastError:
            raise UnusableReply(faults["length"]) from None
        if notes == self.notes:
            raise UnusableReply(faults["same"])
        reason = whole[-1].get("reason")
        return Revision(notes, one_line(reason)[:MAX_NOTE] if isinstance(reason, str) else "")
