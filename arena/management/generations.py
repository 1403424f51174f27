"""Playbooks at the terminal: a version as an argument, and a generation in words and as JSON."""

from typing import Any

from arena.management.base import whole_number
from games.models.evolution import Generation
from games.werewolf.playbooks.trial import POWER


def version(text: str) -> int:
    """An argument type for `3` or `v3`."""
    return whole_number(1, 9999)(text.lower().removeprefix("v"))


def generation_data(generation: Generation) -> dict[str, Any]:
    outcome, settings = generation.outcome, generation.settings
    data = {
        "number": generation.number,
        "verdict": generation.verdict or None,
        "incumbent": generation.incumbent and generation.incumbent.version,
        "candidate": generation.candidate and generation.candidate.version,
        "games": settings.games,
        "board": settings.board.name,
        "language": settings.language,
        "opponents": settings.opponents,
    }
    if outcome is None:
        return data
    pairs = outcome.pairs
    needed = None if pairs.shows_gain else pairs.deals_needed
    return data | outcome.model_dump(mode="json") | {"gain": pairs.gain, "games_needed": needed}


def generation_text(generation: Generation) -> str:
    verdict = generation.verdict.replace("_", " ") or "under way"
    title, outcome = f"Generation {generation.number}: {verdict}", generation.outcome
    if generation.verdict == Generation.Verdict.NO_CANDIDATE:
        return f"{title}. {generation.settings.coach} twice gave no usable revision."
    if outcome is None:
        return title
    pairs, (low, high) = outcome.pairs, outcome.interval
    lines = [
        title,
        f"  {generation.candidate} won {pairs.candidate_wins} of {pairs.deals} games, against "
        f"{pairs.incumbent_wins} with {generation.incumbent or 'no playbook'}: "
        f"{100 * pairs.gain:+z.1f} points (95 % interval {100 * low:+.1f} to {100 * high:+.1f}).",
    ]
    if high < 0:
        lines.append("  It plays worse than the incumbent.")
    elif not pairs.shows_gain:
        lines.append(
            f"  {'' if pairs.gain > 0 else 'It did not lead. '}A real gain of "
            f"{100 * pairs.sought_gain:.1f} points would take about {pairs.deals_needed} games "
            f"a side to establish, with a chance of {POWER:.0%}."
        )
    return "\n".join(lines)
