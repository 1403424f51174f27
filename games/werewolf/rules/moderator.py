"""The course of a game: rounds, the day, deaths and the end."""

from collections.abc import Mapping
from contextlib import suppress

from games.werewolf.rules import events as ev
from games.werewolf.rules.night import night
from games.werewolf.rules.roles import SHOOTERS
from games.werewolf.rules.table import Announce, Ask, Script, Table
from games.werewolf.rules.voting import SelfDestructed, speeches, vote


class _GameEnded(Exception):
    pass


def moderate(table: Table) -> Script[None]:
    with suppress(_GameEnded):
        while table.round < table.rules.max_rounds:
            table.round += 1
            table.phase = "night"
            deaths = yield from night(table)
            table.phase = "day"
            yield from _day(table, deaths)
        yield Announce(ev.GameOver, {"winner": None, "win_type": "draw"})


def _day(table: Table, night_deaths: Mapping[int, ev.Cause]) -> Script[None]:
    if table.rules.sheriff and table.round == 1:
        try:
            table.sheriff = yield from _election(table)
        except SelfDestructed as explosion:
            yield from _die(table, {explosion.seat: "self_destruct"})
            yield Announce(ev.Sheriff, {"target": None})
            yield from _dawn(table, {s: c for s, c in night_deaths.items() if s in table.alive})
            return
        yield Announce(ev.Sheriff, {"target": table.sheriff})

    yield from _dawn(table, night_deaths)
    try:
        order = yield from _speaking_order(table, min(night_deaths, default=None))
        yield from speeches(table, "discussion", order * table.rules.discussion_rounds)
        yield from _exile(table)
    except SelfDestructed as explosion:
        yield from _die(table, {explosion.seat: "self_destruct"})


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
    yield from _die(table, deaths, last_words=table.round == 1)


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
        yield from _die(table, {exiled: "exile"}, last_words=True)


def _die(table: Table, deaths: Mapping[int, ev.Cause], last_words: bool = False) -> Script[None]:
    """Deaths and all that follows from them: the end, last words, shots and the badge."""
    dead = sorted(deaths)
    for seat in dead:
        table.alive = table.others(seat)
        yield Announce(ev.Death, {"target": seat, "cause": deaths[seat]}, seen_by=())
    yield from _end_if_decided(table)
    if last_words:
        yield from speeches(table, "last_words", dead)
    for seat in dead:
        if table.roles[seat] in SHOOTERS and deaths[seat] in ("knife", "exile", "shot"):
            shots = yield Ask([table.decision(seat, "shot", targets=table.alive)], optional=True)
            if shots and shots[0].target is not None:
                yield from _die(table, {shots[0].target: "shot"})
    if table.sheriff is not None and table.sheriff in dead:
        (badge,) = yield Ask([table.decision(table.sheriff, "badge", targets=table.alive)])
        table.sheriff = badge.target


def _end_if_decided(table: Table) -> Script[None]:
    outcomes = [
        {"winner": "village" if win_type == "wolves_out" else "wolves", "win_type": win_type}
        for win_type in table.endings()
    ]
    if outcomes:
        yield Announce(ev.GameOver, outcomes[0], alternatives=outcomes)
        raise _GameEnded
