"""Werewolf in a video: the table as the site's stage shows it, with every role in sight."""

from functools import cache, partial, reduce
from operator import getitem

from django.utils.text import capfirst
from PIL import Image

from games.core.languages import Language
from games.werewolf.rules.events import Event
from games.werewolf.rules.log import GameLog, Player
from games.werewolf.vocabulary import phase_name, seat_name
from media.covers.lettering import drawable
from media.scene import Act, Table, scenes_of, table_after
from media.video.art import MARGIN, SHADE, Type, Words, colour, icon, plate, portrait, put
from media.video.room import CAPTION_TOP, arrows, lantern, room_for, scenery
from summaries.model_names import without_provider
from summaries.names import is_mere_number, played_by


class TablePainter:
    def __init__(self, log: GameLog, language: Language, words: Words, type: Type) -> None:
        self._log, self._language, self._words, self._type = log, language, words, type
        self._seat_name = partial(seat_name, language=language)
        self._played_by = played_by(log)
        self._scenes = list(scenes_of(log.events))
        self._room = room_for(len(log.players))
        self._lantern = lantern()
        self._scenery = cache(lambda phase: scenery(self._room, phase))

    def scene(self, seq: int, announces: bool, lit: int | None, mvp: int | None) -> Image.Image:
        event = self._log.event(seq)
        table = table_after(self._scenes[: seq - announces])
        act = None if announces else self._scenes[seq - 1].act
        picture = self._scenery(event.phase).copy()
        if act:
            self._draw_act(picture, act)
        else:
            put(picture, self._lantern, (self._room.centre[0], self._room.centre[1] + 18))
        for player in self._log.players:
            note = "MVP" if player.seat == mvp else self._note(player, table, act)
            self._draw_seat(picture, player, table, act, note, player.seat == (mvp or lit))
        self._draw_heading(picture, event, table)
        return picture

    def speaker(self, seat: int, seq: int) -> list[str]:
        event = self._log.event(seq)
        occasion = self._words["speeches"].get(getattr(event, "kind", event.type), "")
        name = drawable(self._log.player(seat).name)[:60]
        parts = [self._seat_name(seat), "" if is_mere_number(name) else name]
        return [*parts, drawable(self._played_by.get(seat, "")), occasion]

    def _draw_heading(self, picture: Image.Image, event: Event, table: Table) -> None:
        text, seats = colour("text"), len(self._log.players)
        when = phase_name(event.phase, event.round, self._language)
        title = self._type.text(when, 28 if event.round else 16, text, 800, 170)
        dead = sum(bool(state.get("fate")) for state in table.values())
        alive = self._words["alive"].format(count=seats - dead, all=seats)
        orb = ("moon", 30, "#f3ecd2") if event.phase == "night" else ("sun", 30, "#ffe2a1")
        put(picture, icon(*orb), (MARGIN, 34), 0)
        put(picture, title, (MARGIN + 38, 33), 0)
        put(picture, self._type.text(alive, 17, text, 500, 170), (MARGIN + 38, 63), 0)

    def _draw_act(self, picture: Image.Image, act: Act) -> None:
        room, words, tone = self._room, self._words, act.tone or "lantern"
        if act.arrows:
            pairs = [(a, b, tone if b in act.about else "muted") for a, b in act.arrows]
            pairs.sort(key=lambda pair: pair[1] in act.about)  # The decisive ones lie on top.
            put(picture, arrows(room, pairs), (0, CAPTION_TOP / 2), 0)
        names = [self._seat_name(seat) for seat in act.about]
        seats = " · ".join(names if len(names) < 3 else map(str, act.about))
        detail = (seats or words["nobody"]) if act.detail is None else self._worded(act.detail)
        if act.finding:
            detail += f" · {capfirst(words['camps'][act.finding])}"
        lines = [self._type.text(self._worded(act.title), 26, colour("text"), 800, 420)]
        if detail:
            lines.append(self._type.text(detail, 21, colour(act.finding or "text"), 600, 420))
        width, (x, y) = max(line.width for line in lines) + 108, room.centre
        y += 22  # Clear of the labels of the seats above.
        put(picture, plate(width, 92, "#0d0f1c", 14, f"{colour(tone)}99"), (x, y))
        put(picture, icon(act.icon, 48, colour(tone)), (x - width / 2 + 44, y))
        for row, line in enumerate(lines):
            put(picture, line, (x - width / 2 + 84, y + 32 * row - 16 * (len(lines) - 1)), 0)

    def _worded(self, key: str) -> str:
        return key and capfirst(str(reduce(getitem, key.split("."), self._words)))

    def _draw_seat(
        self,
        picture: Image.Image,
        player: Player,
        table: Table,
        act: Act | None,
        note: str,
        lit: bool,
    ) -> None:
        room, seat, pill = self._room, player.seat, self._type.pill
        (x, y), half, dead = room.places[seat], room.size / 2, bool(table[seat].get("fate"))
        struck = act is not None and seat in act.about
        ring = colour("lantern") if lit else colour("text") if struck else None
        put(picture, portrait(player.role, room.size, dead=dead and not lit, ring=ring), (x, y))

        size = min(18, round(room.box / 8))
        ink = colour("on-lantern" if lit else "muted" if dead else "text")
        fill, bot = colour("lantern") if lit else SHADE, "bot" if player.kind == "bot" else ""
        name = drawable(player.name) or self._seat_name(seat)
        long = self._type.font(size, 600).getlength(name) > room.box - 2 * size
        if long:
            name = without_provider(name)
        name_tag = pill(name, size - 3 if long else size, ink, fill, room.box, bot)
        put(picture, name_tag, (x, y + half + size * 0.9))
        role = capfirst(self._words["roles"][player.role])
        tone = colour("muted" if dead else player.role)
        put(picture, pill(role, size - 2, tone, SHADE, room.box), (x, y + half + size * 2.25))
        if note:
            paint = ("#ffc9c4", "#3a2630") if dead else (colour("ink"), colour("text"))
            put(picture, pill(note, size - 3, *paint, room.box), (x, y + half - size * 0.5))
        self._draw_badges(picture, seat, table, act)

    def _note(self, player: Player, table: Table, act: Act | None) -> str:
        words, seat = self._words, player.seat
        if act and seat in act.ballots:
            target = act.ballots[seat]
            return f"→ {self._seat_name(target)}" if target else str(words["abstains"])
        if fate := table[seat].get("fate"):
            return str(words["fates"][fate])
        claim = table[seat].get("claim", "villager")
        if claim in ("villager", player.role):
            return ""
        return str(words["claims"].format(role=words["roles"][claim]))

    def _draw_badges(self, picture: Image.Image, seat: int, table: Table, act: Act | None) -> None:
        (x, y), away = self._room.places[seat], self._room.size * 0.42
        left, right, top = x - away, x + away, y - away * 0.8
        ink, text = colour("ink"), colour("text")
        put(picture, plate(32, 32, ink, 16, colour("muted")), (left, top))
        put(picture, self._type.text(str(seat), 18, text, 800, 32), (left, top))
        marks = ["star"] * bool(table[seat].get("sheriff")) + (table[seat].get("marks") or [])
        for mark in marks:
            put(picture, plate(30, 30, text, 15), (right, top))
            put(picture, icon(mark, 20, ink), (right, top))
            right += 32
        if votes := act and act.votes.get(seat):
            count = self._type.pill(f"{votes:g}", 21, colour("on-lantern"), colour("lantern"), 80)
            put(picture, count, (right - 15, top), 0)
