from collections import defaultdict
from typing import NamedTuple

from games.werewolf.rules import events as ev
from games.werewolf.rules.log import GameLog
from games.werewolf.rules.roles import GODS, WOLVES, camp_of


class Attempt(NamedTuple):
    seq: int
    hit: bool


def attempts(log: GameLog) -> dict[tuple[int, str], list[Attempt]]:
    """By seat and metric: its votes, uses of its skill, and choices of victim."""
    roles = log.roles
    wolves = {seat for seat, role in roles.items() if role in WOLVES}
    gods = {seat for seat, role in roles.items() if role in GODS}
    village = {seat for seat, role in roles.items() if camp_of(role) == "village"}
    victims = {kill.round: kill.target for kill in log.events_of(ev.Kill)}
    found = defaultdict(list)
    for event in log.events_of(ev.Action):
        match event:
            case ev.Ballot(kind="exile") if event.seat in village:
                metric, hit = "vote_accuracy", event.target in wolves
            case ev.KillVote():
                metric, hit = "kill_precision", event.target in gods
            case ev.Guard(target=int()):
                metric, hit = "skill_efficiency", event.target == victims.get(event.round)
            case ev.Potion(kind="antidote", target=int()):
                metric, hit = "skill_efficiency", event.target in village
            case (
                ev.Check(target=int())
                | ev.Potion(kind="poison", target=int())
                | ev.Shot(target=int())
                | ev.Challenge()
            ) if event.seat in gods:
                metric, hit = "skill_efficiency", event.target in wolves
            case _:
                continue
        found[event.seat, metric].append(Attempt(event.seq, hit))
    return dict(found)
