"""One player, large, with cards of what it says and what it privately thinks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from games.core.languages import Language
from games.core.text import width
from media.covers.lettering import drawable
from media.timeline import Cue
from media.video.art import LEADING, SHADE, Type, Words, add_meter, colour, plate, portrait
from media.video.pacing import Beat
from media.video.painter import Figure
from media.video.room import UPRIGHT, WIDE, Frame
from media.video.screen import Box, Point, Sheet
from media.word_files import LABELS

_SAID, _THOUGHT = "#10142a", "#241a45"
_THOUGHT_INK = "#dcd2ff"


@dataclass(frozen=True)
class _Layout:
    face: Point
    face_size: int
    # Where the name stands, how it is anchored there, and how wide it may be.
    name: Point
    anchor: float
    name_width: int
    cards: Box
    type_size: int


_LAYOUTS = {
    WIDE: _Layout((218, 250), 220, (218, 402), 0.5, 380, (436, 136, 1240, 580), 42),
    UPRIGHT: _Layout((180, 716), 200, (326, 660), 0, 680, (48, 870, 1032, 1480), 64),
}


def inked(text: str, heard: int, ink: str) -> list[tuple[str, str]]:
    """A caption, with the words that are still to come in a paler ink."""
    return [(text[:heard], ink), (text[heard:], "#7d84a0")]


class CloseUp:
    def __init__(
        self,
        language: Language,
        words: Words,
        type: Type,
        frame: Frame,
        mark_of: Callable[[Cue], str],
    ) -> None:
        self._language, self._words, self._type = language, words, type
        self._px, self._layout = frame.px, _LAYOUTS[frame]
        self._mark_of = mark_of

    def draw(self, sheet: Sheet, figure: Figure, beat: Beat) -> None:
        self._draw_figure(sheet, figure)
        left, top, right, bottom = self._layout.cards
        pages = [page for page in (beat.shot.said, beat.shot.thought) if page]
        gap = self._px(28)
        height = (bottom - top + gap) // len(pages) - gap
        for place, page in enumerate(pages):
            y = (top + bottom) / 2 + (height + gap) * (place - (len(pages) - 1) / 2)
            x = (left + right) / 2 + (self._px(40) * beat.entering if beat.shot.cue in page else 0)
            self._draw_card(sheet, page, beat, (x, y), (right - left, height))

    def _draw_figure(self, sheet: Sheet, figure: Figure) -> None:
        px, layout, text = self._px, self._layout, self._type.text
        tone, most, (x, y) = colour(figure.tone), layout.name_width, layout.name
        face = portrait(figure.role, layout.face_size, dead=False, ring=tone, camp=figure.tone)
        sheet.put(face, layout.face)
        size, _ = self._type.lines(figure.name, (most, px(50)), px(36))
        sheet.put(text(figure.name, size, colour("text"), 600, most), (x, y), layout.anchor)
        if figure.place:
            y += px(42)
            sheet.put(text(figure.place, px(22), colour("text"), 600, most), (x, y), layout.anchor)
        pills = [
            self._type.pill(note, px(22), colour(ink), SHADE, most) for note, ink in figure.notes
        ]
        x -= sum(pill.width + 8 for pill in pills) * layout.anchor
        for pill in pills:
            sheet.put(pill, (x, y + px(46)), 0)
            x += pill.width + 8

    def _draw_card(
        self, sheet: Sheet, page: Sequence[Cue], beat: Beat, at: Point, room: tuple[int, int]
    ) -> None:
        px, cue, private = self._px, beat.shot.cue, page[0].thought
        tone = colour("night" if private else "lantern")
        parts, box = _parts(page, beat), (room[0] - px(56), room[1] - px(40))
        size, lines = self._type.lines(
            "".join(part for part, _ in parts), box, self._layout.type_size
        )
        height = min(room[1], round(size * LEADING * len(lines)) + px(72))
        left, top = at[0] - box[0] / 2, at[1] - height / 2
        sheet.put(plate(room[0], height, _THOUGHT if private else _SAID, px(20), tone), at)
        verb = LABELS.say("thinks" if private else "says", self._language)
        label = " · ".join(filter(None, [verb, self._mark_of(page[0])]))
        symbol = "blind" if private else "sound"
        tab = self._type.pill(label, px(22), colour("ink"), tone, px(500), symbol)
        sheet.put(tab, (left, top), 0)
        if checks := [each.quote for each in page if each.quote]:
            check = "false" if "false" in checks else "verified"
            paint = colour("ink"), colour(f"{check}-quote")
            mark = self._type.pill(self._words["quote"][check], px(22), *paint, px(300))
            sheet.put(mark, (left + tab.width + px(12), top), 0)
        middle = left, at[1] + px(6)
        self._type.paragraph(sheet, parts, middle, box, self._layout.type_size, 0)
        if cue in page and not beat.entering:
            (x, y), away = self._layout.face, self._layout.face_size * 0.42
            badge = round((x + away) / 16) * 16, round((y + away) / 16) * 16
            sheet.put(plate(88, 56, colour("ink"), 28, tone), badge)
            add_meter(sheet, badge, (4, 2), tone)


def _parts(page: Sequence[Cue], beat: Beat) -> list[tuple[str, str]]:
    parts, cue = [], beat.shot.cue
    for each in page:
        text = drawable(each.text)
        if each is not page[-1] and width(text[-1:]) == 1:
            text += " "
        ink = _THOUGHT_INK if each.thought else colour("text")
        ahead = cue in page and each.start > cue.start
        heard = beat.heard if each is cue else 0 if ahead else len(text)
        parts += inked(text, heard, colour(f"{each.quote}-quote") if each.quote else ink)
    return parts
