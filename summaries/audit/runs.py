from collections.abc import Collection, Iterable
from itertools import product

from django.db.models import QuerySet

from games.core.errors import WolfcastError
from games.core.records import printable
from games.models import Contestant, ModelCall
from summaries.audit.answers import Answer, Said
from summaries.audit.items import Item
from summaries.audit.plan import CELLS, Cell, Suite
from summaries.models.audits import Audit


def get_audit(audit_id: str | None) -> Audit:
    """The audit with this id, or without an id the latest."""
    audits = Audit.objects.all()
    if audit := (audits if audit_id is None else audits.filter(pk=printable(audit_id))).first():
        return audit
    if audit_id is None:
        raise WolfcastError("no audit has been run. See: wolfcast audit_checker run --help")
    raise WolfcastError(f"there is no audit with the id {audit_id!r}")


def audit_like(
    contestants: Collection[Contestant], suite: Suite, size: int, seed: int
) -> Audit | None:
    audits = Audit.objects.filter(suite=suite, size=size, seed=seed).defer("document")
    return _repeated(audits, contestants)


def own_audit_like(contestants: Collection[Contestant], items: tuple[Item, ...]) -> Audit | None:
    """By the items, whatever their file is called and however it was saved."""
    audits = Audit.objects.filter(suite=Audit.Suite.OWN, size=len(items)).defer("document")
    return _repeated((audit for audit in audits if audit.plan.items == items), contestants)


def _repeated(audits: Iterable[Audit], contestants: Collection[Contestant]) -> Audit | None:
    """The audit that a repeated command means: the latest, unless it is done and out of date."""
    for audit in audits:
        if set(audit.contestants.all()) == set(contestants):
            return audit if not audit.finished_at or is_as_planned(audit) else None
    return None


def is_as_planned(audit: Audit) -> bool:
    return audit.plan.digest(contestants_of(audit)) == audit.digest


def calls_of(audit: Audit) -> QuerySet[ModelCall]:
    return ModelCall.objects.filter(contestant__audits=audit, purpose=audit.purpose)


def contestants_of(audit: Audit) -> list[Contestant]:
    """In an order that no renaming changes."""
    return sorted(audit.contestants.all(), key=lambda contestant: contestant.pk)


def given_verdicts(audit: Audit) -> dict[tuple[int, str, Cell], Said]:
    """By contestant, item and cell."""
    columns = ("contestant", "item", "verdict", *Cell._fields)
    return {
        (contestant, item, Cell(*cell)): verdict
        for contestant, item, verdict, *cell in audit.verdicts.values_list(*columns)
    }


def answers_of(audit: Audit) -> list[Answer]:
    """A row for each call of the plan, whether or not it has been made."""
    given = given_verdicts(audit)
    return [
        Answer(c.name, item.id, item.domain, cell, item.works, given.get((c.pk, item.id, cell), ""))
        for c, item, cell in product(contestants_of(audit), audit.plan.items, CELLS)
    ]


def progress_of(audit: Audit) -> tuple[int, int]:
    """How many questions have been asked, and how many are planned."""
    return audit.verdicts.count(), audit.size * audit.contestants.count() * len(CELLS)
