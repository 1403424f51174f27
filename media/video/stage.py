"""Draw a video's pictures: the cover, the captions and the headline round a painter's scene."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, lru_cache

from django.conf import settings
from PIL import Image

from games.debate.log import DebateLog
from games.logs import AnyLog
from media.covers.design import design_of
from media.covers.lettering import drawable
from media.covers.pictures import cover_picture
from media.models import Cover
from media.timeline import Cue
from media.video.art import MARGIN, Type, Words, colour
from media.video.close_up import CloseUp, inked
from media.video.cutting import Moment, Reel, Shot
from media.video.lecterns import LecternPainter
from media.video.pacing import Beat, beats_of
from media.video.painter import Painter, View
from media.video.room import CAPTION_BAND, UPRIGHT
from media.video.screen import Sheet
from media.video.table import TablePainter
from media.word_files import LABELS
from summaries.cuts.excerpts import words_of
from summaries.kinds import telling_of
from summaries.story import Story


class Stage:
    def __init__(
        self, log: AnyLog, story: Story, words: Words, cover: Cover | None, reel: Reel
    ) -> None:
        self._log, self._story, self._words, self._cover = log, story, words, cover
        self._reel, self._frame = reel, reel.frame
        self._type = Type(settings.WOLFCAST_FONT)
        tools = story.language, words, self._type, reel.frame
        self._painter: Painter = (
            LecternPainter(log, *tools) if isinstance(log, DebateLog) else TablePainter(log, *tools)
        )
        self._close_up = CloseUp(*tools, self._translated)
        # The phrases of a speech differ only in their captions.
        self._scene = lru_cache(1)(self._painter.scene)
        self._surroundings = lru_cache(1)(self._painter.surroundings)
        self._figure = lru_cache(1)(self._painter.figure)
        self._cutter = telling_of(log).cutter()

    def beats(self) -> list[Beat]:
        reel = replace(self._reel, shots=list(self._causes())) if self._reel.edited else self._reel
        return list(beats_of(reel, self._painter.steps))

    def _causes(self) -> Iterator[Shot]:
        """A cut's shots, each at the deed that the narrator tells of."""
        for shot in self._reel.shots:
            if shot.seq and not shot.close_on:
                named = self._cutter.mentioned(shot.cue.text)
                shot = replace(shot, seq=self._painter.cause(shot.seq, named))
            yield shot

    def sheet(self, beat: Beat) -> Sheet:
        shot, frame = beat.shot, self._frame
        if not shot.seq:
            sheet = Sheet(self._title_card)
            self._draw_disclosure(sheet, 30)
            self._draw_caption(sheet, beat)
            return sheet
        if seat := shot.close_on:
            strip = frame.width / 2, frame.floor + (130 if frame == UPRIGHT else 60)
            # The narrator's captions take the strip's place.
            sheet = self._surroundings(shot.seq, seat, strip if shot.cue.seat else None).copy()
            self._close_up.draw(sheet, self._figure(seat, shot.seq), beat)
        else:
            sheet = self._scene(self._view(beat)).copy()
        if not (seat and shot.cue.seat):
            self._draw_caption(sheet, beat)
        self._draw_heading(sheet, shot.moment)
        return sheet

    def _view(self, beat: Beat) -> View:
        shot, best = beat.shot, self._story.mvp
        mvp = best.seat if shot.closing and best else None
        leads_in = shot.cue.text.endswith((":", "："))
        actor = (
            getattr(self._log.event(shot.seq), "seat", None)
            if leads_in or not shot.announces
            else None
        )
        lit = {seat} if (seat := mvp or shot.cue.seat or actor) else set()
        if self._reel.edited:
            named = self._cutter.mentioned(drawable(shot.cue.text)[: beat.heard])
            lit = named | lit if mvp else named or lit
        return View(shot.seq, shot.announces, frozenset(lit), shot.cue.seat, mvp, beat.landed)

    def _translated(self, cue: Cue) -> str:
        """The mark for a player's words that are not those which it used."""
        log, seq = self._log, cue.seq
        if (
            log.original
            and seq
            and words_of(log, seq, cue.thought) != words_of(log.original, seq, cue.thought)
        ):
            return LABELS.say("mark_of_translation", self._story.language)
        return ""

    @cached_property
    def _title_card(self) -> Image.Image:
        picture = Image.new("RGB", self._frame.size, CAPTION_BAND)
        design = design_of(self._log, self._story)
        picture.paste(cover_picture(design, (self._frame.width, self._frame.floor), self._cover))
        return picture

    def _draw_heading(self, sheet: Sheet, moment: Moment | None) -> None:
        frame, px, middle = self._frame, self._frame.px, self._frame.width / 2
        brand = self._type.text("WOLFCAST", px(20), colour("lantern"), 800, px(200))
        sheet.put(brand, (frame.width - px(MARGIN), frame.top - px(36)), 1)
        self._draw_disclosure(sheet, frame.top - px(12))
        if frame == UPRIGHT:
            premise = [(drawable(self._painter.premise()), colour("text"))]
            self._type.paragraph(sheet, premise, (middle, 172), (980, 96), 36)
            headline = [(drawable(self._cutter.as_heard(self._reel.headline)), colour("lantern"))]
            self._type.paragraph(sheet, headline, (middle, 350), (980, 250), 62)
        elif moment:
            ink, fill = colour("on-lantern"), colour("lantern")
            size = 19 if self._type.font(19, 600).getlength(moment.caption) < 740 else 15
            sheet.put(
                self._type.pill(moment.caption, size, ink, fill, 800, moment.icon), (middle, 30)
            )

    def _draw_disclosure(self, sheet: Sheet, y: int) -> None:
        notice, px = LABELS.say("disclosure", self._story.language), self._frame.px
        words = self._type.text(notice, px(15), colour("text"), 500, px(200))
        sheet.put(words, (self._frame.width - px(MARGIN), y), 1)

    def _draw_caption(self, sheet: Sheet, beat: Beat) -> None:
        cue, speaker, frame = beat.shot.cue, self._words["narrator"], self._frame
        if cue.seat:
            mark = self._words["quote"][cue.quote] if cue.quote else ""
            parts = [*self._painter.speaker(cue.seat, beat.shot.seq), mark, self._translated(cue)]
            speaker = " · ".join(filter(None, parts))
        tone = colour("lantern" if cue.seat else "muted")
        ink = colour("text") if cue.seat else "#d5daf5"
        if cue.quote:
            tone = ink = colour(f"{cue.quote}-quote")
        middle, top = frame.width / 2, frame.floor + frame.px(18)
        sheet.put(self._type.text(speaker, frame.px(19), tone, 600, 1000), (middle, top))
        box, size = ((980, 220), 56) if frame == UPRIGHT else ((1160, 80), 30)
        words = inked(drawable(cue.text), beat.heard, ink)
        self._type.paragraph(sheet, words, (middle, top + 12 + box[1] / 2), box, size)
