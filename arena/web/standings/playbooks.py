"""The lineage of a contestant's playbook: each version, what it changed, and its trials."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from arena.presentation.score_columns import COLUMNS
from arena.presentation.standings.notices import language_name
from arena.web.standings.table import Whisker
from games.models import Contestant, Playbook
from games.models.evolution import Generation
from games.models.standings import Standing
from games.queries.entrants import key_of
from games.queries.evolution import generations_of
from games.queries.playbooks import Entry
from games.queries.tournaments import progress_of
from games.werewolf.playbooks.diffs import changes
from games.werewolf.playbooks.notes import checked_notes
from games.werewolf.playbooks.trial import FALSE_PROMOTION, POWER, Change, false_promotion_risk
from games.werewolf.scoring.columns import DIMENSIONS


@require_safe
def playbooks(request: HttpRequest, pk: int) -> HttpResponse:
    contestant = get_object_or_404(Contestant, pk=pk)
    versions = list(contestant.playbooks.select_related("parent", "author").order_by("-version"))
    generations = list(generations_of(contestant).select_related("practice", "trial").reverse())
    if not versions and not generations:
        raise Http404
    keys = {playbook: key_of(Entry(contestant, playbook)) for playbook in versions}
    ranked = Standing.objects.filter(key__in=keys.values(), standings__tournament=None)
    ranked_keys = set(ranked.values_list("key", flat=True))
    carried = next((playbook for playbook in versions if playbook.carried), None)
    trials = sum(generation.outcome_data is not None for generation in generations)
    context = {
        "contestant": contestant,
        "carried": carried,
        "notes": checked_notes(carried.notes).items() if carried else (),
        "ancestry": _ancestry(carried, versions),
        "versions": [
            {
                "playbook": playbook,
                "changes": _changes(playbook),
                "url": reverse("model", args=[key]) if key in ranked_keys else "",
                "trials": [_trial(each) for each in generations if each.candidate == playbook],
            }
            for playbook, key in keys.items()
        ],
        "without_candidate": [_trial(each) for each in generations if not each.candidate],
        "trials": trials,
        "level": f"{FALSE_PROMOTION:.1%}",
        "risk": f"{false_promotion_risk(trials):.1%}",
        "power": f"{POWER:.0%}",
    }
    return render(request, "standings/playbooks.html", context)


def _ancestry(playbook: Playbook | None, versions: list[Playbook]) -> list[Playbook]:
    """From the first version to this one."""
    by_id, line = {each.pk: each for each in versions}, []
    while playbook:
        line.append(playbook)
        playbook = by_id[playbook.parent_id] if playbook.parent_id else None
    return line[::-1]


def _changes(playbook: Playbook) -> list[Any]:
    return list(changes(playbook.parent.notes if playbook.parent else {}, playbook.notes).items())


def _trial(generation: Generation) -> dict[str, Any]:
    shown: dict[str, Any] = {
        "generation": generation,
        "language": language_name(generation.settings.language),
    }
    outcome, playing = generation.outcome, generation.trial or generation.practice
    if outcome is None:
        # Only how far it is: whoever sees a trial's score is tempted to stop it there.
        return shown | {
            "progress": progress_of(playing) if playing and not generation.verdict else None
        }
    pairs, (low, high) = outcome.pairs, outcome.interval
    return shown | {
        "pairs": pairs,
        "gain": f"{100 * pairs.gain:+z.0f}",
        "interval": f"{100 * low:+.1f} … {100 * high:+.1f}",
        "whisker": Whisker(*(round(50 + 50 * point, 1) for point in (low, pairs.gain, high))),
        "worse": high < 0,
        "sought_gain": f"{100 * pairs.sought_gain:.1f}".removesuffix(".0"),
        "dimensions": [_dimension(name, outcome.dimensions[name]) for name in DIMENSIONS],
    }


def _dimension(name: str, change: Change | None) -> dict[str, Any]:
    if change is None:
        return {"column": COLUMNS[name]}
    difference = change.difference
    return {
        "column": COLUMNS[name],
        "incumbent": COLUMNS[name].show(change.incumbent),
        "candidate": COLUMNS[name].show(change.candidate),
        "difference": f"{difference.value:+z.1f}",
        "interval": f"{difference.low:+z.1f} … {difference.high:+z.1f}",
    }
