"""The jobs that a user may see, each with a name for what it works on."""

from django.db.models import (
    BigIntegerField,
    Case,
    Exists,
    F,
    IntegerField,
    Model,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
    TextField,
    Value,
    When,
)
from django.db.models.functions import Cast, Coalesce, Left
from django.http import HttpRequest

from arena.pipeline.jobs.models import Job
from arena.pipeline.registry import STAGES, stages_of
from games.models import Game
from games.models.tournaments import Fixture


def visible_jobs(request: HttpRequest) -> QuerySet[Job]:
    user, jobs = request.user, Job.objects.annotate(subject_name=_subject_name())
    if not user.has_perm("arena.view_job"):
        return jobs.none()
    # Such a job's cause is past, and there is nothing to retry.
    resumed = Exists(tournaments_to_resume(OuterRef(OuterRef("game"))))
    jobs = jobs.exclude(resumed, stage="play", status__in=Job.STUCK, stopped_by="")
    if user.has_perm("games.view_contestant"):
        return jobs
    stages = stages_of("editing")
    if user.has_perm("arena.publish_match"):
        stages += stages_of("publishing")
    # Whoever may start a debate sees it being played.
    return jobs.filter(Q(stage__in=stages) | Q(stage="play", game__kind=Game.Kind.DEBATE))


def tournaments_to_resume(game: str | OuterRef) -> QuerySet[Job]:
    """The queued jobs of the tournaments that this game is in."""
    numbers = Fixture.objects.filter(Q(game=game)).values(key=Cast("tournament", TextField()))
    return Job.objects.filter(stage="tournament", status=Job.Status.QUEUED, subject__in=numbers)


def _subject_name() -> Coalesce:
    name = Case(
        *(
            When(stage=n, then=_field_of(*stage.subject))
            for n, stage in STAGES.items()
            if stage.subject
        ),
        When(game=None, then=Value("")),
        default=F("game__match__latest__title"),
        output_field=TextField(),
    )
    return Coalesce(name, "subject", output_field=TextField())


def _field_of(model: type[Model], field: str) -> Subquery:
    numbered = isinstance(model._meta.pk, IntegerField)
    # A game's id has ten letters, and ":part" may follow it.
    key = (
        Cast(OuterRef("subject"), BigIntegerField()) if numbered else Left(OuterRef("subject"), 10)
    )
    return Subquery(model._default_manager.filter(pk=key).order_by().values(field))
