"""How long things take at a table with people. All lengths are seconds."""

import math
from dataclasses import dataclass

from games.werewolf.rules import events as ev
from games.werewolf.rules.decisions import Decision

# Characters a second. A Chinese one says about as much as three letters.
_READING_SPEED = {True: 24, False: 9}
_LONGEST_READ = 25
# For a worker to notice that somebody's time is up.
_SLACK = 5
_SHOWN_SECONDS = {"tally": 5, "dawn": 4, "ballot": 0, "kill_vote": 0, "death": 0}
_UNSHOWN = ("candidacy", "withdrawal", "speech_order")


@dataclass(frozen=True, slots=True)
class Pace:
    # The time for a speech. Every other length is a share of it.
    turn: float
    # Outside agents count as people here.
    people: int
    # From this moment someone may be timing the people, so the table keeps a steady pace.
    steady_from: float = math.inf
    # When the game went on after each stop. A turn that is open then has all its time again.
    resumed_at: tuple[float, ...] = ()

    @property
    def beat(self) -> float:
        return self.turn / 6

    def steady_limit(self, decision: Decision) -> float:
        if decision.type == "speech":
            return self.turn
        if decision.type == "wolf_chat":
            return 2 * self.beat
        return self.beat if decision.phase == "night" or decision.type == "shot" else self.turn / 2

    def steady_hold(self, decision: Decision) -> tuple[float, float, float]:
        """The least, the most and the likeliest time for which an answer is held back."""
        beats = {"speech": (0.4, 3.2, 0.6), "wolf_chat": (0.2, 0.6, 0.4)}
        least, most, likeliest = beats.get(decision.type, (0.2, 0.7, 0.3))
        return least * self.beat, most * self.beat, likeliest * self.beat

    def act(self, talkers: int = 0) -> float:
        """The length of a secret act, which has room for every person to use all their time."""
        people = min(self.people, talkers)
        return self.beat * (1 + 2 * people + 0.6 * (talkers - people)) + _SLACK * (1 + people)

    def deadline(self, since: float, limit: float, until: float = math.inf) -> float:
        """Of a turn that counts from `since`, and was answered at `until`."""
        return max([since, *(at for at in self.resumed_at if at <= until)]) + limit

    def rounded_up(self, planned: float, actual: float) -> float:
        """An overrun, by a slow model, is told only in whole beats."""
        return planned + max(0, math.ceil((actual - planned) / self.beat)) * self.beat


def showing_seconds(event: ev.Event) -> float:
    """How long an event stays on the stage before the next."""
    if isinstance(event, ev.Speech | ev.WolfChat):
        letters = sum(1 / _READING_SPEED[letter < "\u2e80"] for letter in event.text)
        return round(min(1.5 + letters, _LONGEST_READ), 1)
    return 0 if event.type in _UNSHOWN else _SHOWN_SECONDS.get(event.type, 3)
