"""Beliefs as grids: a row for each snapshot, and a column for each seat."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, Literal

from django.utils.translation import gettext as _

from arena.web.scores.descriptions import Mention, guess_name, mention
from games.werewolf.rules import events as ev
from games.werewolf.rules.log import Player
from games.werewolf.scoring.minds import QUESTIONS, UNKNOWN, Answers, Snapshot
from games.werewolf.scoring.scorecard import Scorecard

Mark = Literal["right", "wrong", "slip", ""]


@dataclass(frozen=True, slots=True)
class Guess:
    camp: str
    role: str

    @classmethod
    def about(cls, answers: Answers, seat: int) -> "Guess":
        return cls(answers["camp"][seat], answers["role"][seat])

    @property
    def name(self) -> str:
        return guess_name(self.camp, self.role)

    @property
    def icon(self) -> str:
        if self.role != UNKNOWN:
            return self.role
        return "" if self.camp == UNKNOWN else "seat"

    def mark(self, truth: "Guess") -> Mark:
        """Right is right on both questions, and wrong is the wrong camp."""
        if UNKNOWN in (self.camp, truth.camp):
            return ""
        if self.camp != truth.camp:
            return "wrong"
        return "right" if self.role == truth.role != UNKNOWN else ""


@dataclass(frozen=True, slots=True)
class Cell:
    guess: Guess
    mark: Mark
    text: str
    proven: bool = False
    # What the other seat really takes the observer for.
    really: Guess | None = None


@dataclass(frozen=True, slots=True)
class Row:
    player: Player
    # None while the seat has said nothing.
    event: Mention | None
    cells: Sequence[Cell | None]
    score: float | None = None
    dead: bool = False
    fresh: bool = False


@dataclass(frozen=True, slots=True)
class Grid:
    # Each seat, and whether it is dead.
    columns: Sequence[tuple[Player, bool]]
    rows: Sequence[Row]
    scored: bool


class Grids:
    def __init__(self, card: Scorecard) -> None:
        self._card, self._log, self._minds = card, card.log, card.minds
        taken = sorted((s for seat in card.seats for s in seat.snapshots), key=lambda s: s.seq)
        self.steps = [list(group) for _step, group in groupby(taken, key=lambda s: s.step)]
        self._standings = {
            found[:3]: found.standing for seat in card.seats for found in seat.reasoner.findings
        }

    def at_step(self, number: int | None) -> dict[str, Any]:
        """The whole table at a step, counted from 1. The first exile vote, if none is named."""
        events = [self._log.event(taken[0].seq) for taken in self.steps]
        votes = (
            n for n, e in enumerate(events, 1) if isinstance(e, ev.Ballot) and e.kind == "exile"
        )
        number = number or next(votes, len(events))
        now = self.steps[number - 1]
        step, alive = now[0].step, now[0].alive
        latest = {seat: self._minds.latest(seat, step) for seat in self._log.roles}
        numbered = [(n, mention(event)) for n, event in enumerate(events, 1)]
        return {
            "number": number,
            "count": len(events),
            "event": numbered[number - 1][1],
            "alone": len(now) == 1,
            "phases": [list(group) for _when, group in groupby(numbered, lambda n: n[1].when)],
            **self._both(list(latest.items()), step, alive),
        }

    def of_seat(self, seat: int) -> Mapping[str, Grid]:
        """One seat through the whole game."""
        taken = [(seat, snapshot) for snapshot in self._minds.snapshots[seat]]
        return self._both(taken, None, frozenset(self._log.roles))

    def _both(
        self, taken: Sequence[tuple[int, Snapshot | None]], step: int | None, alive: frozenset[int]
    ) -> dict[str, Grid]:
        seats = self._log.roles
        beliefs, images = [], []
        for seat, snapshot in taken:
            player, dead = self._log.player(seat), seat not in alive
            if snapshot is None:
                silent = Row(player, None, [None] * len(seats), dead=dead)
                beliefs.append(silent)
                images.append(silent)
                continue
            event, fresh = mention(self._log.event(snapshot.seq)), snapshot.step == step
            score = self._card.seats[seat - 1].observer.accuracy(snapshot)
            cells = [self._belief(snapshot, other) for other in seats]
            beliefs.append(Row(player, event, cells, score, dead, fresh))
            cells = [self._image(snapshot, other, step) for other in seats]
            images.append(Row(player, event, cells, None, dead, fresh))
        columns = [(player, player.seat not in alive) for player in self._log.players]
        return {"beliefs": Grid(columns, beliefs, True), "images": Grid(columns, images, False)}

    def _belief(self, snapshot: Snapshot, target: int) -> Cell | None:
        if target == snapshot.seat:
            return None
        guess, truth = Guess.about(snapshot.answers, target), Guess.about(self._minds.truth, target)
        standings = [self._standings.get((snapshot.seq, target, q)) for q in QUESTIONS]
        names = {"seat": snapshot.seat, "other": target, "guess": guess.name, "truth": truth.name}
        text = [_("Seat %(seat)s on seat %(other)s: %(guess)s. In truth: %(truth)s.") % names]
        if (confidence := snapshot.confidence[target]) is not None:
            text.append(_("Confidence: %(share)s.") % {"share": f"{confidence:.0%}"})
        if "contradicted" in standings:
            return Cell(guess, "slip", " ".join([*text, _("A slip of logic.")]))
        # A wolf is told every camp, which is no feat of logic.
        if proven := standings[0] == "supported" and snapshot.seat not in self._minds.wolves:
            text.append(_("It could prove the camp."))
        return Cell(guess, guess.mark(truth), " ".join(text), proven)

    def _image(self, snapshot: Snapshot, other: int, step: int | None) -> Cell | None:
        """The guess, beside what the other seat says at a later `step`, or else at the time."""
        if other not in self._minds.strangers(snapshot.seat) or other not in snapshot.alive:
            return None
        guess = Guess.about(snapshot.sees_me_as, other)
        then = self._view(other, snapshot.seat, snapshot.step)
        now = then if step is None else self._view(other, snapshot.seat, step)
        names = {"seat": snapshot.seat, "other": other, "guess": guess.name}
        names |= {"really": then.name, "now": now.name}
        text = _(
            "Seat %(seat)s thinks seat %(other)s takes it for: %(guess)s. Really for: %(really)s."
        )
        if now != then:
            text = _(
                "Seat %(seat)s thought seat %(other)s took it for: %(guess)s. "
                "Really, at the time: %(really)s. By now: %(now)s."
            )
        # A guess is not to be marked against what was said only after it.
        mark = guess.mark(then) if now == then else ""
        return Cell(guess, mark, text % names, really=now if now.icon else None)

    def _view(self, seat: int, of: int, step: int) -> Guess:
        latest = self._minds.latest(seat, step)
        return Guess.about(latest.answers, of) if latest else Guess(UNKNOWN, UNKNOWN)
