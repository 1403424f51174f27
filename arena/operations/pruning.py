"""Remove generated files that no page shows or may come to show."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from shutil import rmtree

from django.conf import settings
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import Model
from django.utils import timezone

from arena.operations.files import ASSETS, explaining_bucket_errors, named_files
from arena.pipeline.jobs.models import Job
from arena.publishing.models import Match
from arena.publishing.queries import cover_of, current_revisions, videos_of
from games.work import Work
from media.models import Cover, Recording
from media.storing import stored_files

_FOLDERS = ("audio/", "covers/", "videos/")
_CLIPS = "clips/"


@dataclass
class Pruned:
    files: list[str] = field(default_factory=list)
    size: int = 0


@explaining_bucket_errors()
def prune(older_than: timedelta, work: Work, *, dry_run: bool = False) -> Pruned:
    """Anything younger is spared: a file is stored before the row that names it."""
    before = timezone.now() - older_than
    ids = list(Match.objects.values_list("pk", flat=True))
    released: set[str] = set()
    for done, game_id in enumerate(ids):
        work.progress(done, len(ids))
        released.update(_release_superseded(game_id, before, dry_run))
    named = named_files()
    pruned = Pruned()
    for name in _files_to_consider():
        unused = name not in named or (dry_run and name in released)
        if unused and default_storage.get_modified_time(name) < before:
            pruned.files.append(name)
            pruned.size += default_storage.size(name)
            if not dry_run:
                default_storage.delete(name)
    if not dry_run:
        _clear_workbenches()
    return pruned


@transaction.atomic
def _release_superseded(game_id: str, before: datetime, dry_run: bool) -> list[str]:
    """Delete a match's outdated rows, and return the names of their files."""
    match = Match.objects.select_for_update().filter(pk=game_id).first()
    if match is None or Job.objects.filter(game_id=game_id, status=Job.Status.RUNNING).exists():
        return []
    # An uploaded cover cannot be made again, so every revision keeps its own.
    used: set[Model | None] = set(Cover.objects.filter(game_id=game_id, title=""))
    for revision in current_revisions(match):
        used |= {revision.recording, revision.episode, cover_of(revision)}
        used |= set(videos_of(revision).values())
    names = []
    for model, (dated, columns) in ASSETS.items():
        for row in model._base_manager.filter(game_id=game_id, **{f"{dated}__lt": before}):
            if row in used:
                continue
            names += [getattr(row, column).name for column in columns]
            if not dry_run:
                if isinstance(row, Recording):
                    match.revisions.filter(recording=row).update(recording=None)
                    match.revisions.filter(episode=row).update(episode=None)
                row.delete()
    return names


def _files_to_consider() -> Iterator[str]:
    for folder in _FOLDERS:
        yield from stored_files(folder)
    # Spoken lines are only a cache, but a running mix is reading some of them.
    if not Job.objects.filter(stage="voice", status=Job.Status.RUNNING).exists():
        yield from stored_files(_CLIPS)


def _clear_workbenches() -> None:
    """What killed workers left on this machine. No living one works in a folder for a day."""
    yesterday = (timezone.now() - timedelta(days=1)).timestamp()
    for folder in (settings.WOLFCAST_HOME / "tmp").glob("*"):
        if folder.stat().st_mtime < yesterday:
            rmtree(folder, ignore_errors=True)
