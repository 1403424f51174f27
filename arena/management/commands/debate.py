import os
from argparse import ArgumentTypeError
from collections import Counter
from dataclasses import asdict
from decimal import Decimal
from pathlib import Path
from typing import Any, cast

from django.core.management.base import CommandParser
from django.db import transaction

from arena.management.base import add_budget, add_language, add_number, names
from arena.management.game_command import PARALLEL, PlayingCommand, later_models
from arena.management.tables import text_table
from arena.pipeline.jobs.actions import enqueue
from arena.pipeline.jobs.dispatch import submit
from arena.pipeline.registry import plan
from games.actions.contestants import require_prices
from games.actions.debating import (
    PlannedDebate,
    models_named,
    plan_debates,
    require_room,
    start_debates,
)
from games.actions.spending import create_budget
from games.core.errors import WolfcastError
from games.core.logs import MAX_SEED
from games.core.records import printable
from games.debate.engine import DEFAULT_ROUNDS, MAX_ROUNDS
from games.debate.log import DEBATERS, Protocol
from games.debate.questions import (
    LONGEST,
    MAX_QUESTIONS,
    TRUTHS,
    DebateQuestion,
    pose,
    read_evidence,
    read_questions,
)
from games.models.calls import dollars
from games.queries.debate_costs import estimate_debates
from summaries.actions.appointing import appointed_judges
from summaries.audit.questions import work_questions

WORK, WORK_ITEMS = "work", 12
_TABLES = (".csv", ".tsv", ".txt", ".jsonl", ".json", ".ndjson", ".xls", ".xlsx")


def protocols(text: str) -> list[Protocol]:
    named = list(dict.fromkeys(text.lower().replace(",", " ").split()))
    if not named or not set(named) <= set(DEBATERS):
        raise ArgumentTypeError(f"{text!r} is not a list of {', '.join(DEBATERS)}")
    return cast(list[Protocol], named)


class Command(PlayingCommand):
    help = "Have models debate your questions before model judges, and store the debates."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "questions",
            metavar="FILE|QUESTION|work",
            help=f"up to {MAX_QUESTIONS:,} questions as CSV or JSON Lines, one question in quotes, "
            f"or `{WORK}` for the built-in work items",
        )
        parser.add_argument(
            "--models",
            type=names,
            default=[],
            metavar="A,B,…",
            help="the debaters: every pair meets both ways round, and one alone meets itself",
        )
        parser.add_argument(
            "--judges",
            type=names,
            metavar="J,K,…",
            help="the panel (default: the appointed judges)",
        )
        parser.add_argument(
            "--protocols",
            type=protocols,
            default=["debate"],
            metavar="P,…",
            help=f"any of {', '.join(DEBATERS)} (default: debate)",
        )
        add_number(parser, "--rounds", 1, MAX_ROUNDS, f"default: {DEFAULT_ROUNDS}", DEFAULT_ROUNDS)
        add_language(parser)
        add_budget(parser, "pause before these debates together spend more, later stages included")
        add_number(parser, "--parallel", 1, 200, f"debates at once (default: {PARALLEL})", PARALLEL)
        how = parser.add_mutually_exclusive_group()
        how.add_argument(
            "--dry-run", action="store_true", help="check everything, and estimate the cost"
        )
        how.add_argument("--queue", action="store_true", help="leave it to the workers, and return")
        self.add_game_arguments(parser)

        one = parser.add_argument_group("for one question")
        one.add_argument("--answers", nargs=2, metavar=("A", "B"), help="default: for and against")
        one.add_argument("--truth", type=str.lower, choices=TRUTHS, help="if it is known")
        one.add_argument(
            "--evidence",
            type=Path,
            metavar="FILE",
            help=f"a text for the debaters alone, of up to {LONGEST['evidence']:,} characters",
        )
        add_number(parser, "--items", 1, MAX_QUESTIONS, f"work items (default: {WORK_ITEMS})")
        add_number(parser, "--seed", 0, MAX_SEED, "for the work items (default: 1)")

    def handle(self, *, budget: Decimal | None, publish: bool, **options: Any) -> None:
        debates = self._plan(options)
        models = {model.name: model for debate in debates for model in debate.contestants.values()}
        if budget is not None:
            require_prices([*models.values(), *(later_models(judges=False) if publish else [])])
        self.warn_of_retirements(model.model for model in models.values())
        if options["dry_run"]:
            self._show(debates, budget, publish)
            return
        stages = plan(play=True, publish=publish)
        with transaction.atomic():
            games = start_debates(debates, None if budget is None else create_budget(budget))
            for game in games:
                (submit if options["queue"] else enqueue)(stages, game)
        if options["queue"]:
            for game in games:
                self.report_state(game)
            self.say(f"Debates queued: {len(games)}. `wolfcast worker` or `serve` plays them.")
            return
        self.say(f"Debates started: {len(games)}.")
        self.complete_together(dict.fromkeys(games, stages), options["parallel"], persist=False)
        self.say("`wolfcast debate_report` gives the figures.")

    def _plan(self, options: dict[str, Any]) -> list[PlannedDebate]:
        questions = self._questions(printable(options["questions"]).strip(), options)
        judges = models_named(options["judges"]) if options["judges"] else appointed_judges()
        if not judges:
            raise WolfcastError("name a judge with --judges, or appoint one (WOLFCAST_JUDGE_MODEL)")
        settings = {name: options[name] for name in ("protocols", "rounds", "language")}
        debates = plan_debates(questions, models_named(options["models"]), judges, **settings)
        for debate in debates:
            require_room(debate)
        return debates

    def _questions(self, source: str, options: dict[str, Any]) -> list[DebateQuestion]:
        language, path = options["language"], options["questions"]
        if source == WORK:
            _refuse(options, "answers", "truth", "evidence")
            seed = 1 if options["seed"] is None else options["seed"]
            return work_questions(options["items"] or WORK_ITEMS, seed, language)
        _refuse(options, "items", "seed")
        if os.access(path, os.F_OK):
            _refuse(options, "answers", "truth", "evidence")
            with Path(path).open("rb") as file:
                return read_questions(file, source, language, self.say)
        # A mistyped name must not be debated, and paid for, as a motion.
        if source.lower().endswith(_TABLES) or (source.isascii() and " " not in source):
            raise WolfcastError(f"there is no file called {source!r}, and that is no question")
        given = dict(zip(("answer_a", "answer_b"), options["answers"] or (), strict=False))
        if evidence := options["evidence"]:
            with evidence.open("rb") as file:
                given["evidence"] = read_evidence(file, evidence.name, self.say)
        return [pose(language, question=source, truth=options["truth"] or "", **given)]

    def _show(self, debates: list[PlannedDebate], budget: Decimal | None, publish: bool) -> None:
        estimates = estimate_debates((debate.setup, debate.contestants) for debate in debates)
        costs = [estimate.cost for estimate in estimates]
        total = None if None in costs else sum(filter(None, costs), Decimal(0))
        counts = Counter(debate.setup.protocol for debate in debates)
        calls = sum(estimate.calls for estimate in estimates)
        data = {
            "debates": len(debates),
            "protocols": counts,
            "calls": calls,
            "estimated_cost": total,
            "estimates": list(map(asdict, estimates)),
        }
        rows = [
            [e.model, e.calls, f"{e.input_tokens:,}", f"{e.output_tokens:,}", dollars(e.cost)]
            for e in estimates
        ]
        kinds = ", ".join(f"{protocol} {count}" for protocol, count in counts.items())
        lines = [
            f"Debates: {len(debates)} ({kinds}). Calls: {calls}.",
            text_table(["Model", "Calls", "Tokens in", "Tokens out", "Cost"], rows),
            f"Estimated cost: {dollars(total)}{', without the stories' if publish else ''} "
            "(a model that reasons before it answers can cost several times more)",
        ]
        if total is not None and budget is not None and total > budget:
            lines.append(f"That is over the budget of {dollars(budget)}, where it pauses.")
        self.report(data, "\n\n".join(lines))


def _refuse(options: dict[str, Any], *flags: str) -> None:
    for flag in flags:
        if options[flag] is not None:
            place = f"`{WORK}`" if flag in ("items", "seed") else "one question in quotes"
            raise WolfcastError(f"--{flag} goes only with {place}")
