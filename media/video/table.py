"""Werewolf in a video: the table as the site's stage shows it, with every role in sight."""

from collections.abc import Collection
from dataclasses import replace
from functools import cache, lru_cache, partial, reduce
from operator import getitem

from django.utils.text import capfirst

from games.core.languages import Language
from games.werewolf.rules.events import Dawn, Death, Event, Guard, Kill, Potion, Reveal, Shot, Tally
from games.werewolf.rules.log import GameLog, Player
from games.werewolf.vocabulary import phase_name, seat_name
from media.covers.lettering import drawable
from media.scene import Act, Table, scenes_of, table_after
from media.video.art import MARGIN, SHADE, Type, Words, add_meter, colour, icon, plate, portrait
from media.video.painter import Figure, Painter, View
from media.video.room import (
    Frame,
    arrow,
    dimmed,
    furnished,
    landscape,
    lantern,
    room_for,
    table_top,
)
from media.video.screen import Point, Sheet
from media.word_files import LABELS
from summaries.model_names import without_provider
from summaries.names import is_mere_number, played_by


class TablePainter(Painter):
    def __init__(
        self, log: GameLog, language: Language, words: Words, type: Type, frame: Frame
    ) -> None:
        self._log, self._language, self._words, self._type = log, language, words, type
        self._frame, self._px = frame, frame.px
        self._seat_name = partial(seat_name, language=language)
        self._played_by = played_by(log)
        self._scenes = list(scenes_of(log.events))
        self._room = room_for(len(log.players), frame)
        top = table_top(self._room)
        self._scenery = cache(lambda phase: furnished(phase, frame, *top))
        self._arrow = lru_cache(64)(partial(arrow, self._room))

    def scene(self, view: View) -> Sheet:
        event, (x, y) = self._log.event(view.seq), self._room.centre
        under_way = view.announces or view.landed is not None
        table = table_after(self._scenes[: view.seq - under_way])
        act = None if view.announces else self._scenes[view.seq - 1].act
        sheet = Sheet(self._scenery(event.phase))
        if act:
            self._draw_arrows(sheet, act, view.landed)
        if act and view.landed is not None:
            act = _partway(act, event, view.landed)
        elif act:
            self._draw_sign(sheet, act)
        elif view.speaker:
            self._draw_speaker(sheet, view.speaker)
        else:
            sheet.put(lantern(), (x, y + 18))
        for player in self._log.players:
            note = "MVP" if player.seat == view.mvp else self._note(player, table, act)
            self._draw_seat(sheet, player, table, act, note, player.seat in view.lit)
        self._draw_heading(sheet, event, table)
        return sheet

    def surroundings(self, seq: int, seat: int, at: Point | None) -> Sheet:
        event, table = self._log.event(seq), table_after(self._scenes[: seq - 1])
        sheet, players = Sheet(landscape(dimmed(event.phase), self._frame)), self._log.players
        self._draw_heading(sheet, event, table)
        if at is None:
            return sheet
        room = min(150, (self._frame.width - 2 * MARGIN) / len(players))
        size = min(self._px(56), round(room * 0.7))
        for place, player in enumerate(players):
            x, lit = at[0] + room * (place - (len(players) - 1) / 2), player.seat == seat
            dead = bool(table[player.seat].get("fate")) and not lit
            ring = colour("lantern") if lit else None
            sheet.put(portrait(player.role, size, dead=dead, ring=ring), (x, at[1] - 14))
            self._draw_number(sheet, player.seat, (x - size * 0.42, at[1] - 14 - size * 0.36), 24)
            ink = colour("lantern" if lit else "muted" if dead else "text")
            name = self._type.text(without_provider(self._name(player)), 16, ink, 600, room - 6)
            sheet.put(name, (x, at[1] + size / 2 + 4))
        return sheet

    def steps(self, seq: int) -> int:
        act = self._scenes[seq - 1].act
        return len(act.arrows) if act else 0

    def cause(self, seq: int, named: Collection[int]) -> int:
        """A death follows from a vote, or from the night, though it is logged by day."""
        event = self._log.event(seq)
        earlier = [each for each in self._log.events[: seq - 1] if each.round == event.round]
        night = [e for e in earlier if isinstance(e, Kill | Potion | Guard) and e.target]
        told = [deed for deed in night if deed.target in named]
        if isinstance(event, Dawn):
            return (told or night)[-1].seq if night else seq
        if not isinstance(event, Death | Reveal):
            return seq
        blows = (e for e in reversed(earlier) if isinstance(e, Kill | Potion | Tally | Shot))
        blow = next((blow for blow in blows if blow.target == event.target), event)
        # A night's deaths are told at one event, each in a sentence of its own.
        return told[-1].seq if told and blow in night and event.target not in named else blow.seq

    def speaker(self, seat: int, seq: int) -> list[str]:
        name = drawable(self._log.player(seat).name)[:60]
        parts = [self._seat_name(seat), "" if is_mere_number(name) else name]
        return [*parts, drawable(self._played_by.get(seat, "")), self._occasion(seq)]

    def figure(self, seat: int, seq: int) -> Figure:
        player, table = self._log.player(seat), table_after(self._scenes[:seq])
        *names, occasion = self.speaker(seat, seq)
        name = self._known_as(seat)
        others = [other for other in names if other != name]
        notes: list[tuple[str, str]] = [(capfirst(self._words["roles"][player.role]), player.role)]
        notes += [(claim, "text")] if (claim := self._claim(player, table)) else []
        notes += [(self._words["bot"], "muted")] if player.kind == "bot" else []
        place = " · ".join(filter(None, [*others, occasion]))
        return Figure(player.role, player.role, without_provider(name), place, notes)

    def premise(self) -> str:
        return LABELS.say("premise", self._language)

    def _occasion(self, seq: int) -> str:
        event = self._log.event(seq)
        kind = event.kind if event.type == "speech" else event.type
        return str(self._words["speeches"].get(kind, ""))

    def _own_model(self, seat: int) -> str:
        """The narrator knows a persona by its model, if that plays no other seat."""
        model = self._played_by.get(seat, "")
        return drawable(model) if list(self._played_by.values()).count(model) == 1 else ""

    def _known_as(self, seat: int) -> str:
        return self._own_model(seat) or self._name(self._log.player(seat))

    def _name(self, player: Player) -> str:
        return drawable(player.name) or self._seat_name(player.seat)

    def _draw_heading(self, sheet: Sheet, event: Event, table: Table) -> None:
        text, seats, px = colour("text"), len(self._log.players), self._px
        when = phase_name(event.phase, event.round, self._language)
        title = self._type.text(when, px(28 if event.round else 16), text, 800, px(170))
        dead = sum(bool(state.get("fate")) for state in table.values())
        alive = self._words["alive"].format(count=seats - dead, all=seats)
        orb, tone = ("moon", "#f3ecd2") if event.phase == "night" else ("sun", "#ffe2a1")
        x, y = px(MARGIN), self._frame.top - px(33)
        sheet.put(icon(orb, px(30), tone), (x, y + 1), 0)
        sheet.put(title, (x + px(38), y), 0)
        sheet.put(self._type.text(alive, px(17), text, 500, px(170)), (x + px(38), y + px(30)), 0)

    def _draw_speaker(self, sheet: Sheet, seat: int) -> None:
        (x, y), lit = self._room.centre, colour("lantern")
        sheet.put(
            portrait(self._log.player(seat).role, 120, dead=False, ring=lit), (x - 50, y + 22)
        )
        self._draw_number(sheet, seat, (x - 100, y - 20), 32)
        add_meter(sheet, (x + 64, y + 22), (3, 2), lit)

    def _draw_arrows(self, sheet: Sheet, act: Act, landed: int | None) -> None:
        # The decisive ones lie on top.
        for source, target in sorted(act.arrows[:landed], key=lambda pair: pair[1] in act.about):
            tone = (act.tone or "lantern") if target in act.about else "muted"
            sheet.layers.append(self._arrow(source, target, tone))

    def _draw_sign(self, sheet: Sheet, act: Act) -> None:
        words, tone, px = self._words, act.tone or "lantern", self._px
        names = [self._seat_name(seat) for seat in act.about]
        if len(names) == 1 and not is_mere_number(name := self._known_as(act.about[0])):
            names.append(without_provider(name))
        seats = " · ".join(names if len(names) < 3 else map(str, act.about))
        detail = (seats or words["nobody"]) if act.detail is None else self._worded(act.detail)
        if act.finding:
            detail += f" · {capfirst(words['camps'][act.finding])}"
        lines = [self._type.text(self._worded(act.title), px(26), colour("text"), 800, 420)]
        if detail:
            lines.append(self._type.text(detail, px(21), colour(act.finding or "text"), 600, 420))
        width, (x, y) = max(line.width for line in lines) + px(108), self._room.centre
        y += px(22)  # Clear of the labels of the seats above.
        sheet.put(plate(width, px(92), "#0d0f1c", 14, f"{colour(tone)}99"), (x, y))
        sheet.put(icon(act.icon, px(48), colour(tone)), (x - width / 2 + px(44), y))
        for row, line in enumerate(lines):
            sheet.put(line, (x - width / 2 + px(84), y + px(32 * row - 16 * (len(lines) - 1))), 0)

    def _worded(self, key: str) -> str:
        return key and capfirst(str(reduce(getitem, key.split("."), self._words)))

    def _draw_seat(
        self, sheet: Sheet, player: Player, table: Table, act: Act | None, note: str, lit: bool
    ) -> None:
        room, seat, pill = self._room, player.seat, self._type.pill
        (x, y), half, dead = room.places[seat], room.size / 2, bool(table[seat].get("fate"))
        struck = act is not None and seat in act.about
        ring = colour("lantern") if lit else colour("text") if struck else None
        sheet.put(portrait(player.role, room.size, dead=dead and not lit, ring=ring), (x, y))

        size = min(self._px(18), round(room.size / 3.5))
        ink = colour("on-lantern" if lit else "muted" if dead else "text")
        fill, bot = colour("lantern") if lit else SHADE, "bot" if player.kind == "bot" else ""
        model, name = self._own_model(seat), self._known_as(seat)
        long = self._type.font(size, 600).getlength(name) > room.box - 2 * size
        if long:
            name = without_provider(name)
        name_tag = pill(name, size - 3 if long else size, ink, fill, room.box, bot)
        sheet.put(name_tag, (x, y + half + size * 0.9))
        role = capfirst(self._words["roles"][player.role])
        if model and not is_mere_number(player.name):
            role += f" · {player.name}"
        tone = colour("muted" if dead else player.role)
        sheet.put(pill(role, size - 2, tone, SHADE, room.box), (x, y + half + size * 2.25))
        if note:
            paint = ("#ffc9c4", "#3a2630") if dead else (colour("ink"), colour("text"))
            sheet.put(pill(note, size - 3, *paint, room.box), (x, y + half - size * 0.5))
        self._draw_badges(sheet, seat, table, act)

    def _note(self, player: Player, table: Table, act: Act | None) -> str:
        words, seat = self._words, player.seat
        if act and seat in act.ballots:
            target = act.ballots[seat]
            return f"→ {self._seat_name(target)}" if target else str(words["abstains"])
        if fate := table[seat].get("fate"):
            return str(words["fates"][fate])
        return self._claim(player, table)

    def _claim(self, player: Player, table: Table) -> str:
        claim = table[player.seat].get("claim", "villager")
        if claim in ("villager", player.role):
            return ""
        return str(self._words["claims"].format(role=self._words["roles"][claim]))

    def _draw_number(self, sheet: Sheet, seat: int, at: Point, size: int) -> None:
        size = self._px(size)
        sheet.put(plate(size, size, colour("ink"), size / 2, colour("muted")), at)
        sheet.put(self._type.text(str(seat), round(size * 0.56), colour("text"), 800, size), at)

    def _draw_badges(self, sheet: Sheet, seat: int, table: Table, act: Act | None) -> None:
        (x, y), away, px = self._room.places[seat], self._room.size * 0.42, self._px
        right, top = x + away, y - away * 0.8
        self._draw_number(sheet, seat, (x - away, top), 32)
        marks = ["star"] * bool(table[seat].get("sheriff")) + (table[seat].get("marks") or [])
        for mark in marks:
            sheet.put(plate(px(30), px(30), colour("text"), px(30) / 2), (right, top))
            sheet.put(icon(mark, px(20), colour("ink")), (right, top))
            right += px(32)
        if votes := act and act.votes.get(seat):
            paint = colour("on-lantern"), colour("lantern")
            sheet.put(
                self._type.pill(f"{votes:g}", px(21), *paint, px(80)), (right - px(15), top), 0
            )


def _partway(act: Act, event: Event, landed: int) -> Act:
    """The act while its first arrows have landed, and it befalls nobody yet."""
    act = replace(act, about=())
    if not isinstance(event, Tally):
        return act
    ballots = [ballot for ballot in event.ballots if ballot.target][:landed]
    votes = event.model_copy(update={"ballots": ballots}).counts()
    return replace(act, ballots={ballot.seat: ballot.target for ballot in ballots}, votes=votes)
