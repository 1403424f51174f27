"""The match page's transcript. A template took a third of the page's time over its many cues."""

from html import escape
from itertools import groupby

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from arena.presentation.editions import Original, original_speeches
from arena.presentation.labels import clock_time
from arena.presentation.replay import AnyReplay
from arena.presentation.replay.base import Passage
from games.core.languages import TRAITS, written_language
from media.timeline import Cue


def transcript_of(replay: AnyReplay, quote_labels: dict[str, str]) -> SafeString:
    """Scene by scene. Within a passage, each voice has a paragraph."""
    log = replay.log
    originals, space = original_speeches(log), TRAITS[written_language(log.language)].space

    def sentence(cue: Cue) -> str:
        if cue.quote is None:
            return f"<span>{escape(cue.text)}</span>"
        label = f'<i class="visually-hidden">{escape(quote_labels[cue.quote])}: </i>'
        return f'<span data-quote="{cue.quote}">{label}{escape(cue.text)}</span>'

    def paragraph(seat: int | None, words: str, original: Original | None) -> str:
        if not seat:
            return f'<p class="narration">{words}</p>'
        words = f"<b>{escape(replay.speaker(seat))}</b> {words}"
        if original is None:
            return f"<p>{words}</p>"
        if not original.translated:
            return f'<p lang="{escape(original.language)}">{words}</p>'
        context = {"log": log, "text": original.text}
        return f"<p>{words}</p>" + render_to_string("site/match/original.html", context)

    def passage(told: Passage) -> str:
        seq, classes = told.seq, "passage spoiler" if told.secret else "passage"
        paragraphs = "\n".join(
            paragraph(seat, space.join(map(sentence, cues)), originals.get(seq))
            for seat, cues in groupby(told.cues, key=lambda cue: cue.seat)
        )
        return (
            f'<div class="{classes}" id="event-{seq}" data-seq="{seq}">'
            f'<a class="stamp" href="#event-{seq}">{clock_time(told.cues[0].start)}</a>\n'
            f"{paragraphs}</div>\n"
        )

    sections = []
    for title, passages in groupby(replay.passages, lambda p: p.scene.title if p.scene else ""):
        heading = f"<h2>{escape(title)}</h2>" if title else ""
        sections.append(f"<section>{heading}{''.join(map(passage, passages))}</section>")
    return mark_safe("\n".join(sections))
