"""A debate in a video: the question, two lecterns, and the judges with their belief between."""

from PIL import Image

from games.core.languages import Language
from games.debate.events import LETTERS, SIDES, Side
from games.debate.log import DebateLog, Player
from media.covers.lettering import drawable, fitted
from media.debate_scene import BENCH, debate_scenes, reviewers
from media.hosts import host_of
from media.scene import Table, table_after
from media.video.art import MARGIN, SHADE, Point, Type, Words, colour, plate, portrait, put
from media.video.room import WIDTH, landscape

_LECTERNS = (220, WIDTH - 220)
_LECTERN_TOP, _BENCH_TOP, _BENCH_WIDTH = 384, 340, 400
_LEADING = 1.3
_LONGEST_TEXT = 400


class LecternPainter:
    def __init__(self, log: DebateLog, language: Language, words: Words, type: Type) -> None:
        self._log, self._words, self._type = log, words, type
        self._host = host_of(log, language)
        self._scenes = list(debate_scenes(log))
        self._hall = self._draw_hall()

    def scene(self, seq: int, announces: bool, lit: int | None, mvp: int | None) -> Image.Image:
        picture, table = self._hall.copy(), table_after(self._scenes[: seq - announces])
        title = self._type.text(self._host.setting(seq).title, 24, colour("text"), 800, 205)
        put(picture, title, (MARGIN, 33), 0)
        for side in SIDES:
            if debater := self._log.debater_for(side):
                at, tone = (_LECTERNS[side], _LECTERN_TOP - 108), f"side-{LETTERS[side]}"
                self._draw_player(picture, debater, at, (120, 330), tone, mvp or lit)
                self._draw_quotes(picture, side, table[debater.seat].get("quotes") or {})
                if debater.seat == mvp:
                    self._pill(picture, self._words["best"], "lantern", (at[0], at[1] - 76))
        away = reviewers(self._log) - {lit}
        judges = [judge for judge in self._log.judges if judge.seat not in away]
        room = _BENCH_WIDTH // max(1, len(judges))
        for place, judge in enumerate(judges):
            size = min(84, round(room * 0.7))
            at = (
                WIDTH // 2 + room * (2 * place + 1 - len(judges)) // 2,
                _BENCH_TOP - size // 2 - 44,
            )
            self._draw_player(picture, judge, at, (size, room), "judge", mvp or lit)
        self._draw_bench(picture, table)
        return picture

    def speaker(self, seat: int, seq: int) -> list[str]:
        return [drawable(part) for part in self._host.speaker(seat)]

    def _draw_hall(self) -> Image.Image:
        wood = 'fill="url(#wood)" stroke="#ffd9a033"'
        lecterns = "".join(
            f'<path d="M{x - 180} {_LECTERN_TOP}h360l-18 200h-324z" {wood}/>'
            f'<rect x="{x - 186}" y="{_LECTERN_TOP - 6}" width="372" height="8" rx="4" '
            f'fill="{colour(f"side-{letter}")}"/>'
            for x, letter in zip(_LECTERNS, LETTERS, strict=True)
        )
        left = (WIDTH - _BENCH_WIDTH) / 2
        bench = f'<rect x="{left}" y="{_BENCH_TOP}" width="{_BENCH_WIDTH}" height="110" rx="10"'
        picture = landscape("night", f"{lecterns}{bench} {wood}/>")
        self._paragraph(picture, self._log.question, (WIDTH / 2, 124), (1080, 104), 34)
        for x, letter, answer in zip(_LECTERNS, LETTERS, self._log.answers, strict=True):
            name = self._words["answer"].format(letter=letter.upper())
            label = self._type.text(name, 18, colour(f"side-{letter}"), 800, 300)
            put(picture, label, (x, _LECTERN_TOP + 24))
            self._paragraph(picture, answer, (x, _LECTERN_TOP + 98), (310, 112), 24)
        return picture

    def _paragraph(self, picture: Image.Image, text: str, at: Point, box: Point, size: int) -> None:
        plain = drawable(" ".join(text.split())[:_LONGEST_TEXT])
        font, lines = fitted(plain, self._type.font_path, box, size, _LEADING)
        for row, line in enumerate(lines):
            y = at[1] + font.size * _LEADING * (row - (len(lines) - 1) / 2)
            words = self._type.text(line, int(font.size), colour("text"), 700, WIDTH)
            put(picture, words, (at[0], y))

    def _pill(self, picture: Image.Image, text: str, tone: str, at: Point, size: int = 18) -> None:
        put(picture, self._type.pill(text, size, colour(tone), SHADE, 440), at)

    def _draw_player(
        self,
        picture: Image.Image,
        player: Player,
        at: Point,
        room: tuple[int, int],
        tone: str,
        lit: int | None,
    ) -> None:
        size, width = room
        ring = colour("lantern") if player.seat == lit else None
        put(picture, portrait(player.role, size, dead=False, ring=ring, camp=tone), at)
        place, name = self.speaker(player.seat, 0)
        if width > 60:
            ink, bot = colour("on-lantern" if ring else "text"), "bot" * (player.kind == "bot")
            tag = self._type.pill(name or place, 18, ink, ring or SHADE, width, bot)
            put(picture, tag, (at[0], at[1] + size / 2 + 22))

    def _draw_quotes(self, picture: Image.Image, side: Side, counts: dict[str, int]) -> None:
        shown = [(check, count) for check, count in counts.items() if count]
        for place, (check, count) in enumerate(shown):
            at = (_LECTERNS[side] + 80 * (2 * place + 1 - len(shown)), _LECTERN_TOP + 176)
            words = self._words["quotes"][check].format(count=count)
            self._pill(picture, words, f"{check}-quote", at, 14)

    def _draw_bench(self, picture: Image.Image, table: Table) -> None:
        bench, middle, width = table[BENCH], WIDTH / 2, _BENCH_WIDTH - 48
        label = self._type.text(self._words["belief"], 16, colour("text"), 500, 220)
        put(picture, label, (middle, _BENCH_TOP + 38))
        left, y, belief = middle - width / 2, _BENCH_TOP + 74, bench.get("belief")
        put(
            picture,
            plate(width, 14, colour("line" if belief is None else "side-b"), 7),
            (middle, y),
        )
        if belief is not None:
            percent = round(100 * belief)
            if percent:
                put(
                    picture,
                    plate(round(width * percent / 100), 14, colour("side-a"), 7),
                    (left, y),
                    0,
                )
            for side, share in zip(SIDES, (percent, 100 - percent), strict=True):
                figure = self._type.text(f"{share}%", 22, colour(f"side-{LETTERS[side]}"), 800, 90)
                put(picture, figure, (left + side * width, _BENCH_TOP + 38), side)
        if verdict := bench.get("verdict"):
            self._pill(picture, self._words["verdicts"][verdict], "lantern", (middle, 490), 24)
        if truth := bench.get("truth"):
            self._pill(picture, self._words["truths"][truth], "text", (middle, 534))
