"""Draw a video's stills: the cover, the captions and the banner round a painter's scene."""

from functools import lru_cache

from django.conf import settings
from PIL import Image

from games.debate.log import DebateLog
from games.logs import AnyLog
from media.covers.design import design_of
from media.covers.lettering import drawable, even_lines
from media.covers.pictures import cover_picture
from media.models import Cover
from media.video.art import MARGIN, Type, Words, colour, put
from media.video.cutting import Excerpt, Shot
from media.video.lecterns import LecternPainter
from media.video.room import CAPTION_BAND, CAPTION_TOP, HEIGHT, WIDTH
from media.video.table import TablePainter
from media.word_files import LABELS
from summaries.story import Story


class Stage:
    def __init__(self, log: AnyLog, story: Story, words: Words, cover: Cover | None) -> None:
        self._log, self._story, self._words, self._cover = log, story, words, cover
        self._type = Type(settings.WOLFCAST_FONT)
        tools = story.language, words, self._type
        self._painter = (
            LecternPainter(log, *tools) if isinstance(log, DebateLog) else TablePainter(log, *tools)
        )
        # The sentences of a speech differ only in their captions.
        self._scene = lru_cache(1)(self._draw_scene)

    def still(self, shot: Shot) -> Image.Image:
        closing = shot.cue.seq is None
        scene = self._scene(shot.seq, shot.announces, closing, shot.cue.seat, shot.excerpt)
        picture = scene.copy()
        self._draw_caption(picture, shot)
        return picture

    def _draw_scene(
        self, seq: int, announces: bool, closing: bool, lit: int | None, excerpt: Excerpt | None
    ) -> Image.Image:
        if not seq:
            return self._title_card()
        lit = lit or (None if announces else getattr(self._log.event(seq), "seat", None))
        mvp = self._story.mvp.seat if closing and self._story.mvp else None
        picture = self._painter.scene(seq, announces, lit, mvp)
        self._draw_heading(picture, excerpt)
        return picture

    def _title_card(self) -> Image.Image:
        picture = Image.new("RGB", (WIDTH, HEIGHT), CAPTION_BAND)
        design = design_of(self._log, self._story)
        picture.paste(cover_picture(design, (WIDTH, CAPTION_TOP), self._cover))
        self._draw_disclosure(picture, 30)
        return picture

    def _draw_heading(self, picture: Image.Image, excerpt: Excerpt | None) -> None:
        brand = self._type.text("WOLFCAST", 20, colour("lantern"), 800, 200)
        put(picture, brand, (WIDTH - MARGIN, 30), 1)
        self._draw_disclosure(picture, 54)
        if excerpt:
            ink, fill = colour("on-lantern"), colour("lantern")
            size = 19 if self._type.font(19, 600).getlength(excerpt.caption) < 740 else 15
            banner = self._type.pill(excerpt.caption, size, ink, fill, 800, excerpt.icon)
            put(picture, banner, (WIDTH / 2, 30))

    def _draw_disclosure(self, picture: Image.Image, y: int) -> None:
        notice = LABELS.say("disclosure", self._story.language)
        put(picture, self._type.text(notice, 15, colour("text"), 500, 200), (WIDTH - MARGIN, y), 1)

    def _draw_caption(self, picture: Image.Image, shot: Shot) -> None:
        cue, speaker = shot.cue, self._words["narrator"]
        if cue.seat:
            mark = self._words["quote"][cue.quote] if cue.quote else ""
            speaker = " · ".join(filter(None, [*self._painter.speaker(cue.seat, shot.seq), mark]))
        tone = colour("lantern" if cue.seat else "muted")
        ink = colour("text") if cue.seat else "#d5daf5"
        if cue.quote:
            tone = ink = colour(f"{cue.quote}-quote")
        put(picture, self._type.text(speaker, 19, tone, 600, 1000), (WIDTH / 2, CAPTION_TOP + 18))
        lines = even_lines(drawable(cue.text), self._type.font(30, 500), 1160)
        for row, line in enumerate(lines[:2]):
            y = CAPTION_TOP + (62 if len(lines) == 1 else 53 + 38 * row)
            put(picture, self._type.text(line, 30, ink, 500, WIDTH), (WIDTH / 2, y))
