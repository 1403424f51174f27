"""Titles: each sells one thing about a match in a few words, and names who did it."""

from collections.abc import Iterator, Sequence

from games.werewolf.moments import Course, Moment
from summaries.factual.facts import Fact, fact_of
from summaries.factual.narrator import Narrator
from summaries.factual.outcome import manner_of
from summaries.story import Line

MAX_TITLES = 4
# What most games have tells no match from another, so the rare outranks the merely important.
APPEAL: dict[str, float] = {
    "self_knife_bait": 9,
    "bus_wins": 9,
    "shot_wins": 8.5,
    "deep_wolf": 8.5,
    "self_knife_fatal": 8.5,
    "last_wolf_wins": 8,
    "poison_wins": 8,
    "exile_seer": 8,
    "self_destruct": 8,
    "idiot_reveal": 7.5,
    "shot_hit": 7.5,
    "seer_streak": 7.5,
    "shot_miss": 7,
    "village_comeback": 7,
    "wolves_unscathed": 7,
    "seer_duel": 7,
    "seer_duel_answered": 7,
    "self_knife": 7,
    "poison_miss": 6.5,
    "both_potions": 6.5,
    "protection": 6.5,
    "exile_framed": 6.5,
    "exile_bluffer": 6.5,
    "exile_by_pack": 6.5,
    "sheriff_wolf": 6.5,
    "false_seer_frames": 6,
    "village_flawless": 5.5,
    "poison_hit": 5.5,
    "exile_checked": 5.5,
    "false_seer": 5,
    "exile_pushed": 4.5,
    "exile_narrow": 4.5,
    "wolf_found": 4,
    "kill_claimant": 4,
    "exile_wrong": 3,
    "exile_right": 3,
    "save": 3,
    "mvp": 2,
    "kill_god": 2,
    "exile_uncounted": 1,
}
# A hook sells a match better if it went the winners' way, or is the MVP's doing.
WINNERS_BONUS, MVP_BONUS = 1.0, 0.5
# Games that are alike should not all lead with the same angle.
WHIM = 2.5
# These draw no whim, since one more draw would reword the story of every game.
STEADY_APPEAL = {
    "challenge_wins": 10.5,
    "challenge_hit": 9.5,
    "challenge_miss": 9,
    "role_duel": 8.5,
    "mistake_check": 12,
    "mistake_check_self": 12,
    "mistake_vote": 10,
    "mistake_fact": 9,
    "mistake_fact_self": 9,
}


def titles_of(
    course: Course, moments: Sequence[Moment], mvp: int | None, narrator: Narrator
) -> list[Line]:
    """The best first. No two are about the same events."""
    outcome = course.log.outcome
    hooks = [fact_of(course, moment) for moment in moments[:-1]]
    hooks += [*_runs(course, hooks), *_endings(course, hooks, mvp)]

    def appeal(hook: Fact) -> float:
        bonus = WINNERS_BONUS * (hook.favours == outcome.winner)
        bonus += MVP_BONUS * (mvp is not None and hook.actor == mvp)
        return appeals[hook.key] + bonus

    appeals = {key: APPEAL[key] + WHIM * narrator.whim() for key in APPEAL} | STEADY_APPEAL
    chosen: list[Fact] = []
    for hook in sorted((hook for hook in hooks if hook.key in appeals), key=appeal, reverse=True):
        about = set(hook.events) - {outcome.seq}
        if not any(hook.key == other.key or about.intersection(other.events) for other in chosen):
            chosen.append(hook)
    chosen = chosen or [Fact("draw", (outcome.seq,))]
    return [narrator.title(hook) for hook in chosen[:MAX_TITLES]]


def _runs(course: Course, facts: Sequence[Fact]) -> Iterator[Fact]:
    """One player's deeds that are worth more together."""
    for seat in sorted(course.gods):
        own = [fact for fact in facts if fact.actor == seat]
        finds = [fact for fact in own if fact.key.startswith("wolf_found")]
        if len(finds) > 1:
            yield _run("seer_streak", seat, finds)
        saves = [f for f in own if f.key in ("save", "save_self") and f.target in course.village]
        kills = [f for f in own if f.key == "poison_hit" and f.target in course.wolves]
        if len(saves) == len(kills) == 1:
            yield _run("both_potions", seat, saves + kills)


def _run(key: str, seat: int, facts: Sequence[Fact]) -> Fact:
    events = tuple(seq for fact in facts for seq in fact.events)
    return Fact(key, events, seat, numbers=(len(facts),), favours="village")


def _endings(course: Course, facts: Sequence[Fact], mvp: int | None) -> Iterator[Fact]:
    end, winner = course.log.outcome.seq, course.log.outcome.winner
    last = course.final_death()
    alive = course.alive(end)
    for fact in facts:
        events = (*fact.events, end)
        final = winner == "village" and last is not None and last.seq in fact.events
        if final and fact.key in ("poison_hit", "shot_hit", "challenge_hit"):
            key = fact.key.replace("_hit", "_wins")
            yield Fact(key, events, fact.actor, fact.target, favours=winner)
        if fact.key == "exile_by_pack" and winner == "wolves":
            for seat in alive.intersection(fact.group):
                yield Fact("bus_wins", events, seat, fact.target, favours=winner)
    if manner := manner_of(course, mvp):
        yield manner
