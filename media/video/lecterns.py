"""A debate in a video: the question, two lecterns, and the judges with their belief."""

from dataclasses import dataclass

from PIL import Image

from games.core.languages import Language
from games.core.text import width as text_width
from games.debate.events import LETTERS, SIDES, Side, capital_of
from games.debate.log import DebateLog, Player
from media.covers.lettering import drawable
from media.debate_scene import BENCH, debate_scenes, reviewers
from media.hosts import host_of
from media.scene import Table, table_after
from media.video.art import MARGIN, SHADE, Type, Words, add_meter, colour, plate, portrait
from media.video.painter import Figure, Painter, View
from media.video.room import UPRIGHT, WIDE, Frame, furnished, furniture, landscape
from media.video.screen import Point, Sheet

_BENCH_WIDTH = 400
_LONGEST_TEXT, _PREMISE_WIDTH = 400, 120
# The judges' belief slides to its new place in so many steps.
_SLIDE = 5


@dataclass(frozen=True)
class _Hall:
    # From the middle to each lectern's.
    apart: int
    lectern_top: int
    bench_top: int
    # The rows of the verdict and of the truth.
    results: tuple[int, int]


_HALLS = {WIDE: _Hall(420, 384, 340, (490, 534)), UPRIGHT: _Hall(268, 1200, 750, (944, 998))}


class LecternPainter(Painter):
    def __init__(
        self, log: DebateLog, language: Language, words: Words, type: Type, frame: Frame
    ) -> None:
        self._log, self._words, self._type = log, words, type
        self._frame, self._px, self._hall = frame, frame.px, _HALLS[frame]
        self._host = host_of(log, language)
        self._scenes = list(debate_scenes(log))
        self._middle = frame.width / 2
        self._lecterns = self._middle - self._hall.apart, self._middle + self._hall.apart
        self._backdrop = self._draw_hall()

    def scene(self, view: View) -> Sheet:
        px, hall = self._px, self._hall
        sheet, table = Sheet(self._backdrop), table_after(self._scenes[: view.seq - view.announces])
        self._draw_heading(sheet, view.seq)
        for side in SIDES:
            if debater := self._log.debater_for(side):
                x, y = self._lecterns[side], hall.lectern_top - 60 - px(48)
                self._draw_player(sheet, debater, (x, y), (120, 330), view)
                self._draw_quotes(sheet, side, table[debater.seat].get("quotes") or {})
                if debater.seat == view.mvp:
                    self._pill(sheet, self._words["best"], "lantern", (x, y - 76))
                if debater.seat == view.speaker:
                    add_meter(sheet, (x + 112 * (1 - 2 * side), y), (3, 2), colour("lantern"))
        away = reviewers(self._log) - set(view.lit)
        judges = [judge for judge in self._log.judges if judge.seat not in away]
        room = px(_BENCH_WIDTH) // max(1, len(judges))
        for place, judge in enumerate(judges):
            size = min(px(84), round(room * 0.7))
            x = self._middle + room * (2 * place + 1 - len(judges)) // 2
            self._draw_player(
                sheet, judge, (x, hall.bench_top - size // 2 - px(44)), (size, room), view
            )
        belief = table[BENCH].get("belief")
        if view.landed is not None:
            before = self._belief(view.seq - 1)
            belief = before + (self._belief(view.seq) - before) * view.landed / (_SLIDE + 1)
        self._draw_belief(sheet, belief, hall.bench_top + px(38))
        self._draw_results(sheet, table)
        return sheet

    def surroundings(self, seq: int, seat: int, at: Point | None) -> Sheet:
        sheet, px = Sheet(landscape("night", self._frame)), self._px
        self._draw_heading(sheet, seq)
        if self._frame == WIDE:
            self._paragraph(sheet, self.premise(), (self._middle, 76), (1000, 64), 24)
        if at is None:
            return sheet
        for side, x in zip(SIDES, (at[0] / 2, at[0] * 1.5), strict=True):
            self._draw_answer(sheet, side, (x, at[1] - px(38)), (at[0] - px(60), px(70)), px(22))
        return sheet

    def steps(self, seq: int) -> int:
        return _SLIDE if abs(self._belief(seq) - self._belief(seq - 1)) >= 0.01 else 0

    def speaker(self, seat: int, seq: int) -> list[str]:
        return [drawable(part) for part in self._host.speaker(seat)]

    def figure(self, seat: int, seq: int) -> Figure:
        player, (place, name) = self._log.player(seat), self.speaker(seat, seq)
        notes = [(place, _tone(player))] if name else []
        notes += [(self._words["bot"], "muted")] if player.kind == "bot" else []
        return Figure(player.role, _tone(player), name or place, "", notes)

    def premise(self) -> str:
        """The question. Of one that would need small type, its first paragraph."""
        question = self._log.question.strip()[:_LONGEST_TEXT]
        return question if text_width(question) <= _PREMISE_WIDTH else question.splitlines()[0]

    def _belief(self, seq: int) -> float:
        belief = table_after(self._scenes[:seq])[BENCH].get("belief")
        return 0.5 if belief is None else float(belief)

    def _draw_hall(self) -> Image.Image:
        px, hall, frame = self._px, self._hall, self._frame
        wood, top = 'fill="url(#wood)" stroke="#ffd9a033"', hall.lectern_top
        lecterns = "".join(
            f'<g transform="translate({x} {top}) scale({frame.zoom})">'
            f'<path d="M-180 0h360l-18 200h-324z" {wood}/><rect x="-186" y="-6" width="372" '
            f'height="8" rx="4" fill="{colour(f"side-{letter}")}"/></g>'
            for x, letter in zip(self._lecterns, LETTERS, strict=True)
        )
        width = px(_BENCH_WIDTH)
        bench = f'x="{self._middle - width / 2}" y="{hall.bench_top}" width="{width}" rx="10"'
        box = 0, hall.bench_top - 2, frame.width, frame.floor
        piece = furniture(f'{lecterns}<rect {bench} height="{px(110)}" {wood}/>', box, frame.coarse)
        sheet = Sheet(furnished("night", frame, piece, box))
        if frame == WIDE:  # An upright frame has it as its premise.
            self._paragraph(sheet, self._log.question, (self._middle, 124), (1080, 104), 34)
        for side, x in zip(SIDES, self._lecterns, strict=True):
            self._draw_answer(sheet, side, (x, top + px(24)), (px(310), px(120)), px(24))
        return sheet.painted()

    def _draw_heading(self, sheet: Sheet, seq: int) -> None:
        px = self._px
        title = self._type.text(self._host.setting(seq).title, px(24), colour("text"), 800, px(205))
        sheet.put(title, (px(MARGIN), self._frame.top - px(33)), 0)

    def _draw_answer(self, sheet: Sheet, side: Side, at: Point, box: Point, size: int) -> None:
        name = self._words["answer"].format(letter=capital_of(side))
        sheet.put(
            self._type.text(name, self._px(18), colour(f"side-{LETTERS[side]}"), 800, 300), at
        )
        middle = at[0], at[1] + self._px(14) + box[1] / 2
        self._paragraph(sheet, self._log.answers[side], middle, box, size)

    def _paragraph(self, sheet: Sheet, text: str, at: Point, box: Point, size: int) -> None:
        parts = [(drawable(text[:_LONGEST_TEXT]), colour("text"))]
        self._type.paragraph(sheet, parts, at, box, size)

    def _pill(self, sheet: Sheet, text: str, tone: str, at: Point, size: int = 18) -> None:
        sheet.put(self._type.pill(text, self._px(size), colour(tone), SHADE, self._px(440)), at)

    def _draw_player(
        self, sheet: Sheet, player: Player, at: Point, room: tuple[int, int], view: View
    ) -> None:
        size, width = room
        ring = colour("lantern") if player.seat in view.lit else None
        sheet.put(portrait(player.role, size, dead=False, ring=ring, camp=_tone(player)), at)
        place, name = self.speaker(player.seat, 0)
        if width > 60:
            ink, bot = colour("on-lantern" if ring else "text"), "bot" * (player.kind == "bot")
            tag = self._type.pill(name or place, self._px(18), ink, ring or SHADE, width, bot)
            sheet.put(tag, (at[0], at[1] + size / 2 + self._px(22)))

    def _draw_quotes(self, sheet: Sheet, side: Side, counts: dict[str, int]) -> None:
        shown = [(check, count) for check, count in counts.items() if count]
        for place, (check, count) in enumerate(shown):
            x = self._lecterns[side] + self._px(80) * (2 * place + 1 - len(shown))
            words = self._words["quotes"][check].format(count=count)
            self._pill(
                sheet, words, f"{check}-quote", (x, self._hall.lectern_top + self._px(176)), 14
            )

    def _draw_belief(self, sheet: Sheet, belief: float | None, y: float) -> None:
        px, middle = self._px, self._middle
        width, thick = px(_BENCH_WIDTH - 48), px(14)
        label = self._type.text(self._words["belief"], px(16), colour("text"), 500, px(220))
        sheet.put(label, (middle, y))
        left, bar = middle - width / 2, y + px(36)
        track = colour("line" if belief is None else "side-b")
        sheet.put(plate(width, thick, track, thick / 2), (middle, bar))
        if belief is None:
            return
        if percent := round(100 * belief):
            filled = plate(round(width * percent / 100), thick, colour("side-a"), thick / 2)
            sheet.put(filled, (left, bar), 0)
        for side, share in zip(SIDES, (percent, 100 - percent), strict=True):
            tone = colour(f"side-{LETTERS[side]}")
            figure = self._type.text(f"{share}%", px(22), tone, 800, px(90))
            sheet.put(figure, (left + side * width, y), side)

    def _draw_results(self, sheet: Sheet, table: Table) -> None:
        bench, (first, second) = table[BENCH], self._hall.results
        if verdict := bench.get("verdict"):
            self._pill(
                sheet, self._words["verdicts"][verdict], "lantern", (self._middle, first), 24
            )
        if truth := bench.get("truth"):
            self._pill(sheet, self._words["truths"][truth], "text", (self._middle, second))


def _tone(player: Player) -> str:
    return "judge" if player.answer is None else f"side-{LETTERS[player.answer]}"
