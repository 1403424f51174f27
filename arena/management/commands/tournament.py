from collections import Counter
from dataclasses import asdict
from decimal import Decimal
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from arena.management.base import WolfcastCommand, add_budget
from arena.management.rounds import round_document, round_text
from arena.management.standings import standings_text
from arena.management.tables import text_table
from arena.pipeline.jobs.actions import open_jobs
from arena.pipeline.jobs.running import run_now
from arena.pipeline.stages.ratings import refresh_standings
from arena.pipeline.stages.tournaments import start_tournament
from arena.presentation.standings.documents import standings_document
from arena.publishing.queries import url_of
from games.actions.tournaments import plan_tournament, save_tournament
from games.core.errors import WolfcastError
from games.models.calls import dollars
from games.models.tournaments import Tournament
from games.queries.estimates import CostEstimate, estimate_costs
from games.queries.standings import Filters, find_standings
from games.queries.tournaments import Plan, cost_of, most_dramatic, progress_of, read_tournament

SUGGESTIONS = 3


class Command(WolfcastCommand):
    help = "Play the tournament that a TOML file describes. Run it again to go on with it."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE.toml")
        how = parser.add_mutually_exclusive_group()
        how.add_argument(
            "--dry-run", action="store_true", help="show the schedule and an estimate of the cost"
        )
        how.add_argument("--queue", action="store_true", help="leave it to the workers, and return")
        add_budget(
            parser, "instead of the file's budget: the total, which includes what is already spent"
        )
        self.add_json_argument(parser)

    def handle(self, *, file: Path, budget: Decimal | None, **options: Any) -> None:
        spec, board = read_tournament(file, self.say)
        if budget is not None:
            spec = spec.model_copy(update={"budget": budget})
        if options["dry_run"]:
            self._show_plan(plan_tournament(spec, board))
            return
        tournament = save_tournament(spec, board)
        if options["queue"]:
            start_tournament(tournament)
            self._report(tournament, patient=False)
            return
        try:
            run_now(["tournament"], str(tournament.pk), self.progress_bar)
            self._produce(tournament)
        except WolfcastError:
            self._report(tournament)
            self.say("Nothing is lost. To go on, run this command again.")
            raise
        self._report(tournament)

    def _produce(self, tournament: Tournament) -> None:
        """Run the stories and audio that the tournament has queued."""
        if not (tournament.spec.produce or tournament.spec.publish):
            return
        failures = []
        for job in open_jobs().filter(game__fixtures__tournament=tournament):
            try:
                if open_jobs().filter(pk=job.pk).exists():  # A worker may have done it since.
                    stages, game = [job.stage, *job.then], job.require_game()
                    run_now(stages, game, self.progress_bar, unless_stopped=True)
            except WolfcastError as error:
                failures.append(f"game {job.game_id}: {error}")
        if failures:
            raise WolfcastError("\n".join(failures))

    def _report(self, tournament: Tournament, *, patient: bool = True) -> None:
        refresh_standings(self.progress_bar, patient=patient)
        standings = find_standings(Filters(tournament=tournament.slug))
        progress, cost = progress_of(tournament), cost_of(tournament)
        url = url_of("tournament", tournament.slug)
        dramatic = list(most_dramatic(tournament).values_list("pk", flat=True)[:SUGGESTIONS])
        rounds = list(tournament.rounds.all())
        data = {
            "name": tournament.name,
            "slug": tournament.slug,
            "url": url,
            "games": progress.games,
            "done": progress.done,
            "cost": cost,
            "most_dramatic": dramatic,
            "standings": standings_document(standings),
            "rounds": [round_document(each) for each in rounds],
        }
        lines = [
            f"{tournament}: {progress.done} of {progress.games} games, cost {dollars(cost)}",
            url,
        ]
        if standings:
            lines += ["", standings_text(standings), ""]
        if rounds:
            lines += [round_text(rounds[-1]), ""]
        if dramatic:
            lines.append(f"Most dramatic: {' '.join(dramatic)} (wolfcast produce ID makes a page)")
        self.report(data, "\n".join(lines))

    def _show_plan(self, plan: Plan) -> None:
        estimates = estimate_costs(plan)
        costs = [estimate.cost for estimate in estimates]
        total = None if None in costs else sum(filter(None, costs), Decimal(0))
        done = progress_of(plan.existing).done if plan.existing else 0
        data = {
            "name": plan.spec.name,
            "board": plan.board.name,
            "seating": plan.spec.seating,
            "games": plan.spec.games,
            "done": done,
            "challengers": list(plan.challengers),
            "games_owed": plan.owed,
            "estimated_cost": total,
            "estimates": list(map(asdict, estimates)),
            "schedule": [
                {"seed": game.seed, "models": game.models, "roles": plan.board.deal(game.seed)}
                for game in plan.lineups
            ],
        }
        lines = [
            f"{plan.spec.name}: {plan.spec.games} games on {plan.board.name}, "
            f"{plan.spec.seating} seating, {done} played",
            *_plan_tables(plan, estimates),
            f"Estimated cost: {dollars(total)}",
        ]
        if any(estimate.basis == "rehearsal" for estimate in estimates):
            lines[-1] += " (a model that reasons before it answers can cost several times more)"
        if plan.owed:
            lines.append(f"With games = {plan.spec.games + plan.owed} the challengers catch up.")
        if plan.spec.precision:
            lines.append(
                "Further games are chosen by the results. "
                f"The estimate is for all {plan.spec.games}, shared evenly."
            )
        if total is not None and plan.spec.budget is not None and total > plan.spec.budget:
            lines.append(
                f"That is over the budget of {dollars(plan.spec.budget)}, where it pauses."
            )
        self.report(data, "\n\n".join(lines))


def _plan_tables(plan: Plan, estimates: list[CostEstimate]) -> tuple[str, str]:
    """The schedule, and each model's roles and cost. A model goes by its number in the latter."""
    numbers = {name: number for number, name in enumerate(plan.contestants, 1)}
    held: Counter[tuple[str, str]] = Counter()
    games = []
    for number, lineup in enumerate(plan.lineups, 1):
        seats = list(zip(lineup.models, plan.board.deal(lineup.seed), strict=True))
        held.update(seats)
        games.append([number, lineup.seed, *(f"#{numbers[name]} {role}" for name, role in seats)])
    roles = [role for role, count in plan.board.roles.items() if count]
    models = [
        [
            f"#{numbers[estimate.model]} {estimate.model}",
            *(held[estimate.model, role] for role in roles),
            dollars(estimate.cost),
            estimate.basis if estimate.cost is not None else "no price is set",
        ]
        for estimate in estimates
    ]
    seat_names = [f"Seat {seat}" for seat in range(1, plan.board.size + 1)]
    return (
        text_table(["Game", "Deal", *seat_names], games, words=2 + len(seat_names)),
        text_table(["Model", *roles, "Cost", "Basis"], models),
    )
