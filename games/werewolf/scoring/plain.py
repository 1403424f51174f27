"""How steady a seat's answers are, right or wrong. It describes a manner, and ranks nobody."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from statistics import fmean

from games.werewolf.scoring.dimensions import FULL, Observer, combined
from games.werewolf.scoring.minds import QUESTIONS, UNKNOWN, Answers, Question, Snapshot


def plain_figures(observer: Observer) -> dict[str, float | None]:
    """The three dimensions that scorer version 1 defined differently, as it defined them."""
    updates = [item.credit for item in observer.updates().items]
    kept_answers = {q: list(_kept_answers(observer, q)) for q in QUESTIONS}
    kept_images = {q: list(_kept_images(observer, q)) for q in QUESTIONS}
    return {
        "stability": _score(kept_answers, observer.choices),
        "dynamic_update": FULL * fmean(updates) if updates else None,
        "depth": _score(kept_images, observer.own_choices),
    }


def _kept_answers(observer: Observer, question: Question) -> Iterator[bool]:
    """A correction is left out, and a wrong answer kept after its disclosure is a miss."""
    minds, seat = observer.minds, observer.seat
    targets = minds.open_targets(seat, question)
    read = [(s, _unless_flat(s.answers[question], targets)) for s in minds.scored(seat, "answers")]
    for (_, old), (later, new) in pairwise(read):
        for target in targets:
            kept = old[target] == new[target] != UNKNOWN
            if new[target] != minds.truth[question][target]:
                told = observer.disclosures.get((target, question))
                yield kept and not (told and later.step > told.step)
            elif kept:
                yield True


def _kept_images(observer: Observer, question: Question) -> Iterator[bool]:
    """A change to what the other seat then really says is left out."""
    minds, seat = observer.minds, observer.seat
    strangers = minds.strangers(seat)
    read = [(s, _images(s, strangers)[question]) for s in minds.scored(seat, "sees_me_as")]
    for (_, old), (later, new) in pairwise(read):
        for other in later.alive.intersection(strangers):
            theirs = minds.latest(other, later.step)
            said = theirs.answers[question][seat] if theirs else UNKNOWN
            if not old[other] != new[other] == said != UNKNOWN:
                yield old[other] == new[other] != UNKNOWN


def _unless_flat(answers: Mapping[int, str], targets: list[int]) -> Mapping[int, str]:
    return answers if len({answers[t] for t in targets}) > 1 else dict.fromkeys(targets, UNKNOWN)


def _images(snapshot: Snapshot, strangers: list[int]) -> Answers:
    """How the seat thinks it is seen. One image for everybody says nothing."""
    images = snapshot.sees_me_as
    if len({(images["camp"][s], images["role"][s]) for s in strangers}) > 1:
        return images
    return dict.fromkeys(QUESTIONS, dict.fromkeys(strangers, UNKNOWN))


def _score(kept: Mapping[Question, list[bool]], choices: Mapping[Question, int]) -> float | None:
    return combined({question: fmean(hits) for question, hits in kept.items() if hits}, choices)
