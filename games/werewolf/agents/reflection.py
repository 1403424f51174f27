"""Asks a model to revise a playbook in the light of some games, and reads its revision."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from games.core.errors import WolfcastError
from games.core.languages import Language
from games.llm.messages import FAULTS, Message, UnusableReply
from games.llm.repair import objects_in
from games.llm.schemas import strict_object
from games.werewolf import vocabulary
from games.werewolf.agents.prompting import templates
from games.werewolf.playbooks.notes import MAX_NOTE, Notes, checked_notes, one_line
from games.werewolf.playbooks.review import Review
from games.werewolf.playbooks.trial import Pairs
from games.werewolf.rules.board import Board
from games.werewolf.rules.roles import GODS, Role, camp_of

_KEPT_THOUGHTS = 300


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
            "camps": vocabulary.CAMP_NAMES[self.language],
            "win_types": vocabulary.WIN_TYPE_NAMES[self.language],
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
        whole = [each for each in objects_in(reply) if isinstance(each.get("notes"), dict)]
        given = whole[-1]["notes"] if whole else {}
        written = {role: given[role] for role in self.roles if given.get(role) is not None}
        if not written:
            raise self._fault("shape")
        try:
            notes = checked_notes({**self.notes, **written})
        except WolfcastError:
            raise self._fault("length") from None
        if notes == self.notes:
            raise self._fault("same")
        reason = whole[-1].get("reason")
        reason = one_line(reason) if isinstance(reason, str) else ""
        # Only people read the reason, so a long one is not worth asking again for.
        return Revision(notes, reason if len(reason) <= MAX_NOTE else f"{reason[: MAX_NOTE - 1]}…")

    def _fault(self, name: str) -> UnusableReply:
        return UnusableReply(FAULTS.say(f"playbook.{name}", self.language, most=MAX_NOTE))
