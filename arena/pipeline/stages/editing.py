"""What the desk asks of models. A web process calls none."""

from typing import cast

from django.utils.translation import gettext_noop

from arena.pipeline.jobs.models import Job
from arena.pipeline.registry import Stage
from arena.publishing.editing import renew_part
from arena.publishing.models import Match
from arena.publishing.renewing import Part
from games.actions.tournaments import plan_tournament
from games.actions.trying import try_contestant
from games.llm.library import provider_of
from games.models import Contestant
from games.models.calls import dollars
from games.models.tournaments import Tournament
from games.queries.estimates import estimate_costs
from games.werewolf.agents.rehearsal import rehearse
from games.werewolf.rules.board import DEFAULT_BOARD, builtin_boards
from games.work import Work
from summaries.actions.auditing import run_audit
from summaries.actions.writing import cut_again, write_again
from summaries.audit.runs import get_audit
from summaries.models.audits import Audit
from summaries.queries import publishable_story


@Stage("audit", gettext_noop("Auditing the checkers"), subject=(Audit, "pk"))
def audit(job: Job, work: Work) -> None:
    run_audit(get_audit(job.subject), work)


@Stage(
    "rewrite",
    gettext_noop("Writing a part again"),
    duty="editing",
    subject=(Match, "latest__title"),
)
def rewrite(job: Job, work: Work) -> None:
    game_id, part = job.subject.split(":")
    match = Match.objects.select_related("game").get(pk=game_id)
    hidden = match.latest.hidden if match.latest else ()
    again = cut_again if part == "edit" else write_again
    again(match.game, work, occasion=f"job {job.pk}", hidden=hidden)
    fresh = publishable_story(match.game)
    with work.saving():
        if not renew_part(match, fresh, cast(Part, part)):
            work.note("Nothing new came of it.")


@Stage("try", gettext_noop("Trying a model"), subject=(Contestant, "name"))
def try_model(job: Job, work: Work) -> None:
    with work.saving():  # Each try is a new call, which a worker without the lease must not make.
        contestant = Contestant.objects.filter(pk=int(job.subject)).first()
    if contestant is None:
        return
    provider_of(contestant.model)
    rehearsal = rehearse(builtin_boards()[DEFAULT_BOARD], "en")
    for line in try_contestant(contestant, rehearsal, work).describe():
        work.note(line)


@Stage("estimate", gettext_noop("Estimating the cost"), subject=(Tournament, "name"))
def estimate(job: Job, work: Work) -> None:
    tournament = Tournament.objects.get(pk=int(job.subject))
    for each in estimate_costs(plan_tournament(tournament.spec, tournament.board)):
        work.note(f"{each.model}: {dollars(each.cost)}")
