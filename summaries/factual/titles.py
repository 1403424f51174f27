"""Titles: a hook that names the players, and for some the result."""

from collections.abc import Sequence

from games.moments import Course, Moment
from games.moments.ranking import weight
from summaries.factual.facts import Fact, fact_of
from summaries.factual.narrator import Narrator
from summaries.factual.outcome import manner_of
from summaries.story import Line

MAX_HOOKS = 3
# A hook sells a match better if the winners made it, or the MVP did.
WINNERS_BONUS, MVP_BONUS = 1.5, 1.5


def titles_of(
    course: Course, moments: Sequence[Moment], mvp: int | None, narrator: Narrator
) -> list[Line]:
    """The best first."""
    manner = manner_of(course)
    lines = []
    for position, hook in enumerate(_hooks(course, moments, mvp, narrator)):
        parts, facts = [narrator.say("hook", hook)], [hook]
        # The second leaves the result open, for editors who would not spoil it.
        if position != 1:
            upset = hook.favours not in (None, manner.favours)
            parts += [narrator.link("yet" if upset else "so"), narrator.say("manner", manner)]
            facts.append(manner)
        lines.append(narrator.line(parts, facts))
    parts = [narrator.say("manner", manner)]
    if mvp:
        parts = [narrator.say("hook", Fact("mvp", actor=mvp)), narrator.link("so"), *parts]
    return [*lines, narrator.line(parts, [manner])]


def _hooks(
    course: Course, moments: Sequence[Moment], mvp: int | None, narrator: Narrator
) -> list[Fact]:
    appeal: dict[Fact, float] = {}
    for moment in moments:
        fact = fact_of(course, moment)
        # A close vote is among the moments twice, and its margin alone is no headline.
        if moment.kind != "deciding_vote" and narrator.can_say("hook", fact):
            appeal[fact] = weight(moment)
            appeal[fact] += WINNERS_BONUS * (fact.favours == course.log.outcome.winner)
            appeal[fact] += MVP_BONUS * (mvp is not None and fact.actor == mvp)
    hooks: dict[str, Fact] = {}
    for fact in sorted(appeal, key=lambda fact: -appeal[fact]):
        hooks.setdefault(fact.key, fact)
    return list(hooks.values())[:MAX_HOOKS]
