"""What the stage shows at each event. The page and the video both paint this, and decide nothing.

It is worked out from the events that a viewer has seen, so it tells them nothing more.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, assert_never

from games.werewolf.rules import events as ev

# See debate_scene.py.
DebateTrait = Literal["belief", "quotes", "verdict", "truth"]
# "shown" is a card that was turned over, and "marks" are the icons of what befell a seat tonight.
Trait = Literal["fate", "shown", "claim", "sheriff", "marks"] | DebateTrait
Change = tuple[int, Trait, Any]
Table = dict[int, dict[Trait, Any]]

_DEATH_ICONS = {"exile": "ballot", "self_destruct": "blast", "challenge": "lance"}


@dataclass(frozen=True)
class Act:
    """A sign in the middle of the table, and arrows from seat to seat."""

    icon: str
    # A dotted key into the stage's words, as `detail` is.
    title: str
    # The role or camp whose colour it takes. The table's own business has none.
    tone: str | None = None
    # The seats that it befalls. The sign names them, unless it has a `detail`, even an empty one.
    about: Sequence[int] = ()
    detail: str | None = None
    # The camp that a check or a challenge finds.
    finding: str | None = None
    arrows: Sequence[tuple[int, int]] = ()
    ballots: dict[int, int | None] = field(default_factory=dict)
    votes: dict[int, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Scene:
    act: Act | None
    changes: list[Change]

    def as_json(self) -> dict[str, Any]:
        return {"act": self.act and vars(self.act), "changes": self.changes}


def scenes_of(events: Sequence[ev.Event]) -> Iterator[Scene]:
    table: Table = defaultdict(dict)
    for event in events:
        scene = Scene(_pointed(_act(event, events), event), _changes(event, table))
        yield scene
        for seat, trait, value in scene.changes:
            table[seat][trait] = value


def table_after(scenes: Iterable[Scene]) -> Table:
    table: Table = defaultdict(dict)
    for scene in scenes:
        for seat, trait, value in scene.changes:
            table[seat][trait] = value
    return table


def _changes(event: ev.Event, table: Table) -> list[Change]:  # noqa: C901
    def cleared(trait: Trait) -> list[Change]:
        return [(seat, trait, None) for seat in table if table[seat].get(trait)]

    def set_on(seat: int | None, trait: Trait, value: object) -> list[Change]:
        return [(seat, trait, value)] if seat and value else []

    def marked(seat: int | None, icon: str) -> list[Change]:
        return set_on(seat, "marks", seat and [*(table[seat].get("marks") or ()), icon])

    match event:
        case ev.Kill() | ev.Guard():
            return marked(event.target, "knife" if event.type == "kill" else "shield")
        case ev.Potion(kind="antidote" | "poison"):
            return marked(event.target, event.kind)
        case ev.Dawn():
            return [*cleared("marks"), *((seat, "fate", "out") for seat in event.targets)]
        case ev.Tally(kind="exile") | ev.Shot():
            return set_on(event.target, "fate", "shot" if event.type == "shot" else "exile")
        case ev.SelfDestruct():
            return set_on(event.seat, "fate", "self_destruct")
        case ev.Challenge():
            return [(event.seat, "shown", "knight"), (event.loser, "fate", "challenge")]
        case ev.Death():
            return set_on(event.target, "fate", event.cause)
        case ev.IdiotReveal():
            return [(event.target, "fate", None), (event.target, "shown", "idiot")]
        case ev.Reveal():
            return set_on(event.target, "shown", event.role)
        case ev.Speech():
            return set_on(event.seat, "claim", event.claims and event.claims.role)
        case ev.Tally() | ev.Sheriff() | ev.Badge():
            return [*cleared("sheriff"), *set_on(event.target, "sheriff", True)]
    _changes_nothing: ev.Night | ev.Ballot | ev.Election | ev.GameOver = event
    return []


def _act(event: ev.Event, events: Sequence[ev.Event]) -> Act | None:  # noqa: C901
    match event:
        case ev.Guard():
            return Act("shield", "acts.guard", "guard")
        case ev.Kill():
            votes = [e for e in events if isinstance(e, ev.KillVote) and e.round == event.round]
            return Act("knife", "acts.kill", "wolves", arrows=_arrows(votes))
        case ev.Potion(kind="none"):
            return Act("antidote", "acts.none", "witch", detail="")
        case ev.Potion():
            return Act(event.kind, f"acts.{event.kind}", "witch")
        case ev.Check():
            return Act("eye", "acts.check", "seer", finding=event.result)
        case ev.Dawn():
            return Act("sun", "acts.dawn") if event.targets else Act("sun", "acts.peace", detail="")
        case ev.Death():
            return Act(_DEATH_ICONS.get(event.cause, event.cause), f"fates.{event.cause}")
        case ev.Tally():
            return _vote(event)
        case ev.Shot():
            return Act("shot", "acts.shot", "hunter")
        case ev.SelfDestruct():
            return Act("blast", "acts.self_destruct", "wolves", about=[event.seat])
        case ev.Challenge():
            return Act("lance", "acts.challenge", "knight", finding=event.result)
        case ev.IdiotReveal():
            return Act("mask", "roles.idiot", "idiot")
        case ev.Reveal():
            return Act("mask", f"roles.{event.role}", event.role)
        case ev.Candidates() | ev.Sheriff() | ev.Badge():
            return Act("star", f"acts.{event.type}")
        case ev.GameOver():
            title = f"results.{event.winner or 'draw'}"
            return Act("trophy", title, event.winner, detail=f"winTypes.{event.win_type}")
        case ev.Speech() | ev.WolfChat() | ev.KillVote() | ev.Ballot():
            return None
        case ev.Candidacy() | ev.Withdrawal() | ev.SpeechOrder():
            return None
    assert_never(event)


def _vote(tally: ev.Tally) -> Act:
    tied = tally.tied()
    return Act(
        "ballot",
        "tie" if tied else f"acts.{tally.kind}",
        about=tied,
        arrows=_arrows(tally.ballots),
        ballots={ballot.seat: ballot.target for ballot in tally.ballots},
        votes=tally.counts(),
    )


def _pointed(act: Act | None, event: ev.Event) -> Act | None:
    """By default an act is about its event's target, with an arrow from the actor."""
    seat, target = getattr(event, "seat", None), getattr(event, "target", None)
    return act and replace(
        act,
        about=act.about or getattr(event, "targets", [target] if target else []),
        arrows=act.arrows or ([(seat, target)] if seat and target else []),
    )


def _arrows(votes: Iterable[ev.KillVote | ev.ShownBallot]) -> list[tuple[int, int]]:
    return [(vote.seat, vote.target) for vote in votes if vote.target]
