"""Logs that partners send, and the drafts that they may see of them.

A game is stored once, whoever sends it. So a draft is never the match that editors work on:
it holds only what came of the partner's own log.
"""

import hashlib
import json
from collections.abc import Mapping
from itertools import islice
from typing import Literal

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet, Subquery

from arena.partners.models import Partner, Submission
from arena.pipeline.jobs.actions import open_jobs
from arena.pipeline.jobs.dispatch import submit
from arena.pipeline.jobs.models import Job
from arena.pipeline.registry import plan
from arena.publishing.models import Match, Revision
from arena.publishing.queries import published_matches
from games.actions.importing import import_files
from games.core.errors import LogError, WolfcastError
from games.importers import read_files
from games.models import Game
from games.werewolf.rules.log import GameLog
from games.work import Work
from summaries.factual import story_from_facts
from summaries.story import Story

Status = Literal["queued", "processing", "ready", "failed"]


class KeyReused(WolfcastError):
    pass


def submit_log(
    partner_id: int, files: Mapping[str, bytes], idempotency_key: str = ""
) -> tuple[Submission, bool]:
    """Store one game and have its draft produced. Returns the submission, and whether it is new."""
    hashes = sorted(hashlib.sha256(data).hexdigest() for data in files.values())
    digest = hashlib.sha256(json.dumps(hashes).encode()).hexdigest()
    if earlier := _earlier(partner_id, idempotency_key, digest):
        return earlier, False
    log = _only_game(files)
    with transaction.atomic():
        # A retry may arrive while the first request is still here.
        Partner.objects.select_for_update().get(pk=partner_id)
        if earlier := _earlier(partner_id, idempotency_key, digest):
            return earlier, False
        [imported] = import_files(files, Work())
        assert imported.game
        game, document = imported.game, log.model_dump_json()
        if imported.is_new:
            game.held = True
            game.save(update_fields=["held"])
        own = Submission.objects.filter(partner=partner_id, game=game, brought_game=True)
        submission = Submission.objects.create(
            partner_id=partner_id,
            idempotency_key=idempotency_key,
            digest=digest,
            document=document,
            game=game,
            brought_game=imported.is_new or own.filter(document=document).exists(),
        )
        # Asking again would wake somebody's stopped job, and that one may go on to publish.
        if not (Match.objects.filter(game=game).exists() or open_jobs().filter(game=game).exists()):
            submit(plan(produce=True), game)
    return submission, True


def submissions_of(partner_id: int) -> QuerySet[Submission]:
    """Newest first, each with what `status_of` and `is_published` need."""
    before_draft = open_jobs().filter(game=OuterRef("game"), stage__in=["score", "read", "story"])
    return (
        Submission.objects.filter(partner=partner_id)
        .defer("document")
        .annotate(
            drafted=Exists(Match.objects.filter(game=OuterRef("game"))),
            published=Exists(published_matches().filter(game=OuterRef("game"))),
            job_status=Subquery(before_draft.order_by("-pk").values("status")[:1]),
        )
        .order_by("-pk")
    )


def status_of(submission: Submission) -> Status:
    found = vars(submission)
    if found["drafted"] or not submission.brought_game:
        return "ready"
    if found["job_status"] == Job.Status.QUEUED:
        return "queued"
    return "failed" if found["job_status"] in (None, Job.Status.FAILED) else "processing"


def is_published(submission: Submission) -> bool:
    return bool(vars(submission)["published"])


def draft_of(submission: Submission) -> tuple[Game, Story] | None:
    """The story as it was first written, and a game that holds only the partner's own log."""
    if not submission.brought_game:
        unrelated = Game(status=Game.Status.FINISHED)  # Never saved: it has no verdicts or scores.
        unrelated.log = submission.log
        return unrelated, story_from_facts(submission.log)
    first = Revision.objects.filter(match=submission.game_id).order_by("pk").first()
    return (submission.game, first.story) if first else None


def _earlier(partner_id: int, idempotency_key: str, digest: str) -> Submission | None:
    if not idempotency_key:
        return None
    earlier = submissions_of(partner_id).filter(idempotency_key=idempotency_key).first()
    if earlier and earlier.digest != digest:
        raise KeyReused(f"This Idempotency-Key was used for another log, in {earlier.public_id}.")
    return earlier


def _only_game(files: Mapping[str, bytes]) -> GameLog:
    readings = list(islice(read_files(files), 2))
    for reading in readings:
        if reading.error:
            raise LogError(reading.message)
    if len(readings) != 1 or readings[0].log is None:
        raise LogError("a submission holds exactly one game: send each by itself")
    if not isinstance(readings[0].log, GameLog):
        raise LogError("this is a debate, and a submission holds a game of Werewolf")
    return readings[0].log
