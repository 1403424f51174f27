"""What debates are likely to cost, before any is played."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal

from games.debate.log import DebateSetup
from games.debate.rehearsal import Call, rehearse
from games.llm.prices import prices_of
from games.models import Contestant


@dataclass(frozen=True, slots=True)
class DebateEstimate:
    model: str
    calls: int
    input_tokens: int
    output_tokens: int
    # US dollars. None if the model's price is unknown.
    cost: Decimal | None


def estimate_debates(
    debates: Iterable[tuple[DebateSetup, Mapping[int, Contestant]]],
) -> list[DebateEstimate]:
    calls: dict[str, list[Call]] = defaultdict(list)
    models = {}
    for setup, seated in debates:
        for seat, made in sorted(rehearse(setup).items()):
            if setup.player(seat).role == "judge":
                # It reads the record once more for each debater that it scores on the criteria.
                made += [Call(made[-1].read, 2 * made[-1].written)] * len(setup.debaters)
            models[seated[seat].name] = seated[seat]
            calls[seated[seat].name] += made
    estimates = []
    for name, made in calls.items():
        read, written = sum(call.read for call in made), sum(call.written for call in made)
        prices = prices_of(models[name].endpoint)
        cost = prices.of(read, written) if prices else None
        estimates.append(DebateEstimate(name, len(made), read, written, cost))
    return estimates
