"""The course of a game: its rounds, and the order of a day."""

from collections.abc import Mapping
from contextlib import suppress

from games.werewolf.rules import events as ev
from games.werewolf.rules.deaths import GameEnded, die
from games.werewolf.rules.night import night
from games.werewolf.rules.table import Announce, Ask, Script, Table
from games.werewolf.rules.voting import DayEnded, speeches, vote


def moderate(table: Table) -> Script[None]:
    with suppress(GameEnded):
        while table.round < table.rules.max_rounds:
            table.round += 1
            table.phase = "night"
            deaths = yield from night(table)
            table.phase = "day"
            yield from _day(table, deaths)
        yield Announce(ev.GameOver, {"winner": None, "win_type": "draw"})


def _day(table: Table, night_deaths: Mapping[int, ev.Cause]) -> Script[None]:
    table.is_electing = table.rules.sheriff and table.round == 1
    if table.is_electing:
        try:
            table.sheriff = yield from _election(table)
        except DayEnded as ending:
            yield from die(table, ending.deaths)
            yield Announce(ev.Sheriff, {"target": None})
            yield from _dawn(table, {s: c for s, c in night_deaths.items() if s in table.alive})
            return
        table.is_electing = False
        yield Announce(ev.Sheriff, {"target": table.sheriff})

    yield from _dawn(table, night_deaths)
    try:
        order = yield from _speaking_order(table, min(night_deaths, default=None))
        yield from speeches(table, "discussion", order * table.rules.discussion_rounds)
        yield from _exile(table)
    except DayEnded as ending:
        yield from die(table, ending.deaths)


def _election(table: Table) -> Script[int | None]:
    declarations = yield Ask(
        [table.decision(seat, "candidacy", choices=("run", "stay_out")) for seat in table.alive]
    )
    candidates = sorted(event.seat for event in declarations if event.runs)
    voters = [seat for seat in table.alive if seat not in candidates]
    yield Announce(ev.Candidates, {"targets": candidates})
    if len(candidates) > 1:
        yield from speeches(
            table, "campaign", _from(table.draw("campaign", candidates), candidates)
        )
        answers = yield Ask(
            [table.decision(s, "withdrawal", choices=("stay_in", "withdraw")) for s in candidates]
        )
        if any(event.withdraws for event in answers):
            candidates = sorted(event.seat for event in answers if not event.withdraws)
            yield Announce(ev.Candidates, {"targets": candidates})
    if len(candidates) > 1:
        return (yield from vote(table, "sheriff", voters, candidates))
    return next(iter(candidates), None)


def _dawn(table: Table, deaths: Mapping[int, ev.Cause]) -> Script[None]:
    yield Announce(ev.Dawn, {"targets": sorted(deaths)})
    yield from die(table, deaths, last_words=table.round == 1)


def _speaking_order(table: Table, first_dead: int | None) -> Script[list[int]]:
    seats = list(table.alive)
    if table.sheriff is None:
        return _from(first_dead + 1 if first_dead else table.draw("speaker", seats), seats)
    decision = table.decision(table.sheriff, "speech_order", choices=("ascending", "descending"))
    chosen = yield Ask([decision], optional=True)
    others = _from(table.sheriff, seats)[1:]
    if chosen and chosen[0].direction == "descending":
        others.reverse()
    return [*others, table.sheriff]


def _from(first: int, seats: list[int]) -> list[int]:
    """The seats round the table, from `first` or the next one after it."""
    return sorted(seats, key=lambda seat: (seat < first, seat))


def _exile(table: Table) -> Script[None]:
    eligible = [seat for seat in table.alive if seat != table.shown_idiot]
    exiled = yield from vote(table, "exile", voters=eligible, targets=eligible)
    if exiled is None:
        return
    if table.roles[exiled] == "idiot":
        table.shown_idiot = exiled
        yield Announce(ev.IdiotReveal, {"target": exiled})
    else:
        yield from die(table, {exiled: "exile"}, last_words=True)
