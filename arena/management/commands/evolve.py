import shlex
from decimal import Decimal
from typing import Any

from django.core.management.base import CommandParser

from arena.management.base import WolfcastCommand, add_budget, add_number, names
from arena.management.generations import generation_data, generation_text, version
from arena.pipeline.jobs.actions import open_jobs, recover_abandoned
from arena.pipeline.jobs.dispatch import submit
from arena.pipeline.jobs.models import Job
from arena.pipeline.jobs.running import run_now
from arena.pipeline.stages.ratings import refresh_standings
from arena.publishing.queries import url_of
from games.actions.evolution import save_evolution
from games.core.errors import WolfcastError
from games.core.languages import LANGUAGES
from games.models.calls import dollars
from games.models.evolution import Evolution
from games.queries.boards import find_board
from games.queries.contestants import find_contestant
from games.queries.evolution import (
    evolution_cost,
    games_left,
    generations_done,
    generations_of,
    open_generation,
)
from games.queries.playbooks import Entry, carried_playbook
from games.werewolf.playbooks.settings import MAX_DEALS, MAX_GENERATIONS, Settings
from games.werewolf.playbooks.trial import FEWEST_DEALS, false_promotion_risk
from games.werewolf.rules.board import DEFAULT_BOARD
from games.werewolf.tournaments.spec import MAX_PARALLEL


class Command(WolfcastCommand):
    help = (
        "Revise a model's playbook, and keep a revision only if it wins more. "
        "Run it again to go on: options that you leave out stay as they were."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("model", metavar="MODEL", help="a contestant or a LiteLLM name")
        add_number(
            parser,
            "--generations",
            1,
            MAX_GENERATIONS,
            "the total, which includes those already done (default: 1)",
        )
        add_number(
            parser,
            "--games",
            1,
            MAX_DEALS,
            "in a trial, for the candidate and again for the incumbent (default: 40)",
        )
        add_budget(parser, "the total, which includes what is already spent")
        parser.add_argument(
            "--opponents",
            type=names,
            metavar="A,B,…",
            help="who plays the other camp, in turn (default: MODEL without a playbook)",
        )
        parser.add_argument("--coach", metavar="NAME", help="who revises (default: MODEL)")
        parser.add_argument("--board", help=f"a board or a TOML file (default: {DEFAULT_BOARD})")
        parser.add_argument("--language", choices=LANGUAGES, help="default: en")
        add_number(parser, "--seed", 0, 2**62, "settles the deals")
        add_number(parser, "--parallel", 1, MAX_PARALLEL, "games at once (default: 4)")
        parser.add_argument(
            "--candidate",
            type=version,
            metavar="VERSION",
            help="have the last generation try this version, instead of writing one",
        )
        parser.add_argument(
            "--abandon", action="store_true", help="give up the generation under way first"
        )
        parser.add_argument("--queue", action="store_true", help="leave it to the workers")
        self.add_json_argument(parser)

    def handle(self, *, model: str, budget: Decimal | None, **options: Any) -> None:
        changes = {name: options[name] for name in Settings.model_fields}
        if options["board"] is not None:
            changes["board"] = find_board(options["board"], self.say)
        changes = {name: value for name, value in changes.items() if value is not None}
        if options["abandon"]:
            _require_stopped(model)
        evolution = save_evolution(model, budget=budget, abandon=options["abandon"], **changes)
        self._announce(evolution)
        if options["queue"]:
            submit(["evolve"], str(evolution.pk))
            self.say("It is queued for the workers.")
            self._report(evolution)
            return
        try:
            run_now(["evolve"], str(evolution.pk), self.progress_bar)
        except WolfcastError:
            self._report(evolution)
            name = shlex.quote(evolution.contestant.name)
            self.say(f"Nothing is lost. To go on: wolfcast evolve {name}")
            raise
        self._report(evolution)

    def _announce(self, evolution: Evolution) -> None:
        settings, begun = evolution.settings, open_generation(evolution)
        if not (games := games_left(evolution)):
            more = generations_done(evolution) + 1
            self.say(f"All generations are done. For another, give --generations {more}.")
            return
        self.say(f"Up to {games} games to play. Budget: {evolution.budget or 'none'}.")
        loose = {"generations", "candidate"}
        if begun and begun.settings.model_dump(exclude=loose) != settings.model_dump(exclude=loose):
            self.say(
                f"Generation {begun.number} has begun, and keeps its settings. "
                "To give it up, add --abandon."
            )
        if settings.games < FEWEST_DEALS:
            self.say(f"With fewer than {FEWEST_DEALS} games, no candidate can be promoted.")

    def _report(self, evolution: Evolution) -> None:
        refresh_standings(self.progress_bar)
        contestant, cost = evolution.contestant, evolution_cost(evolution)
        generations = list(generations_of(contestant))
        trials = sum(generation.outcome is not None for generation in generations)
        playbook, risk = carried_playbook(contestant), false_promotion_risk(trials)
        url = url_of("playbooks", contestant.pk)
        data = {
            "contestant": contestant.name,
            "playbook": playbook and playbook.version,
            "url": url,
            "cost": cost,
            "false_promotion_risk": risk,
            "generations": list(map(generation_data, generations)),
        }
        lines = list(map(generation_text, generations))
        if trials > 1:
            lines.append(
                f"Were no candidate better, {trials} trials would still promote one by luck "
                f"with a chance of up to {risk:.1%}."
            )
        carried = (
            f"{playbook}, seated as {Entry(contestant, playbook).name}" if playbook else "none"
        )
        lines += [f"Playbook: {carried}. Cost: {dollars(cost)}.", url]
        self.report(data, "\n".join(lines))


def _require_stopped(model: str) -> None:
    """Otherwise the abandoned games would go on being played, and paid for."""
    evolution = Evolution.objects.filter(contestant=find_contestant(model)).first()
    if evolution is None:
        return
    running = open_jobs().filter(
        stage="evolve", subject=str(evolution.pk), status=Job.Status.RUNNING
    )
    recover_abandoned(running)
    if running.exists():
        raise WolfcastError(
            "it is being played: stop it first, at the desk, with Ctrl-C or with --budget 0"
        )
