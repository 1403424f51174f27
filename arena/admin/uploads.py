"""Logs from an editor's computer, each made into a draft."""

from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest
from django.utils.text import Truncator
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from arena.admin.causes import import_cause
from arena.pipeline.jobs.dispatch import submit
from arena.pipeline.registry import plan
from arena.presentation.oversize import file_limits, too_many_bytes
from arena.publishing.models import Match
from games.actions.importing import import_files
from games.actions.storing import Then
from games.files.limits import MEGABYTE
from games.models import Game
from games.work import Work

# They are read while the editor waits. `wolfcast import_games` takes whole data sets.
MAX_BYTES = 64 * MEGABYTE
_SHOWN_FAULTS = 20


class _FilesInput(forms.FileInput):
    allow_multiple_selected = True


class _FilesField(forms.FileField):
    widget = _FilesInput(file_limits(MAX_BYTES))

    def clean(self, data: Any, initial: Any = None) -> list[UploadedFile]:
        clean_one = super().clean
        return [clean_one(file) for file in data or [None]]


class _Remarks(Work):
    def __init__(self) -> None:
        self.notes: list[str] = []

    def note(self, message: str) -> None:
        self.notes.append(message)


class UploadForm(forms.Form):
    logs = _FilesField(
        label=_("Logs"),
        allow_empty_file=True,
        help_text=_(
            "Wolfcast, FanLang-9, Kaggle Game Arena, Werewolf Arena, AIWolf, LLM-Mafia or the NYU "
            "debates, also in gzip or zip. Up to 1,000 files and 64 MB at a time. "
            "For a folder, select all its files, or zip it."
        ),
    )
    produce = forms.BooleanField(
        label=_("Make a draft match of each game"),
        initial=True,
        required=False,
        help_text=_("With its story, cover and audio. Otherwise it is only stored and scored."),
    )

    def clean_logs(self) -> dict[str, bytes]:
        files = self.cleaned_data["logs"]
        if sum(file.size for file in files) > MAX_BYTES:
            raise forms.ValidationError(too_many_bytes(MAX_BYTES))
        contents: dict[str, bytes] = {}
        for number, file in enumerate(files, 1):
            contents[f"{number}/{file.name}" if file.name in contents else file.name] = file.read()
        return contents

    def store(self, request: HttpRequest) -> bool:
        """Import the files and say what became of them. False if they held no game at all."""
        remarks = _Remarks()
        then: Then = make_match if self.cleaned_data["produce"] else partial(submit, plan())
        results = import_files(self.cleaned_data["logs"], remarks, then)
        games = [result.game for result in results if result.game]
        if games:
            new = sum(result.is_new for result in results)
            counts = {"new": new, "known": len(games) - new, "refused": len(results) - len(games)}
            said = ngettext(
                "%(new)s game imported, %(known)s already stored, %(refused)s refused.",
                "%(new)s games imported, %(known)s already stored, %(refused)s refused.",
                new,
            )
            messages.success(request, said % counts)
        faults = [result for result in results if result.error]
        for refused in faults[:_SHOWN_FAULTS]:
            messages.error(request, import_cause(refused))
        if unshown := faults[_SHOWN_FAULTS:]:
            names = Truncator(", ".join(each.name for each in unshown)).chars(1000)
            more = gettext("%(count)s more were not imported: %(names)s")
            messages.error(request, more % {"count": len(unshown), "names": names})
        for note in remarks.notes[:_SHOWN_FAULTS]:
            messages.info(request, gettext("A note from the import: %s") % note)
        return bool(games)


def make_match(game: Game) -> bool:
    """Have a draft made. False if the game has a match already."""
    if Match.objects.filter(game=game).exists():
        return False
    submit(plan(produce=True), game)
    return True
