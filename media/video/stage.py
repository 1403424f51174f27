"""Draw a video's stills: the table as the site's stage shows it, with every role in sight."""

from collections.abc import Mapping
from functools import cache, lru_cache, partial, reduce
from operator import getitem
from typing import Any

from django.conf import settings
from django.utils.text import capfirst
from PIL import Image

from games.werewolf.rules.events import Event
from games.werewolf.rules.log import GameLog, Player
from games.werewolf.vocabulary import phase_name, seat_name
from media.covers.design import design_of
from media.covers.lettering import drawable, even_lines
from media.covers.pictures import cover_picture
from media.models import Cover
from media.scene import Act, Table, scenes_of, table_after
from media.video.art import Type, colour, icon, plate, portrait, put
from media.video.cutting import Excerpt, Shot
from media.video.room import (
    CAPTION_BAND,
    CAPTION_TOP,
    HEIGHT,
    WIDTH,
    arrows,
    lantern,
    room_for,
    scenery,
)
from media.word_files import LABELS
from summaries.model_names import without_provider
from summaries.names import is_mere_number, played_by
from summaries.story import Story

# The stage's words, as the site's player gets them.
Words = Mapping[str, Any]

_MARGIN = 28
_SHADE = "#0b0d17e6"


class Stage:
    def __init__(self, log: GameLog, story: Story, words: Words, cover: Cover | None) -> None:
        self._log, self._story, self._words, self._cover = log, story, words, cover
        self._seat_name = partial(seat_name, language=story.language)
        self._played_by = played_by(log)
        self._scenes = list(scenes_of(log.events))
        self._type = Type(settings.WOLFCAST_FONT)
        self._room = room_for(len(log.players))
        self._lantern = lantern()
        self._scenery = cache(lambda phase: scenery(self._room, phase))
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
        event = self._log.event(seq)
        table = table_after(self._scenes[: seq - announces])
        act = None if announces else self._scenes[seq - 1].act
        lit = lit or (None if announces else getattr(event, "seat", None))
        mvp = self._story.mvp.seat if closing and self._story.mvp else None
        picture = self._scenery(event.phase).copy()
        if act:
            self._draw_act(picture, act)
        else:
            put(picture, self._lantern, (self._room.centre[0], self._room.centre[1] + 18))
        for player in self._log.players:
            note = "MVP" if player.seat == mvp else self._note(player, table, act)
            self._draw_seat(picture, player, table, act, note, player.seat == (mvp or lit))
        self._draw_heading(picture, event, table, excerpt)
        return picture

    def _title_card(self) -> Image.Image:
        picture = Image.new("RGB", (WIDTH, HEIGHT), CAPTION_BAND)
        design = design_of(self._log, self._story)
        picture.paste(cover_picture(design, (WIDTH, CAPTION_TOP), self._cover))
        self._draw_disclosure(picture, 30)
        return picture

    def _draw_heading(
        self, picture: Image.Image, event: Event, table: Table, excerpt: Excerpt | None
    ) -> None:
        text, seats = colour("text"), len(self._log.players)
        when = phase_name(event.phase, event.round, self._story.language)
        title = self._type.text(when, 28 if event.round else 16, text, 800, 170)
        dead = sum(bool(state.get("fate")) for state in table.values())
        alive = self._words["alive"].format(count=seats - dead, all=seats)
        orb = ("moon", 30, "#f3ecd2") if event.phase == "night" else ("sun", 30, "#ffe2a1")
        put(picture, icon(*orb), (_MARGIN, 34), 0)
        put(picture, title, (_MARGIN + 38, 33), 0)
        put(picture, self._type.text(alive, 17, text, 500, 170), (_MARGIN + 38, 63), 0)
        brand = self._type.text("WOLFCAST", 20, colour("lantern"), 800, 200)
        put(picture, brand, (WIDTH - _MARGIN, 30), 1)
        self._draw_disclosure(picture, 54)
        if excerpt:
            ink, fill = colour("on-lantern"), colour("lantern")
            size = 19 if self._type.font(19, 600).getlength(excerpt.caption) < 740 else 15
            banner = self._type.pill(excerpt.caption, size, ink, fill, 800, excerpt.icon)
            put(picture, banner, (WIDTH / 2, 30))

    def _draw_disclosure(self, picture: Image.Image, y: int) -> None:
        notice = LABELS.say("disclosure", self._story.language)
        put(picture, self._type.text(notice, 15, colour("text"), 500, 200), (WIDTH - _MARGIN, y), 1)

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
        fill, bot = colour("lantern") if lit else _SHADE, "bot" if player.kind == "bot" else ""
        name = drawable(player.name) or self._seat_name(seat)
        long = self._type.font(size, 600).getlength(name) > room.box - 2 * size
        if long:
            name = without_provider(name)
        name_tag = pill(name, size - 3 if long else size, ink, fill, room.box, bot)
        put(picture, name_tag, (x, y + half + size * 0.9))
        role = capfirst(self._words["roles"][player.role])
        tone = colour("muted" if dead else player.role)
        put(picture, pill(role, size - 2, tone, _SHADE, room.box), (x, y + half + size * 2.25))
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

    def _draw_caption(self, picture: Image.Image, shot: Shot) -> None:
        cue, speaker = shot.cue, self._words["narrator"]
        if cue.seat:
            event = self._log.event(shot.seq)
            occasion = self._words["speeches"].get(getattr(event, "kind", event.type))
            name = drawable(self._log.player(cue.seat).name)[:60]
            seat = self._seat_name(cue.seat)
            parts = [seat, "" if is_mere_number(name) else name]
            parts += [drawable(self._played_by.get(cue.seat, "")), occasion]
            speaker = " · ".join(filter(None, parts))
        tone = colour("lantern" if cue.seat else "muted")
        ink = colour("text") if cue.seat else "#d5daf5"
        put(picture, self._type.text(speaker, 19, tone, 600, 1000), (WIDTH / 2, CAPTION_TOP + 18))
        lines = even_lines(drawable(cue.text), self._type.font(30, 500), 1160)
        for row, line in enumerate(lines[:2]):
            y = CAPTION_TOP + (62 if len(lines) == 1 else 53 + 38 * row)
            put(picture, self._type.text(line, 30, ink, 500, WIDTH), (WIDTH / 2, y))
