from games.werewolf.moments import Contribution, Course
from games.werewolf.moments.course import voters
from games.werewolf.moments.mvp import POINTS, Deed
from summaries.factual.facts import Fact

MAX_DEEDS = 2


def result_of(course: Course) -> Fact:
    outcome = course.log.outcome
    return Fact(outcome.win_type, (outcome.seq,), favours=outcome.winner)


def manner_of(course: Course, mvp: int | None) -> Fact | None:
    """The most striking fact about the win, and the player to name for it."""
    outcome = course.log.outcome
    exiles = [death for death in course.deaths.values() if death.cause == "exile"]
    key, hero = "mvp", mvp
    if outcome.winner == "wolves" and len(course.wolves) > 1:
        camp = course.roles.keys() - course.village
        left = camp - course.deaths.keys()
        if left == camp and mvp in course.wolves:
            key = "wolves_unscathed"
        elif len(left) == 1 and left <= course.wolves:
            key, hero = "last_wolf_wins", min(left)
    elif outcome.winner == "village" and len(exiles) > 1:
        if not course.village & {tally.target for tally in course.votes}:
            key = "village_flawless"
        elif exiles[0].target in course.village and _votes_out_a_foe(course, mvp):
            key = "village_comeback"
    cited = [death.seq for death in exiles] if key.startswith("village_") else []
    return Fact(key, (*cited, outcome.seq), hero, favours=outcome.winner) if hero else None


def _votes_out_a_foe(course: Course, seat: int | None) -> bool:
    return any(seat in voters(t) and t.target not in course.village for t in course.votes)


def merits_of(course: Course, mvp: Contribution) -> list[Fact]:
    """The kinds of deed that earned the most, in order of time."""
    by_kind: dict[str, list[Deed]] = {}
    ousted = {deed.target for deed in mvp.deeds if deed.kind == "seer_ousted"}
    for deed in mvp.deeds:
        if POINTS[deed.kind] > 0 and not (deed.kind == "exile" and deed.target in ousted):
            key = f"{deed.kind}_self" if deed.target == deed.seat else deed.kind
            by_kind.setdefault(key, []).append(deed)
    if "seer_ousted" in by_kind:
        del by_kind["false_seer"]
    if "deep_wolf" in by_kind:
        by_kind.pop("survival", None)
        by_kind.pop("last_wolf", None)
    best = sorted(by_kind.items(), key=lambda item: -sum(POINTS[deed.kind] for deed in item[1]))
    facts = [
        Fact(
            key,
            tuple(seq for deed in deeds for seq in deed.events),
            actor=mvp.seat,
            target=deeds[0].target,
            group=tuple(dict.fromkeys(deed.target for deed in deeds if deed.target)),
        )
        for key, deeds in best[:MAX_DEEDS]
    ]
    fallback = Fact("winner", (course.log.outcome.seq,), actor=mvp.seat)
    return sorted(facts, key=lambda fact: max(fact.events)) or [fallback]
