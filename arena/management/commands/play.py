from typing import Any

from django.core.management.base import CommandParser

from arena.management.base import add_budget, add_number, add_table_arguments, names
from arena.management.game_command import PlayingCommand, later_models
from arena.pipeline.jobs.actions import enqueue
from arena.pipeline.registry import plan
from arena.seats.actions import admit_spectators, table_of
from arena.seats.models import LONGEST_TURN, SHORTEST_TURN, TURN_SECONDS
from games.actions.contestants import require_prices
from games.actions.playing import start_game
from games.actions.seating import has_agents, has_people, secret_seed
from games.actions.spending import create_budget
from games.core.errors import WolfcastError
from games.core.logs import MAX_SEED
from games.models import Game
from games.queries.boards import find_board

MAX_GAMES = 100_000


class Command(PlayingCommand):
    help = "Play games of Werewolf between models, bots and people, and store them."

    def add_arguments(self, parser: CommandParser) -> None:
        add_table_arguments(parser)
        parser.add_argument(
            "--models",
            type=names,
            default=["bot"],
            metavar="A,B,…",
            help="contestants, LiteLLM names or bots, dealt round the table; each `human` and "
            "each outside agent takes one seat (default: bot)",
        )
        add_number(
            parser,
            "--seed",
            0,
            MAX_SEED - MAX_GAMES,
            "settles the deal and every draw; further games count up from it",
        )
        add_number(parser, "--games", 1, MAX_GAMES, "default: 1", default=1)
        add_budget(parser, "pause before these games together spend more, later stages included")
        add_number(
            parser,
            "--turn-seconds",
            SHORTEST_TURN,
            LONGEST_TURN,
            f"a person's or an agent's time for a speech; other limits follow "
            f"(default: {TURN_SECONDS})",
            default=TURN_SECONDS,
        )
        parser.add_argument("--spectators", action="store_true", help="let anyone watch live")
        self.add_game_arguments(parser)

    def handle(self, **options: Any) -> None:
        board = find_board(options["board"], self.say)
        people = has_people(options["models"])
        if people and options["games"] > 1:
            raise WolfcastError("people play one game at a time, so leave out --games")
        remote = people or has_agents(options["models"])
        if remote and options["seed"] is not None:
            self.say("Warning: a player who knows or guesses the seed knows every role.")
        if options["budget"] is not None and options["publish"]:
            # Now, and not when the game has been paid for.
            require_prices(later_models())
        budget = None if options["budget"] is None else create_budget(options["budget"])
        first = secret_seed() if options["seed"] is None else options["seed"]
        end = first + options["games"]

        def stages_of(game: Game) -> list[str]:
            return plan(play=game.status != Game.Status.FINISHED, publish=options["publish"])

        for seed in range(first, end):
            # An agent that has learnt one game's seed must not know the next.
            deal = secret_seed() if remote and options["seed"] is None else seed
            game = start_game(
                board,
                options["models"],
                language=options["language"],
                seed=deal,
                budget=budget,
                then=lambda game: enqueue(stages_of(game), game),
            )
            if game.status != Game.Status.FINISHED:
                self.say(f"Game {game.id} has started.")
                if seed == first:
                    self.warn_of_retirements(p.model for p in game.players.filter(kind="model"))
                if remote or options["spectators"]:
                    table = table_of(game, options["turn_seconds"])
                    admit_spectators(table, options["spectators"])
                    self.report_links(table)
            elif options["spectators"]:
                self.say("Bots alone finish at once, so there is nothing to watch live.")
            try:
                self.run_stages(game, stages_of(game))
            except (WolfcastError, KeyboardInterrupt):
                if left := end - seed - 1:
                    self.say(
                        f"Not started: {left} of {options['games']} games. To play the rest, run "
                        f"this command with --games {left} --seed {seed + 1}"
                        + (" (it gets a budget of its own)." if budget else ".")
                    )
                raise
