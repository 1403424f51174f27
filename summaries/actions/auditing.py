import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import product

from django.db import transaction
from django.db.models import Sum
from django.utils import timezone

from games.actions.calling import Question, ask_together
from games.actions.contestants import require_prices
from games.actions.spending import create_budget, set_limit
from games.core.errors import WolfcastError
from games.models import Contestant, Game
from games.werewolf.rules.log import GameLog
from games.work import Work
from summaries.actions.appointing import set_remedies
from summaries.audit.analysis import analyse
from summaries.audit.answers import Said
from summaries.audit.game_claims import game_items
from summaries.audit.items import Item
from summaries.audit.plan import CELLS, Plan, Suite
from summaries.audit.runs import (
    answers_of,
    calls_of,
    contestants_of,
    given_verdicts,
    is_as_planned,
    progress_of,
)
from summaries.audit.work import work_items
from summaries.factcheck.checker import Checker, Finding, Outcome
from summaries.models.audits import Audit, AuditVerdict
from summaries.models.judging import CheckerSetting

_SAID: dict[Outcome, Said] = {
    "supported": "works",
    "contradicted": "broken",
    "not_established": "not_established",
}


def plan_audit(
    contestants: Sequence[Contestant],
    suite: Suite,
    size: int,
    seed: int,
    limit: Decimal | None = None,
) -> Audit:
    if size % 2:
        raise WolfcastError(f"exactly half of the items are broken, so there cannot be {size}")
    items = work_items(size, seed) if suite == "work" else game_items(_logs(size, seed), size, seed)
    return _frozen(contestants, Plan(items=items), suite, seed, limit)


def plan_own_audit(
    contestants: Sequence[Contestant], items: tuple[Item, ...], limit: Decimal | None = None
) -> Audit:
    return _frozen(contestants, Plan(items=items), Audit.Suite.OWN, 0, limit)


def _frozen(
    contestants: Sequence[Contestant], plan: Plan, suite: str, seed: int, limit: Decimal | None
) -> Audit:
    digest = plan.digest(sorted(contestants, key=lambda contestant: contestant.pk))
    with transaction.atomic():
        audit = Audit.objects.create(
            suite=suite,
            size=len(plan.items),
            seed=seed,
            document=plan.model_dump_json(),
            digest=digest,
            budget=None if limit is None else create_budget(limit),
        )
        audit.contestants.set(contestants)
    return audit


@transaction.atomic
def set_audit_budget(audit: Audit, limit: Decimal) -> None:
    """The total that the audit may spend, what it has spent included."""
    require_prices(contestants_of(audit))
    if audit.budget:
        set_limit(audit.budget, limit)
        return
    audit.budget = create_budget(limit)
    audit.budget.spent = calls_of(audit).aggregate(total=Sum("cost", default=0))["total"]
    audit.budget.save(update_fields=["spent"])
    audit.save(update_fields=["budget"])


def run_audit(audit: Audit, work: Work) -> None:
    """Ask what has not been asked, item by item, so that a stopped run has whole items."""
    contestants = contestants_of(audit)
    if not is_as_planned(audit):
        raise WolfcastError(
            f"audit {audit} was planned with other items, prompts or model settings (plan "
            f"{audit.digest[:12]}), so it cannot go on. Start another with --new",
            "other_plan",
        )
    given = given_verdicts(audit)
    done, total = progress_of(audit)
    asked: dict[str, AuditVerdict] = {}

    def questions() -> Iterator[Question[Finding]]:
        for item, cell, contestant in product(audit.plan.items, CELLS, contestants):
            if (contestant.pk, item.id, cell) not in given:
                key = f"{contestant.pk} {item.id} {CELLS.index(cell)}"
                asked[key] = AuditVerdict(
                    audit=audit, contestant=contestant, item=item.id, **cell._asdict()
                )
                question = Checker(contestant, cell.remedies).question(
                    item.case(cell.evidence), budget=audit.budget, key=key, purpose=audit.purpose
                )
                yield replace(question, one_of_many=True)

    def take(question: Question[Finding], finding: Finding | None) -> None:
        nonlocal done
        row = asked.pop(question.key)
        if finding:
            row.verdict, row.reason = _SAID[finding.outcome], finding.reason
        with work.saving():
            row.save()
        work.advanced()
        done += 1
        work.progress(done, total)

    ask_together(questions(), work, take)
    with work.saving():
        Audit.objects.filter(pk=audit.pk, finished_at=None).update(finished_at=timezone.now())


def apply_advice(audit: Audit, contestant: Contestant) -> CheckerSetting:
    advice = analyse(answers_of(audit), audit.plan.analysis).advice[contestant.name]
    if advice.recommended is None:
        raise WolfcastError(
            f"audit {audit} recommends no setting for {contestant.name}", "no_advice"
        )
    return set_remedies(contestant, advice.recommended)


def _logs(size: int, seed: int) -> Iterator[GameLog]:
    """A seeded choice of the stored games. Each gives dozens of facts."""
    finished = Game.objects.filter(kind=Game.Kind.WEREWOLF, status=Game.Status.FINISHED).order_by(
        "fingerprint"
    )
    ids = list(dict(finished.values_list("fingerprint", "pk")).values())
    for game_id in random.Random(seed).sample(ids, min(len(ids), size)):
        yield Game.objects.select_related("sealed").get(pk=game_id).log
