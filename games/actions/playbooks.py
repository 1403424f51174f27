from django.db import transaction
from django.db.models import Max

from games.actions.contestants import contestant_for
from games.models import Contestant, Playbook
from games.queries.playbooks import Entry, carried_playbook, find_entry
from games.werewolf.playbooks.notes import Notes, checked_notes


def entry_for(name: str) -> Entry:
    """The contestant and playbook of this name. A new LiteLLM name is registered."""
    return find_entry(name) or Entry(contestant_for(name))


@transaction.atomic
def add_version(
    contestant: Contestant,
    notes: Notes,
    parent: Playbook | None,
    author: Contestant | None = None,
    reason: str = "",
) -> Playbook:
    _lock(contestant)
    last = contestant.playbooks.aggregate(last=Max("version", default=0))["last"]
    return contestant.playbooks.create(
        version=last + 1, notes=checked_notes(notes), parent=parent, author=author, reason=reason
    )


@transaction.atomic
def set_playbook(contestant: Contestant, notes: Notes) -> Playbook:
    """Have it carry these notes from now on, as a new version unless one has them already."""
    _lock(contestant)
    same = (each for each in contestant.playbooks.order_by("-carried") if each.notes == notes)
    playbook = next(same, None) or add_version(contestant, notes, carried_playbook(contestant))
    carry(contestant, playbook)
    return playbook


@transaction.atomic
def carry(contestant: Contestant, playbook: Playbook | None) -> None:
    """Make it the one that `NAME+playbook` seats. The other versions stay on record."""
    _lock(contestant)
    contestant.playbooks.update(carried=False)
    if playbook:
        playbook.carried = playbook.adopted = True
        playbook.save(update_fields=["carried", "adopted"])


def _lock(contestant: Contestant) -> None:
    Contestant.objects.select_for_update(no_key=True).get(pk=contestant.pk)
