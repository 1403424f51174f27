"""A bot's state of mind at one decision, rebuilt each time from what its seat has seen."""

import random
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal

from games.core.languages import written_language
from games.werewolf.agents.bots.listening import hear
from games.werewolf.agents.bots.memory import Memory
from games.werewolf.agents.bots.odds import KNIFED, PROOF, Odds, public_odds
from games.werewolf.agents.bots.phrasebook import Slot, Voice
from games.werewolf.agents.bots.skill import Skill
from games.werewolf.rules.beliefs import Claims
from games.werewolf.rules.decisions import Choice, Decision
from games.werewolf.rules.roles import GODS, WOLVES, Camp, Role, camp_of
from games.werewolf.rules.view import SeatView
from games.werewolf.vocabulary import ROLE_NAMES

# A wolf poses as the seer (悍跳), backs its mates (冲锋), sells them (倒钩) or lies low (深水).
Part = Literal["bluff", "charge", "hook", "deep"]
# How each part leans, in public, on a mate who is in the spotlight. In log-odds.
_LEANING: dict[Part, float] = {"bluff": -2, "charge": -2.5, "hook": 1, "deep": -0.8}


@dataclass(frozen=True, slots=True)
class Move:
    thought: str
    target: int | None = None
    choice: Choice | None = None
    text: str = ""
    claims: Claims | None = None
    # The seat that the move treats as a wolf, so that the beliefs agree with it.
    suspect: int | None = None


@lru_cache(maxsize=1024)
def _draws(key: str, count: int) -> tuple[float, ...]:
    rng = random.Random(key)
    return tuple(rng.random() for _ in range(count))


class Mind:
    def __init__(self, view: SeatView, decision: Decision, skill: Skill, seed: int) -> None:
        self.view = view
        self.decision = decision
        self.skill = skill
        self.seed = seed
        self.me = view.seat
        self.is_wolf = view.role in WOLVES
        self.language = written_language(view.language)
        self.others = [seat for seat in view.alive if seat != self.me]
        self.mates = [seat for seat in self.others if seat in view.allies]
        self.rng = random.Random(f"{seed}:bot:{self.me}:{len(view.events)}:{decision.type}")

        self.memory = memory = Memory(view)
        self.calls = memory.calls.get(decision.round, {})
        talk = [event.text for event in memory.speeches] + [event.text for event in memory.chat]
        self.voice = Voice(self.language, "".join(talk + memory.thoughts), self.rng)
        self.say = self.voice.say

        self.known = self._known_camps()
        self.public = public_odds(view, memory, skill.attention)
        # What the seat thinks, if it is of the village; what it pretends to think, if a wolf.
        self.odds: Odds = self.public.given(self._leanings())

    def habit(self, topic: str) -> float:
        """A number from 0 to 1 that stays the same for this seat all game."""
        return _draws(f"{self.seed}:bot:{self.me}:{topic}", 1)[0]

    def feelings(self, topic: str) -> tuple[float, ...]:
        """Like `habit`, with one number for each seat."""
        return _draws(f"{self.seed}:bot:{self.me}:{topic}", len(self.view.seats) + 1)

    def whim(self, seats: Iterable[int]) -> int | None:
        """A pick by chance, if this is a day or a night on which the bot does not think."""
        moment = f"whim:{self.decision.round}:{self.decision.phase}"
        if not self.skill.whim or self.habit(moment) >= self.skill.whim:
            return None
        return max(seats, key=self.feelings(f"{moment}:target").__getitem__, default=None)

    def move_on(self, target: int, thought: str, **slots: Slot) -> Move:
        """A move at a seat, explained by the phrase `think.THOUGHT`."""
        return Move(self.say(f"think.{thought}", target=target, **slots), target)

    def spares(self, seat: int) -> bool:
        """Even on a whim a wolf spares its mates, unless it plays wholly by chance."""
        return self.skill.plans and seat in self.mates

    def percent(self, seat: int) -> str:
        """The chance that a seat is a wolf, as the bot would put it."""
        return str(min(max(5 * round(20 * self.odds[seat]), 5), 95))

    def role_name(self, role: Role) -> str:
        return ROLE_NAMES[self.language][role]

    @cached_property
    def part(self) -> Part:
        """This wolf's part in the plan. It follows from the first night's talk, so it holds."""
        pack = sorted([self.me, *self.view.allies])
        volunteered = any(
            line.round == 1 and line.seat < self.me and hear(line.text).will_bluff
            for line in self.memory.chat
        )
        may_bluff = "seer" in self.view.board and not volunteered
        if may_bluff and self.habit("bluff") < self.skill.daring:
            return "bluff"
        if len(pack) == 1 or not self.skill.plans:
            return "deep"
        parts: tuple[Part, ...] = ("charge", "deep", "hook", "charge", "deep")
        # Neighbours in the list, so that mates take different parts.
        first = int(_draws(f"{self.seed}:bot:parts", 1)[0] * len(parts))
        return parts[(first + pack.index(self.me)) % len(parts)]

    @property
    def pack_can_outvote(self) -> bool:
        return 2 * (len(self.mates) + 1) >= len(self.view.alive)

    def _known_camps(self) -> dict[int, Camp]:
        if self.is_wolf:
            pack = {self.me, *self.view.allies}
            return {seat: "wolves" if seat in pack else "village" for seat in self.view.seats}
        known: dict[int, Camp] = {seat: camp_of(role) for seat, role in self.memory.shown.items()}
        known |= self.memory.proven
        if self.view.role == "hunter":
            known |= dict.fromkeys(self.memory.shooters, "wolves")
        known |= {c.target: c.result for c in self.memory.checks if c.target and c.result}
        return known | {self.me: "village"}

    def _leanings(self) -> dict[int, float]:
        feelings = self.feelings("prejudice")
        leanings = {s: self.skill.prejudice * (2 * feelings[s] - 1) for s in self.view.seats}
        if self.is_wolf:
            for mate in self.mates:
                leanings[mate] += self._leaning_on(mate)
            # Less than proof, so that a wolf who has shown its card still has an opinion.
            return leanings | {self.me: -PROOF / 2}
        if self.skill.attention:
            for victim in self.memory.victims:
                leanings[victim] -= 2.5
            poison = self.memory.potions.get("poison")
            # Until the witch owns up, the table takes a lone death for the knife's.
            if poison and poison.target in self.memory.knifed:
                leanings[poison.target] -= KNIFED * ((poison.target,) in self.memory.dawns)
            if self.view.role in GODS:
                for rival in self.memory.claimants(self.view.role):
                    leanings[rival] += 2 if self.me in self.memory.claimed else 7
        return leanings | {s: PROOF if c == "wolves" else -PROOF for s, c in self.known.items()}

    def _leaning_on(self, mate: int) -> float:
        if self.pack_can_outvote:
            return -6
        return _LEANING[self.part] if self.public[mate] > 0.45 else -1
