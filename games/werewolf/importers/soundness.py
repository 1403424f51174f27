"""Checks that hold under any rules, since pages and stories trust every stored log."""

from games.core.errors import RuleBreach
from games.werewolf.rules import events as ev
from games.werewolf.rules.log import GameLog
from games.werewolf.rules.roles import GODS, SHOOTERS, WOLVES, Camp, Role, camp_of

_ACTORS: dict[str, frozenset[Role]] = {
    "guard": frozenset({"guard", "doctor"}),
    "potion": frozenset({"witch"}),
    "check": frozenset({"seer"}),
    "wolf_chat": WOLVES,
    "kill_vote": WOLVES,
    "self_destruct": WOLVES,
    "shot": SHOOTERS,
    "challenge": frozenset({"knight"}),
}
_PUBLIC = (
    ev.Speech,
    ev.Dawn,
    ev.Tally,
    ev.SelfDestruct,
    ev.Challenge,
    ev.Reveal,
    ev.IdiotReveal,
    ev.GameOver,
)


def check_soundness(log: GameLog) -> None:
    """Raise RuleBreach at the first event that contradicts the rest of the log."""
    if len({role in WOLVES for role in log.roles.values()}) < 2:
        raise RuleBreach("the board is impossible: it needs a wolf, and someone who is none")
    course = _Course(log)
    for event in log.events:
        if reason := course.fault_in(event):
            place = f"event {event.seq} ({event.type}, {event.phase} {event.round})"
            raise RuleBreach(f"{place} is impossible under any rules: {reason}", event.seq)
        course.follow(event)


class _Course:
    def __init__(self, log: GameLog) -> None:
        self._roles = log.roles
        self._alive = set(self._roles)
        self._time = (0, False)
        self._step = 0
        # Deaths that have been made known and not yet recorded, with their possible causes.
        self._doomed: dict[int, tuple[ev.Cause, ...]] = {}
        self._ballots: dict[int, int | None] = {}
        self._victims: dict[int, int | None] = {}

    def fault_in(self, event: ev.Event) -> str | None:
        if (event.round, event.phase == "day") < self._time:
            return "it is dated before the event that it follows"
        if event.round > self._time[0] + 1:
            return f"it follows round {self._time[0]}"
        if self._doomed and (event.round > self._time[0] or isinstance(event, ev.GameOver)):
            return f"the death of seat {min(self._doomed)} is missing before it"
        if isinstance(event, ev.Action) and (reason := self._actor_fault(event)):
            return reason
        return self._audience_fault(event) or self._content_fault(event)

    def follow(self, event: ev.Event) -> None:  # noqa: C901
        self._time = (event.round, event.phase == "day")
        if isinstance(event, ev.Action):
            self._step = event.step
        match event:
            case ev.Kill():
                self._victims[event.round] = event.target
            case ev.Dawn():
                self._doomed |= dict.fromkeys(event.targets, ("knife", "poison"))
            case ev.Ballot():
                self._ballots[event.seat] = event.target
            case ev.Tally():
                self._ballots = {}
                if event.kind == "exile" and event.target:
                    self._doomed[event.target] = ("exile",)
            case ev.Shot(target=int(target)):
                self._doomed[target] = ("shot",)
            case ev.SelfDestruct():
                self._ballots = {}
                self._doomed[event.seat] = ("self_destruct",)
            case ev.Challenge():
                self._doomed[event.loser] = ("challenge",)
            case ev.IdiotReveal():
                self._doomed.pop(event.target, None)
            case ev.Death():
                del self._doomed[event.target]
                self._alive.remove(event.target)
            case ev.Speech() | ev.Shot() | ev.Reveal() | ev.GameOver():
                pass
            case _:
                _dooms_nobody: ev.Night | ev.Election = event

    def _actor_fault(self, event: ev.Action) -> str | None:
        role = self._roles[event.seat]
        parting = event.type in ("shot", "badge") or getattr(event, "kind", "") == "last_words"
        if event.seat not in self._alive and not parting:
            return f"seat {event.seat} is dead"
        if role not in _ACTORS.get(event.type, {role}):
            return f"seat {event.seat} is a {role}"
        if event.step < self._step:
            return f"step {event.step} comes after step {self._step}"
        return None

    def _audience_fault(self, event: ev.Event) -> str | None:
        if isinstance(event, _PUBLIC):
            return None if event.seen_by == "all" else 'it is public, so seen_by must be "all"'
        if isinstance(event, ev.Guard | ev.Potion | ev.Check):
            allowed = {event.seat}
        elif isinstance(event, ev.WolfChat | ev.KillVote | ev.Kill):
            told = WOLVES | {"witch"} if isinstance(event, ev.Kill) else WOLVES
            allowed = {seat for seat, role in self._roles.items() if role in told}
        else:
            return None
        leaked = event.seen_by == "all" or not allowed.issuperset(event.seen_by)
        return "it is secret, but seen_by shows it to others" if leaked else None

    def _content_fault(self, event: ev.Event) -> str | None:  # noqa: C901
        match event:
            case ev.Death():
                return self._death_fault(event)
            case ev.Tally():
                return self._tally_fault(event)
            case ev.GameOver():
                return self._outcome_fault(event)
            case ev.Reveal() if event.role != self._roles[event.target]:
                return f"seat {event.target} is a {self._roles[event.target]}"
            case ev.Reveal(will=ev.Will() as will):
                if event.role != "seer":
                    return f"a will holds a seer's result, and seat {event.target} is no seer"
                return self._result_fault(will.seat, will.camp)
            case ev.Dawn(saved=int(saved)):
                if saved in event.targets or saved not in self._alive:
                    return f"seat {saved} is called saved, but is dead"
                if self._victims.get(event.round, saved) != saved:
                    return f"the wolves did not choose seat {saved}"
            case ev.IdiotReveal() if self._roles[event.target] != "idiot":
                return f"seat {event.target} is a {self._roles[event.target]}"
            case ev.Challenge() if event.target not in self._alive - {event.seat}:
                return f"seat {event.target} is no other living player"
            case ev.Check(target=int(target)) | ev.Challenge(target=target):
                return self._result_fault(target, event.result)
        return None

    def _result_fault(self, seat: int, result: Camp | None) -> str | None:
        role = self._roles[seat]
        # Houses differ on how the possessed appears to the seer.
        if role == "possessed" or result in (None, camp_of(role)):
            return None
        return f"seat {seat} is a {role}"

    def _death_fault(self, death: ev.Death) -> str | None:
        if death.target not in self._alive:
            return f"seat {death.target} is dead already"
        if death.cause not in self._doomed.get(death.target, ()):
            return f"nothing before it brings seat {death.target} a death by {death.cause}"
        if death.cause == "knife" and self._victims.get(death.round, death.target) != death.target:
            return f"the wolves did not choose seat {death.target}"
        return None

    def _tally_fault(self, tally: ev.Tally) -> str | None:
        shown = {ballot.seat: ballot.target for ballot in tally.ballots}
        if len(shown) < len(tally.ballots) or not self._alive.issuperset(shown):
            return "a seat votes twice, or after its death"
        if not self._ballots.items() <= shown.items():
            return "it does not show the ballots that were cast"
        counts = tally.counts()
        if tally.target and counts and counts.get(tally.target) != max(counts.values()):
            return f"seat {tally.target} does not have the most votes"
        return None

    def _outcome_fault(self, outcome: ev.GameOver) -> str | None:
        winner = {"wolves_out": "village", "draw": None}.get(outcome.win_type, "wolves")
        if outcome.winner != winner:
            return f"the winner of {outcome.win_type} is {winner or 'nobody'}"
        living = [self._roles[seat] for seat in self._alive]
        village = [role for role in living if camp_of(role) == "village"]
        reached = {
            "wolves_out": WOLVES.isdisjoint(living),
            "gods_out": GODS.isdisjoint(living) and not GODS.isdisjoint(self._roles.values()),
            "villagers_out": "villager" not in living and "villager" in self._roles.values(),
            "all_out": not village,
            "parity": not WOLVES.isdisjoint(living) and len(living) >= 2 * len(village),
            "draw": True,
        }
        if not reached[outcome.win_type]:
            alive = ", ".join(map(str, sorted(self._alive)))
            return f"{outcome.win_type} is not reached with seats {alive} alive"
        return None
