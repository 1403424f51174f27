import shutil
import subprocess
import sys

import polib
import pytest

from tests.conftest import ROOT

CATALOGUE = "arena/locale/zh_Hans/LC_MESSAGES/django"


def messages(entries):
    return {(e.msgctxt, e.msgid): e.msgstr or e.msgstr_plural.get(0) for e in entries}


def test_the_compiled_catalogue_is_whole_and_current():
    source = polib.pofile(str(ROOT / f"{CATALOGUE}.po"))
    assert source.untranslated_entries() == source.fuzzy_entries() == []
    assert messages(polib.mofile(str(ROOT / f"{CATALOGUE}.mo"))) == messages(source)


def test_every_text_of_the_interface_is_in_the_catalogue(tmp_path):
    if not shutil.which("xgettext"):
        pytest.skip("needs gettext: xgettext is not on PATH")
    for folder in ("arena", "games", "media", "summaries", "templates"):
        skipped = shutil.ignore_patterns("__pycache__", "*.po", "*.mo")
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=skipped)
    code = "import django.core.management as m; m.execute_from_command_line()"
    command = [sys.executable, "-c", code, "makemessages", "--locale", "zh_Hans"]
    subprocess.run([*command, "--settings", "arena.settings"], cwd=tmp_path, check=True)
    used = messages(polib.pofile(str(tmp_path / f"{CATALOGUE}.po")))
    assert used.keys() == messages(polib.pofile(str(ROOT / f"{CATALOGUE}.po"))).keys()
