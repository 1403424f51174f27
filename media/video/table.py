"""The state of the table, and what an event looks like, as in static/js/stage/."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from games.werewolf.rules import events as ev
from games.werewolf.rules.log import GameLog

# The stage's words, as the site's player gets them.
Words = Mapping[str, Any]

_DEATH_ICONS = {"exile": "ballot", "self_destruct": "blast"}


@dataclass
class Table:
    fates: dict[int | None, str] = field(default_factory=dict)
    claims: dict[int, str] = field(default_factory=dict)
    # What befell each seat tonight, as icons.
    marks: list[tuple[int | None, str]] = field(default_factory=list)
    sheriff: int | None = None
    mvp: int | None = None


@dataclass(frozen=True)
class Act:
    """A sign in the middle of the table, and arrows from seat to seat."""

    icon: str
    title: str
    # A role, a camp or a colour's name.
    tone: str = "lantern"
    about: tuple[int, ...] = ()
    arrows: tuple[tuple[int, int], ...] = ()
    # In place of the seats that it is about.
    detail: str | None = None
    finding: str | None = None
    ballots: tuple[ev.ShownBallot, ...] = ()


def table_after(events: Sequence[ev.Event]) -> Table:
    table = Table()
    for event in events:
        match event:
            case ev.Kill() | ev.Guard():
                table.marks.append((event.target, "knife" if event.type == "kill" else "shield"))
            case ev.Potion(kind="antidote" | "poison"):
                table.marks.append((event.target, event.kind))
            case ev.Dawn():
                table.marks.clear()
                table.fates |= dict.fromkeys(event.targets, "out")
            case ev.Tally(kind="exile") | ev.Shot():
                table.fates[event.target] = "shot" if event.type == "shot" else "exile"
            case ev.SelfDestruct():
                table.fates[event.seat] = "self_destruct"
            case ev.Death():
                table.fates[event.target] = event.cause
            case ev.IdiotReveal():
                table.fates.pop(event.target, None)
            case ev.Speech() if event.claims and event.claims.role:
                table.claims[event.seat] = event.claims.role
            case ev.Tally() | ev.Sheriff() | ev.Badge():
                table.sheriff = event.target
    table.fates.pop(None, None)
    return table


def act_of(log: GameLog, event: ev.Event, words: Words) -> Act | None:
    act = _night_act(log, event, words) or _day_act(event, words)
    if act is None:
        return None
    seat, target = getattr(event, "seat", None), getattr(event, "target", None)
    return replace(
        act,
        about=act.about or getattr(event, "targets", (target,) if target else ()),
        arrows=act.arrows or (((seat, target),) if seat and target else ()),
    )


def _night_act(log: GameLog, event: ev.Event, words: Words) -> Act | None:
    titles = words["acts"]
    match event:
        case ev.Guard():
            return Act("shield", titles["guard"], "guard")
        case ev.Kill():
            votes = [vote for vote in log.events_of(ev.KillVote) if vote.round == event.round]
            return Act("knife", titles["kill"], "wolves", arrows=_arrows(votes))
        case ev.Potion(kind="none"):
            return Act("antidote", titles["none"], "witch", detail="")
        case ev.Potion():
            return Act(event.kind, titles[event.kind], "witch")
        case ev.Check():
            return Act("eye", titles["check"], "seer", finding=event.result)
        case ev.Dawn(targets=()):
            return Act("sun", titles["peace"], detail="")
        case ev.Dawn():
            return Act("sun", titles["dawn"])
    return None


def _day_act(event: ev.Event, words: Words) -> Act | None:
    titles = words["acts"]
    match event:
        case ev.Death():
            return Act(_DEATH_ICONS.get(event.cause, event.cause), words["fates"][event.cause])
        case ev.Tally():
            arrows = _arrows(event.ballots)
            return Act("ballot", titles[event.kind], arrows=arrows, ballots=event.ballots)
        case ev.Shot():
            return Act("shot", titles["shot"], "hunter")
        case ev.SelfDestruct():
            return Act("blast", titles["self_destruct"], "wolves", about=(event.seat,))
        case ev.IdiotReveal() | ev.Reveal():
            role = getattr(event, "role", "idiot")
            return Act("mask", capitalised(words["roles"][role]), role)
        case ev.Candidates() | ev.Sheriff() | ev.Badge():
            return Act("star", titles[event.type])
        case ev.GameOver():
            result, how = (
                words["results"][event.winner or "draw"],
                words["winTypes"][event.win_type],
            )
            return Act("trophy", result, event.winner or "lantern", detail=how)
    return None


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _arrows(votes: Sequence[ev.KillVote | ev.ShownBallot]) -> tuple[tuple[int, int], ...]:
    return tuple((vote.seat, vote.target) for vote in votes if vote.target)
