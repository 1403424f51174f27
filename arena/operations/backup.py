"""An installation as one zip: every table, every generated file and the secret key."""

import json
import shutil
import zlib
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from django.conf import settings
from django.contrib.auth.models import User
from django.core.exceptions import SuspiciousOperation, ValidationError
from django.core.files import File
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.db import connection, transaction
from django.db.models import Model

from arena.home import store_secret_key
from arena.operations import tables
from arena.operations.files import explaining_bucket_errors, named_files
from games.core.errors import WolfcastError
from games.models import Contestant, Game
from games.work import Work
from media.storing import stored_files

FORMAT, VERSION = "wolfcast-backup", 1
_MANIFEST, _FILES = "manifest.json", "files/"


@explaining_bucket_errors()
def back_up(target: Path, work: Work) -> None:
    """Safe while the site runs. The file appears whole or not at all."""
    if target.exists():
        raise WolfcastError(f"{target} exists already; choose another name")
    if not target.parent.is_dir():
        raise WolfcastError(f"there is no folder {target.parent}")
    with TemporaryDirectory(dir=target.parent, prefix=".wolfcast-") as folder:
        unfinished = Path(folder, "backup.zip")
        unfinished.touch(mode=0o600)
        with ZipFile(unfinished, "w", ZIP_DEFLATED, compresslevel=3) as archive:
            _write_tables(archive, work)
            # After the tables: a file is stored before any row names it, and never changes.
            _write_files(archive, work)
        unfinished.rename(target)


@explaining_bucket_errors()
def restore(source: Path, work: Work) -> None:
    """Fill an empty installation. After a failure it is still empty, so one can try again."""
    _require_empty()
    try:
        with ZipFile(source) as archive:
            migrations, secret_key = _read_manifest(archive, source)
            models = tables.models_after(migrations)
            _read_files(archive, work)
            tables.migrate_to(migrations)
            _read_tables(archive, models, work)
    except (BadZipFile, zlib.error, EOFError, KeyError, ValueError, ValidationError) as error:
        raise WolfcastError(f"{source} is damaged, or not a Wolfcast backup: {error}") from error
    except SuspiciousOperation as error:
        raise WolfcastError(f"{source} names a file outside the store of files") from error
    store_secret_key(settings.WOLFCAST_HOME, secret_key)
    call_command("migrate", verbosity=0, interactive=False)


def _write_tables(archive: ZipFile, work: Work) -> None:
    with tables.snapshot():
        migrations = tables.applied_migrations()
        if not migrations:
            raise WolfcastError("the database is empty, so there is nothing to back up")
        manifest = {
            "format": FORMAT,
            "version": VERSION,
            "wolfcast": version("wolfcast"),
            "migrations": migrations,
            "secret_key": settings.SECRET_KEY,
        }
        archive.writestr(_MANIFEST, json.dumps(manifest, indent=1))
        models = tables.models_after(migrations)
        for done, model in enumerate(models):
            work.progress(done, 2 * len(models))
            with archive.open(_entry_of(model), "w", force_zip64=True) as out:
                tables.dump_table(model, out)


def _write_files(archive: ZipFile, work: Work) -> None:
    expected, names = named_files(), list(stored_files())
    if missing := expected.difference(names):
        work.note(
            f"Warning: {len(missing)} of the {len(expected)} recordings, covers and videos are not "
            "in this store, so the backup lacks them. Check WOLFCAST_STORAGE_URL and WOLFCAST_HOME."
        )
    for done, name in enumerate(names):
        work.progress(len(names) + done, 2 * len(names))
        entry = ZipInfo(_FILES + name)
        entry.compress_type = ZIP_STORED  # Sound and pictures are compressed already.
        # It may have been pruned since it was listed.
        with (
            suppress(FileNotFoundError),
            default_storage.open(name) as file,
            archive.open(entry, "w", force_zip64=True) as out,
        ):
            shutil.copyfileobj(file, out)


def _require_empty() -> None:
    existing = connection.introspection.table_names()
    for model in (Game, Contestant, User):
        if model._meta.db_table in existing and model._base_manager.exists():
            raise WolfcastError(
                f"this installation has {model._meta.verbose_name_plural}, and a backup is "
                "restored into an empty one. Set another WOLFCAST_HOME or DATABASE_URL"
            )


def _read_manifest(archive: ZipFile, source: Path) -> tuple[list[tables.Migration], str]:
    manifest = json.loads(archive.read(_MANIFEST))
    if not isinstance(manifest, dict) or manifest.get("format") != FORMAT:
        raise WolfcastError(f"{source} is not a Wolfcast backup")
    if manifest["version"] != VERSION:
        raise WolfcastError(f"{source} is from a newer Wolfcast. Upgrade Wolfcast first")
    return [(app, name) for app, name in manifest["migrations"]], manifest["secret_key"]


def _read_files(archive: ZipFile, work: Work) -> None:
    entries = [e for e in archive.infolist() if e.filename.startswith(_FILES) and not e.is_dir()]
    for done, entry in enumerate(entries):
        work.progress(done, 2 * len(entries))
        name = entry.filename.removeprefix(_FILES)
        if default_storage.exists(name):
            if default_storage.size(name) == entry.file_size:
                continue
            default_storage.delete(name)  # What an interrupted restore left.
        with archive.open(entry) as content:
            default_storage.save(name, File(content))


@transaction.atomic
def _read_tables(archive: ZipFile, models: list[type[Model]], work: Work) -> None:
    tables.empty_tables(models)
    for done, model in enumerate(models):
        work.progress(len(models) + done, 2 * len(models))
        with archive.open(_entry_of(model)) as lines:
            tables.load_table(model, lines)


def _entry_of(model: type[Model]) -> str:
    return f"tables/{model._meta.db_table}.jsonl"
