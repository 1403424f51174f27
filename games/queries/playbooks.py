from dataclasses import dataclass
from pathlib import Path

from django.db.models import Q

from games.core.errors import WolfcastError
from games.core.players import split_name
from games.files.decoding import Note
from games.files.toml_files import read_toml
from games.models import Contestant, Playbook
from games.queries.contestants import find_contestant
from games.werewolf.playbooks.notes import Notes, given_notes
from games.werewolf.rules.log import LoggedPlaybook


@dataclass(frozen=True, slots=True)
class Entry:
    contestant: Contestant
    playbook: Playbook | None = None

    def __str__(self) -> str:
        return self.contestant.display_name + self._suffix

    @property
    def name(self) -> str:
        """The name that seats this version, even after another one is carried."""
        return self.contestant.name + self._suffix

    @property
    def logged_playbook(self) -> LoggedPlaybook | None:
        if self.playbook is None:
            return None
        return LoggedPlaybook(version=self.playbook.version, digest=self.playbook.digest)

    @property
    def _suffix(self) -> str:
        return f"+{self.playbook}" if self.playbook else ""


def find_entry(name: str) -> Entry | None:
    """Whom `NAME`, `NAME+playbook` or `NAME+v3` means. None for a bare name that is new."""
    if not (parts := split_name(name)):
        contestant = find_contestant(name)
        return Entry(contestant) if contestant else None
    contestant = registered_contestant(parts[0])
    return Entry(contestant, get_playbook(contestant, parts[1]))


def registered_contestant(name: str) -> Contestant:
    if contestant := find_contestant(name):
        return contestant
    raise WolfcastError(f"there is no contestant named {name!r}", "no_contestant")


def carried_playbook(contestant: Contestant) -> Playbook | None:
    return contestant.playbooks.filter(carried=True).first()


def get_playbook(contestant: Contestant, version: int | None) -> Playbook:
    """That version, or without one the playbook that it carries."""
    playbooks = contestant.playbooks.all()
    wanted = Q(carried=True) if version is None else Q(version=version)
    if playbook := playbooks.filter(wanted).first():
        return playbook
    lack = "carries no playbook" if version is None else f"has no playbook v{version}"
    known = ", ".join(map(str, playbooks))
    raise WolfcastError(f"{contestant.name} {lack}" + (known and f"; its versions are {known}"))


def read_notes(path: Path, note: Note) -> Notes:
    return read_toml(path, given_notes, note)
