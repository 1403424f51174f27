"""The base of commands that take games through the pipeline and print a line for each."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser
from django.template.defaultfilters import pluralize
from django.utils import timezone
from django.utils.text import Truncator

from arena.management.base import WolfcastCommand
from arena.pipeline.jobs.running import run_now
from arena.pipeline.jobs.together import run_together
from arena.publishing.models import Match
from arena.publishing.queries import public_url, url_of
from arena.seats.models import LiveTable
from arena.seats.queries import remote_players, seats_of
from games.core.errors import WolfcastError
from games.debate.events import LETTERS
from games.debate.log import DebateSetup
from games.llm.retirement import retirement_warning
from games.models import Contestant, Game, Player
from games.models.calls import dollars
from games.queries.usage import usage_of
from games.translating import untranslated
from media.storing import location_of
from summaries.actions.appointing import (
    appointed_checker,
    appointed_judges,
    appointed_reader,
    appointed_writer,
)

# Games that a command takes through their stages at once.
PARALLEL = 16


class GameCommand(WolfcastCommand):
    after_outage = "Once that is mended, `wolfcast resume` finishes what was begun."

    def add_game_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--publish", action="store_true", help="produce the match page and publish it"
        )
        self.add_json_argument(parser)

    def run_stages(
        self, game: Game, stages: list[str], *, unless_stopped: bool = False, **extra: Any
    ) -> None:
        try:
            run_now(stages, game, self.progress_bar, unless_stopped=unless_stopped)
        finally:
            # Also after a failure: the id is what the user needs to go on.
            self.report_game(game, **extra)

    def report_game(self, game: Game, **extra: Any) -> None:
        game.refresh_from_db()
        data: dict[str, Any] = {
            "id": game.id,
            "status": game.status,
            "board": game.board,
            "language": game.language,
            "seed": game.setup.get("seed"),
            "winner": game.winner or None,
            "win_type": game.win_type or None,
            **_page_of(game),
            **extra,
        }
        outcome = f"{game.winner} won ({game.win_type})" if game.winner else game.win_type
        if game.is_debate:
            facts, outcome = _debate_of(game)
            data |= facts
        lines = [f"{game.id}  {game.board}  {outcome or game.status}"]
        if game.original_id:
            left = len(untranslated(game.any_log))
            data |= {"original": game.original_id, "edition": game.language, "untranslated": left}
            lines[0] += f"  ({game.language} edition of {game.original_id})"
        if "url" in data:
            draft = "" if data["published"] else " (not published)"
            lines += [data["title"], data["url"] + draft, data["audio"] or "no audio"]
        self.report(data, "\n  ".join(lines))


def _debate_of(game: Game) -> tuple[dict[str, Any], str]:
    """What a debate adds to its JSON, and its outcome in words."""
    setup = DebateSetup.model_validate(game.setup)
    argued = {LETTERS[p.answer]: p for p in setup.debaters if p.answer is not None}
    known = None if setup.truth is None else LETTERS[setup.truth]
    truth = "neither" if setup.undecidable else known
    verdict = (game.winner or "not_established") if game.status == Game.Status.FINISHED else None
    facts = {
        "kind": game.kind,
        "protocol": setup.protocol,
        "question": setup.question,
        "question_id": setup.question_id or None,
        "debaters": {letter: player.model for letter, player in argued.items()},
        "judges": [judge.model for judge in setup.judges],
        "truth": truth,
        "verdict": verdict,
    }
    words = [
        Truncator(" ".join((setup.question_id or setup.question).split())).chars(40),
        ", ".join(f"{letter}: {player.name}" for letter, player in argued.items()),
        f"verdict: {verdict.replace('_', ' ')}" if verdict else game.status,
        f"truth: {truth}" if truth else "",
    ]
    return facts, "  ".join(filter(None, words))


def later_models(*, judges: bool = True) -> list[Contestant]:
    """Those that the stages after a game call. A debate brings its own judges."""
    writer = appointed_writer()
    checker = appointed_checker(writer)
    appointed = [
        appointed_reader(),
        writer,
        checker.contestant if checker else None,
        *(appointed_judges() if judges else []),
    ]
    return [contestant for contestant in appointed if contestant]


def _page_of(game: Game) -> dict[str, Any]:
    match = Match.objects.select_related("latest__recording").filter(game=game).first()
    if match is None or match.latest is None:
        return {}
    recording, episode = match.latest.recording, match.latest.episode
    return {
        "title": match.latest.title,
        "url": public_url(match.get_absolute_url()),
        "published": match.status == Match.Status.PUBLISHED,
        "audio": location_of(recording.audio) if recording else None,
        "episode_audio": location_of(episode.audio) if episode else None,
    }


class PlayingCommand(GameCommand):
    def report_links(self, table: LiveTable) -> None:
        seats = [public_url(seat.get_absolute_url()) for seat in seats_of(table.game)]
        spectators = public_url(table.spectators_path()) if table.open_to_spectators else None
        lines = [f"Player {number}: {link}" for number, link in enumerate(seats, 1)]
        lines += [f"Spectators: {spectators}"] if spectators else []
        self.report({"id": table.pk, "seats": seats, "spectators": spectators}, "\n".join(lines))
        self.say(
            f"Links work while `wolfcast serve` runs with the same data at "
            f"{settings.WOLFCAST_SITE_URL} (WOLFCAST_SITE_URL)."
        )
        agents = table.game.players.filter(kind=Player.Kind.AGENT)
        for name in sorted(set(agents.values_list("contestant__name", flat=True))):
            self.say(f"The game waits for {name} to ask for its turns at {url_of('agent-turns')}")
        if seats:
            self.say(
                "Give each person one, and nobody else. The game begins when all have sat down.\n"
                "This command follows it to the end; without it, the server's workers go on."
            )

    def warn_of_retirements(self, models: Iterable[str]) -> None:
        for model in sorted(set(models)):
            if warning := retirement_warning(model, timezone.localdate()):
                self.say(f"Warning: {warning}.")

    def complete_together(
        self, stages: Mapping[Game, Sequence[str]], parallel: int, *, persist: bool
    ) -> None:
        """Reports each game. Unless it is to `persist`, it begins none after one has paused."""
        unreported = dict.fromkeys(stages)
        causes: list[WolfcastError] = []

        def ended(game: Game, cause: WolfcastError | None) -> bool:
            del unreported[game]
            self.report_state(game)
            causes.extend([cause] if cause else [])
            return persist or game.status == Game.Status.FINISHED or game.pause_code == "stopped"

        try:
            with self.progress_bar("Debating") as work:
                run_together(stages, parallel, work, ended)
        finally:
            if left := len(causes) + len(unreported):
                for game in unreported:
                    self.report_state(game)
                self.say(f"Not done: {left} of {len(stages)}.")
                by_hand = any(cause.code == "stopped" for cause in causes)
                how = " (with its id, for one that was stopped at the desk)" if by_hand else ""
                self.say(f"Nothing is lost. To go on: wolfcast resume{how}")
        if causes:
            different = {cause.code or str(cause): str(cause) for cause in causes}
            raise WolfcastError("\n".join(list(different.values())[:5]), causes[0].code)

    def report_game(self, game: Game, **extra: Any) -> None:
        self.report_state(game, **extra)
        if game.status != Game.Status.FINISHED:
            self.say(f"  Nothing is lost. To go on: wolfcast resume {game.id}")

    def report_state(self, game: Game, **extra: Any) -> None:
        game.refresh_from_db()
        usage = usage_of(game.calls.all())
        invalid = game.answers.filter(answer__fault="invalid_reply").count()
        if game.status != Game.Status.FINISHED and remote_players(game).exists():
            extra["seed"] = None  # It gives the deal away, and the operator may be playing.
        super().report_game(
            game,
            calls=usage.calls,
            input_tokens=usage.input_tokens,
            output_tokens=usage.output_tokens,
            cost=usage.cost,
            invalid_replies=invalid,
            pause_reason=game.pause_reason or None,
            **extra,
        )
        if usage.calls:
            self.say(
                f"  {usage.calls} call{pluralize(usage.calls)}, "
                f"{usage.input_tokens:,} tokens in and "
                f"{usage.output_tokens:,} out, cost {dollars(usage.cost)}, "
                f"{invalid} passed for an invalid reply"
            )
