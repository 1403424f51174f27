"""One seat's page: its figures, and the events behind each."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from arena.presentation.score_columns import COLUMNS
from arena.web.scores.descriptions import answer_name, excess_name, mention
from arena.web.scores.grids import Grids
from games.werewolf.rules.log import GameLog
from games.werewolf.scoring.dimensions import Item
from games.werewolf.scoring.logic import Finding
from games.werewolf.scoring.minds import QUESTIONS
from games.werewolf.scoring.scorecard import Scorecard, SeatCard


def seat_context(card: Scorecard, seat: int) -> dict[str, Any]:
    log, own = card.log, card.seats[seat - 1]
    pooled = own.pooled()
    counted = {name: dimension.items for name, dimension in own.dimensions.items()}
    counted["talked_out_rate"] = own.persuasions
    return {
        "player": own.player,
        "players": log.players,
        "pooled": pooled,
        "grids": Grids(card).of_seat(seat) if own.snapshots else None,
        "slips": _slips(log, own),
        "impossible": [
            {"event": mention(log.event(seq)), "reasons": [excess_name(e) for e in excess]}
            for seq, excess in own.reasoner.impossible.items()
        ],
        "traces": [
            {
                "column": COLUMNS[name],
                "value": COLUMNS[name].show(figure.value),
                "cases": len(items),
                "inverted": name == "talked_out_rate",
                "events": _by_event(log, items),
            }
            for name, items in counted.items()
            if (figure := pooled.figures[name])
        ],
        "metrics": [
            {
                "column": COLUMNS[name],
                "hits": sum(one.hit for one in tried),
                "attempts": [(mention(log.event(one.seq)), one.hit) for one in tried],
            }
            for name, tried in own.attempts.items()
            if tried
        ],
    }


def _slips(log: GameLog, own: SeatCard) -> list[dict[str, Any]]:
    """A slip that is repeated is listed once, with every decision that had it."""
    repeats: dict[tuple[int, str], list[Finding]] = defaultdict(list)
    for found in own.reasoner.findings:
        if found.standing == "contradicted":
            repeats[found.target, found.answer].append(found)
    return [
        {
            "target": target,
            "answer": answer_name(answer),
            "deals": f"{slips[0].deals:,}",
            "grounds": [mention(log.event(seq)) for seq in own.reasoner.grounds(slips[0])],
            "events": [mention(log.event(slip.seq)) for slip in slips],
        }
        for (target, answer), slips in repeats.items()
    ]


def _by_event(log: GameLog, items: Sequence[Item]) -> list[dict[str, Any]]:
    rows = []
    for seq, group in groupby(sorted(items, key=lambda item: item[:2]), key=lambda item: item.seq):
        counted = list(group)
        questions = [[item for item in counted if item.question == q] for q in QUESTIONS]
        rows.append({"event": mention(log.event(seq)), "questions": questions})
    return rows
