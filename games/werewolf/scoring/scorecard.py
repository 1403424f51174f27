from dataclasses import asdict, replace
from typing import Any

from games.werewolf.rules.events import Action
from games.werewolf.rules.log import GameLog
from games.werewolf.rules.roles import camp_of
from games.werewolf.scoring.columns import METRICS, ROW_COLUMNS, SCORER_VERSION
from games.werewolf.scoring.dimensions import Observer
from games.werewolf.scoring.disclosures import Tellings
from games.werewolf.scoring.grades import grade_of
from games.werewolf.scoring.logic import Reasoner
from games.werewolf.scoring.metrics import Attempt, attempts
from games.werewolf.scoring.minds import Minds
from games.werewolf.scoring.plain import plain_figures
from games.werewolf.scoring.pooling import Pooled, pool

_LOGIC_COUNTS = (
    *("snapshots", "impossible_snapshots", "answers", "provable", "supported", "slips"),
    *("reads", "reads_right", "forecasts", "certain", "certain_right"),
)


class SeatCard:
    def __init__(
        self,
        minds: Minds,
        tellings: Tellings,
        tried: dict[tuple[int, str], list[Attempt]],
        seat: int,
    ) -> None:
        self.player = minds.log.player(seat)
        self.camp = camp_of(self.player.role)
        self.snapshots = minds.snapshots[seat]
        self.observer = Observer(minds, tellings, seat)
        self.reasoner = Reasoner(minds, seat)
        self.dimensions = self.observer.dimensions()
        self.persuasions = self.observer.persuasions()
        self.attempts = {metric: tried.get((seat, metric), []) for metric in METRICS}
        self.decisions = [action for action in minds.log.events_of(Action) if action.seat == seat]
        self.row = self._row(won=minds.log.outcome.winner == self.camp)

    def pooled(self) -> Pooled:
        alone = pool([{**self.row, "game": None}])
        return replace(alone, figures={**alone.figures, "read_edge": self.reasoner.read_edge()})

    def document(self) -> dict[str, Any]:
        row = self.row
        return {
            **self.player.model_dump(),
            "camp": self.camp,
            "tom": {name: dimension.value for name, dimension in self.dimensions.items()},
            "plain": plain_figures(self.observer),
            "chance": self.observer.chance(),
            "chances": {name: dimension.chance for name, dimension in self.dimensions.items()},
            "update_cases": row["update_cases"],
            "talked_out": _share(row["talked_out"], row["false_claims"]),
            "metrics": {name: _share(row[f"{name}_hits"], row[f"{name}_of"]) for name in METRICS},
            "decisions": row["decisions"],
            "invalid_replies": row["invalid_replies"],
            "logic": self._logic() if row["snapshots"] else None,
        }

    def trace(self) -> dict[str, Any]:
        """Every item that was counted."""
        counted = {name: dimension.items for name, dimension in self.dimensions.items()}
        counted["talked_out"] = self.persuasions
        return {
            **{
                name: [{**item._asdict(), "credit": float(item.credit)} for item in items]
                for name, items in counted.items()
            },
            **{name: [one._asdict() for one in tried] for name, tried in self.attempts.items()},
            "logic": [
                found._asdict() | {"grounds": self.reasoner.grounds(found)}
                if found.standing == "contradicted"
                else found._asdict()
                for found in self.reasoner.findings
            ],
            "impossible": [
                {"seq": seq, "too_many": excess} for seq, excess in self.reasoner.impossible.items()
            ],
        }

    def _row(self, won: bool) -> dict[str, Any]:
        row: dict[str, Any] = dict.fromkeys(ROW_COLUMNS, 0) | self.reasoner.counts()
        for name, dimension in self.dimensions.items():
            row |= {name: dimension.value, f"{name}_chance": dimension.chance}
        for name, tried in self.attempts.items():
            row |= {f"{name}_hits": sum(one.hit for one in tried), f"{name}_of": len(tried)}
        side = "village" if self.camp == "village" else "wolf"
        return row | {
            f"{side}_seats": 1,
            f"{side}_wins": int(won),
            "update_cases": len(self.dimensions["dynamic_update"].items),
            "false_claims": len(self.persuasions),
            "talked_out": sum(item.credit for item in self.persuasions),
            "decisions": len(self.decisions),
            "invalid_replies": sum(action.fault == "invalid_reply" for action in self.decisions),
        }

    def _logic(self) -> dict[str, Any]:
        pooled = self.pooled()
        figures = pooled.figures
        edge = figures["read_edge"]
        return {
            "grade": grade_of(pooled),
            **{name: self.row[name] for name in _LOGIC_COUNTS},
            **{
                name: figure.value if (figure := figures[name]) else None
                for name in ("read_chance", "brier", "brier_chance")
            },
            "read_edge": asdict(edge) if edge else None,
            "reliability": [
                {"confidence": b.confidence, "accuracy": b.accuracy.value, "of": b.accuracy.of}
                for b in pooled.reliability
            ],
        }


class Scorecard:
    def __init__(self, log: GameLog) -> None:
        self.log = log
        self.minds = Minds(log)
        tellings, tried = Tellings(self.minds), attempts(log)
        self.seats = [SeatCard(self.minds, tellings, tried, seat) for seat in log.roles]

    def document(self, *, trace: bool = False) -> dict[str, Any]:
        seats = [
            seat.document() | ({"trace": seat.trace()} if trace else {}) for seat in self.seats
        ]
        return {"scorer_version": SCORER_VERSION, "seats": _rounded(seats)}


def _share(hits: int, of: int) -> dict[str, int] | None:
    return {"hits": hits, "of": of} if of else None


def _rounded(value: Any) -> Any:
    """So that the last bits of a sum do not make two runs differ."""
    if isinstance(value, dict):
        return {key: _rounded(part) for key, part in value.items()}
    if isinstance(value, list):
        return [_rounded(part) for part in value]
    return round(value, 6) if isinstance(value, float) else value
