from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Skill:
    # The weight given to claims, ballots and deaths; 1 is what they are worth.
    attention: float
    # The size of its baseless likes and dislikes, in log-odds.
    prejudice: float
    # The share of days and nights on which it picks its target by chance.
    whim: float
    # The chance that, as a wolf, it takes on the false seer's part if that is still free.
    daring: float

    @property
    def plans(self) -> bool:
        """Whether it claims roles and takes a part in the pack's plan."""
        return self.whim < 1


SKILLS = {
    "bot": Skill(attention=1, prejudice=0.2, whim=0, daring=0.55),
    "bot/casual": Skill(attention=0.6, prejudice=0.5, whim=0.4, daring=0.25),
    "bot/random": Skill(attention=0, prejudice=0.3, whim=1, daring=0),
}
