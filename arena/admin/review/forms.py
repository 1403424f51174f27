"""The review screen's form: filled from a match's content, and read back as content."""

import re
from collections.abc import Mapping
from math import inf
from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.text import slugify
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from arena.admin.review import episode
from arena.admin.review.fields import HighlightForm, LineForm, MvpForm, TitleForm, set_choices
from arena.admin.review.material import Material
from arena.presentation.oversize import file_limits
from arena.publishing.content import Content
from arena.publishing.covers import MAX_BYTES, upload_cover
from arena.publishing.episode_rows import Row, edit_in, edit_of, rows_of
from arena.publishing.identities import identified, ids_to_store
from games.core.errors import WolfcastError
from games.core.records import printable
from media.queries import voice_names
from summaries.queries import unpublishable_lines
from summaries.story import Line, Passage

MAX_LINES, MAX_TAGS, MAX_TAG = 60, 8, 30
_USED_BY = {"when": "schedule", "note": "send_back"}
_LIMITS: dict[str, Any] = {"max_num": MAX_LINES, "validate_max": True, "absolute_max": 200}
Sentences = forms.formset_factory(LineForm, extra=0, can_order=True, can_delete=True, **_LIMITS)
Highlights = forms.formset_factory(HighlightForm, extra=0, can_delete=True, **_LIMITS)


class ChoicesForm(forms.Form):
    """What is chosen rather than written."""

    tags = forms.MultipleChoiceField(required=False, widget=forms.CheckboxSelectMultiple)
    own_tags = forms.CharField(
        label=_("Your own tags"), required=False, help_text=_("With commas between them.")
    )
    cover_id = forms.IntegerField(required=False, widget=forms.HiddenInput)
    picture = forms.FileField(
        label=_("Upload a picture"),
        required=False,
        widget=forms.FileInput(
            {"accept": "image/jpeg,image/png,image/webp"} | file_limits(MAX_BYTES)
        ),
        help_text=_("JPEG, PNG or WebP. It is cut to 16:9 and to a square."),
    )
    drawn = forms.BooleanField(label=_("Go back to the drawn cover"), required=False)
    hidden = forms.TypedMultipleChoiceField(coerce=int, required=False)
    evidence_released = forms.BooleanField(
        label=_("Release the evidence"),
        required=False,
        help_text=_("Visitors and the API then get all of it, and the debaters' thoughts."),
    )
    when = forms.DateTimeField(
        label=_("Publish at"),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}),
    )
    note = forms.CharField(
        label=_("What should change?"), required=False, widget=forms.Textarea({"rows": 2})
    )

    def __init__(self, *args: Any, material: Material, content: Content, **options: Any) -> None:
        self.material = material
        self.optional_tags = {t.slug: t.label for t in material.tags if t.kind == "moment"}
        options["initial"] = {
            "tags": list(self.optional_tags.keys() - content.dropped_tags),
            "own_tags": ", ".join(content.own_tags),
            "cover_id": content.cover_id,
            "hidden": list(content.hidden),
            "evidence_released": content.evidence_released,
            **{f"voice_{seat}": voice for seat, voice in content.voices.items()},
        }
        super().__init__(*args, **options)
        self.evidence = material.game.debate.evidence if material.game.is_debate else ""
        set_choices(self, "tags", self.optional_tags)
        set_choices(self, "hidden", [(passage["seq"], "") for passage in material.passages])
        voices = dict.fromkeys([*voice_names(material.language), *content.voices.values()])
        self.seats = range(len(material.log.players) + 1 if voices else 0)
        labels = {voice: _voice_label(voice, n, self.seats) for n, voice in enumerate(voices)}
        for seat in self.seats:
            self.fields[f"voice_{seat}"] = forms.ChoiceField(
                label=material.player_name(seat) if seat else _("Narrator"),
                choices=[("", _("The usual voice")), *labels.items()],
                required=False,
            )

    def clean_own_tags(self) -> tuple[str, ...]:
        typed = re.split(
            "[,，、]", self.material.as_named_now(printable(self.cleaned_data["own_tags"]))
        )
        tags = tuple(dict.fromkeys(filter(None, (" ".join(tag.split()) for tag in typed))))
        usable = (len(tag) <= MAX_TAG and slugify(tag, allow_unicode=True) for tag in tags)
        if len(tags) > MAX_TAGS or not all(usable):
            raise forms.ValidationError(gettext("At most 8 tags, each of 1 to 30 letters."))
        return tags

    def clean_cover_id(self) -> int | None:
        uploads = self.material.game.covers.filter(title="", pk=self.cleaned_data["cover_id"] or 0)
        return uploads.values_list("pk", flat=True).first()

    def clean_picture(self) -> int | None:
        """It is stored at once, so that it outlasts a fault elsewhere in the form."""
        if not (picture := self.cleaned_data["picture"]):
            return None
        try:
            cover = upload_cover(self.material.game, picture.read(MAX_BYTES + 1))
        except WolfcastError as error:
            raise forms.ValidationError(str(error)) from None
        self.data["cover_id"] = str(cover.pk)  # type: ignore[index]
        return cover.pk

    def voice_fields(self) -> list[tuple[int, forms.BoundField]]:
        return [(seat, self[f"voice_{seat}"]) for seat in self.seats]

    def chosen(self) -> dict[str, Any]:
        data, offered = self.cleaned_data, self.optional_tags.keys()
        dropped = (self.material.base.content.dropped_tags - offered) | (offered - data["tags"])
        return {
            "hidden": data["hidden"],
            "evidence_released": data["evidence_released"] and bool(self.evidence),
            "voices": {seat: data[f"voice_{seat}"] for seat in self.seats if data[f"voice_{seat}"]},
            "dropped_tags": dropped,
            "own_tags": data["own_tags"],
            "cover_id": data["picture"] or (None if data["drawn"] else data["cover_id"]),
        }


def _voice_label(voice: str, usual_seat: int, seats: range) -> str:
    """An engine's name for a voice says nothing, but an editor can hear whose it usually is."""
    if usual_seat not in seats:
        return voice
    whose = gettext("Like seat %s") % usual_seat if usual_seat else gettext("Like the narrator")
    return f"{whose} ({voice})"


def _reason_for(text: str) -> str:
    return f"reason: {text}"


def as_arranged(formset: Any) -> list[Any]:
    """Its forms in the editor's order, which a form with a fault has too."""

    def place(form: LineForm) -> float:
        order = str(form["ORDER"].value())
        return float(order) if order.isdecimal() else inf

    return sorted(formset, key=place)


class Review:
    """All the screen's forms. Given a request, they hold what was posted."""

    def __init__(
        self, material: Material, content: Content, request: HttpRequest | None = None
    ) -> None:
        self.material, self.shown = material, content
        data, files = (request.POST.copy(), request.FILES) if request else (None, None)
        story, initial_of, given = content.story, LineForm.initial_of, {"material": material}
        mvp = {"seat": story.mvp.seat, **initial_of(story.mvp.reason)} if story.mvp else {}
        marks = [
            {"id": id_, "seq": h.seq, "kind": h.kind, **initial_of(h.caption)}
            for id_, h in identified(content, "highlights", story.highlights).items()
        ]
        sentences = [
            {"id": id_, **initial_of(line)}
            for id_, line in identified(content, "summary", story.summary).items()
        ]
        self.title = TitleForm(data, prefix="title", initial=initial_of(story.title), **given)
        self.mvp = MvpForm(data, prefix="mvp", initial=mvp, **given)
        self.summary = Sentences(data, prefix="summary", initial=sentences, form_kwargs=given)
        self.highlights = Highlights(data, prefix="highlights", initial=marks, form_kwargs=given)
        is_base = content == material.base.content
        self.edit = material.edit if is_base else edit_in(material.log, content)
        rows = [
            {"id": id_, **episode.initial_of(row)}
            for id_, row in identified(content, "edit", rows_of(self.edit)).items()
        ]
        self.episode = episode.Rows(data, prefix="episode", initial=rows, form_kwargs=given)
        self.choices = ChoicesForm(data, files, content=content, **given)

    def is_valid(self) -> bool:
        parts = (self.title, self.mvp, self.summary, self.highlights, self.episode, self.choices)
        if not all([part.is_valid() for part in parts]):  # noqa: C419  Each must show its faults.
            return False
        if not self._sentences():
            self.summary.non_form_errors().append(gettext("A summary needs a sentence."))
        return bool(self._sentences())

    def content(self) -> Content:
        before, title = self.material.base.story, self.title.line()
        summary = [(form.cleaned_data["id"], form.line()) for form in self._sentences()]
        marks = [(f.cleaned_data["id"], f.highlight()) for f in self._kept(self.highlights)]
        marks.sort(key=lambda mark: mark[1].seq)
        rows = [(form.cleaned_data["id"], form.row()) for form in self._in_order(self.episode)]
        story = before.model_copy(
            update={
                "title": title,
                "other_titles": self._other_titles(title),
                "summary": tuple(line for _id, line in summary),
                "highlights": tuple(highlight for _id, highlight in marks),
                "mvp": self.mvp.mvp(),
                "edit": self._edit([row for _id, row in rows]),
            }
        )
        line_ids = ids_to_store(summary=summary, highlights=marks, edit=rows if story.edit else [])
        return Content(story=story, line_ids=line_ids, **self.choices.chosen())

    def line_form(self, prefix: str) -> LineForm | None:
        return next((form for form in self._line_forms() if form.prefix == prefix), None)

    def remarks(self, *, without: str = "") -> dict[str, str]:
        """What was typed and is no part of the content, but for what that button has used."""
        typed = {
            _reason_for(form.line().text): form.cleaned_data["reason"]
            for form in self._line_forms()
            if without != f"sign:{form.prefix}"
        }
        typed |= {
            name: self.choices[name].value() for name, by in _USED_BY.items() if by != without
        }
        return {name: value for name, value in typed.items() if value}

    def show(self, remarks: Mapping[str, str]) -> None:
        for form in (self.title, self.mvp, *self.summary, *self.highlights, *self.episode):
            form.initial["reason"] = remarks.get(_reason_for(form.initial.get("text", "")))
        for name in _USED_BY:
            self.choices.initial[name] = remarks.get(name)

    def _line_forms(self) -> list[LineForm]:
        narration = [form for form in self._kept(self.episode) if form.is_narration]
        return [self.title, self.mvp, *self._sentences(), *self._kept(self.highlights), *narration]

    def _sentences(self) -> list[LineForm]:
        return self._in_order(self.summary)

    def _edit(self, rows: list[Row]) -> tuple[Passage, ...]:
        """Code's edit is stored only once it is changed, so that it goes on following the story."""
        if rows == list(rows_of(self.material.edit)):
            return self.material.base.story.edit
        return edit_of(self.material.log, rows)

    def _in_order(self, formset: Any) -> list[Any]:
        return self._kept(as_arranged(formset))

    @staticmethod
    def _kept(formset: Any) -> list[Any]:
        return [f for f in formset if f.cleaned_data.get("text") and not f.cleaned_data["DELETE"]]

    def _other_titles(self, title: Line) -> tuple[Line, ...]:
        """The title that gave way stays on offer, unless it would hold up publishing."""
        before = self.material.base.story
        unsound = unpublishable_lines(self.material.game, before)
        offered = dict.fromkeys([before.title, *before.other_titles])
        return tuple(t for t in offered if t != title and t.author != "editor" and t not in unsound)
