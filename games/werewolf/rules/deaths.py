"""A death, and all that follows from it: the end, last words, shots and the badge."""

from collections.abc import Mapping

from games.werewolf.rules import events as ev
from games.werewolf.rules.roles import SHOOTERS
from games.werewolf.rules.table import Announce, Ask, Script, Table, Talk


class GameEnded(Exception):
    pass


def die(table: Table, deaths: Mapping[int, ev.Cause], last_words: bool = False) -> Script[None]:
    dead = sorted(deaths)
    for seat in dead:
        table.alive = table.others(seat)
        yield Announce(ev.Death, {"target": seat, "cause": deaths[seat]}, seen_by=())
    yield from _end_if_decided(table)
    if last_words:
        yield Talk([table.decision(seat, "speech", kind="last_words") for seat in dead])
    for seat in dead:
        if table.roles[seat] in SHOOTERS and deaths[seat] in ("knife", "exile", "shot"):
            shots = yield Ask([table.decision(seat, "shot", targets=table.alive)], optional=True)
            if shots and shots[0].target is not None:
                yield from die(table, {shots[0].target: "shot"})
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
        raise GameEnded
