"""Start a game and take it forwards. Its whole state is its setup and its stored answers."""

from collections.abc import Sequence
from typing import Any, Protocol

from django.db import transaction

from games.actions.answering import answer_step
from games.actions.calling import Question
from games.actions.contestants import require_prices
from games.actions.debating import DebatePlay
from games.actions.seating import seat_players
from games.actions.storing import Seal, Then, create_game, nothing_more, store_log
from games.actions.turns import turn_question
from games.core.errors import Paused, WolfcastError
from games.core.languages import LANGUAGES
from games.core.logs import MAX_SEED
from games.models import Budget, Game
from games.queries.unfinished import replayed, unfinished_games
from games.werewolf.agents.bots import make_bot
from games.werewolf.agents.prompting import in_seeded_order, prompt_version
from games.werewolf.rules.board import Board
from games.werewolf.rules.decisions import INVALID_REPLY, Answer, Decision
from games.werewolf.rules.engine import Agent, play_out
from games.werewolf.rules.log import LoggedBoard, Setup
from games.work import Work


def start_game(
    board: Board,
    models: Sequence[str],
    *,
    language: str,
    seed: int,
    budget: Budget | None = None,
    then: Then = nothing_more,
) -> Game:
    """Seat the models round the table. A game of bots alone comes back finished."""
    if language not in LANGUAGES:
        raise WolfcastError(f"games are played in {' or '.join(LANGUAGES)}, not in {language!r}")
    if abs(seed) > MAX_SEED:
        raise WolfcastError(f"a seed is at most {MAX_SEED}")
    players, contestants = seat_players(board, models, language, seed)
    setup = Setup(
        language=language,
        seed=seed,
        prompt_version=prompt_version() if any(p.kind == "model" for p in players) else None,
        board=LoggedBoard(name=board.name, rules=board.rules),
        players=tuple(players),
    )
    if all(player.kind == "bot" for player in players):
        game, _ = store_log(play_out(setup, _bots(setup)), Game.Origin.PLAYED, then)
        if budget:
            game.budget = budget  # For the models of the later stages.
            game.save(update_fields=["budget"])
        return game
    if budget:
        require_prices(contestants.values())
    with transaction.atomic():
        game = create_game(setup, budget=budget)
        for seat, contestant in contestants.items():
            named = setup.player(seat).playbook
            playbook = named and contestant.playbooks.get(version=named.version)
            game.players.filter(seat=seat).update(contestant=contestant, playbook=playbook)
        then(game)
    return game


def advance_game(game: Game, work: Work) -> None:
    """Play on to the end, or until only people and agents are pending. Safe to call again.

    On a provider's fault or at the budget it marks the game paused, and raises Paused.
    """
    game.refresh_from_db()
    if game.status == Game.Status.FINISHED:
        return
    _set_status(game, work, Game.Status.PLAYING)
    kind: type[DebatePlay | _WerewolfPlay] = DebatePlay if game.is_debate else _WerewolfPlay
    _record_prompt_version(game, work, kind.prompt_version())
    try:
        _play(game, kind(game), work)
    except Paused as pause:
        _set_status(game, work, Game.Status.PAUSED, str(pause), pause.code)
        raise


class _Play(Protocol):
    """What a kind of contest gives to `_play`. See `answer_step` for the meanings."""

    # With every stored answer given. Once it is over, it has a `log()`.
    contest: Any
    unusable: Any

    def respond(self, decision: Any, /) -> Any: ...

    def progress(self) -> tuple[int, int]: ...


def _play(game: Game, play: _Play, work: Work) -> None:
    while play.contest.pending:
        work.progress(*play.progress())
        if not answer_step(game, play.contest, work, play.respond, play.unusable):
            return
    seal = Seal(play.contest.log())
    with work.saving():
        if unfinished_games().select_for_update(no_key=True).filter(pk=game.pk).first():
            seal.put_on(game)
    game.refresh_from_db()


class _WerewolfPlay:
    unusable = INVALID_REPLY
    prompt_version = staticmethod(prompt_version)

    def __init__(self, game: Game) -> None:
        self.contest = replayed(game)
        self._game, self._bots = game, _bots(self.contest.setup)
        self._players = {p.seat: p for p in game.players.select_related("contestant", "playbook")}

    def respond(self, decision: Decision) -> Answer | Question[Answer] | None:
        engine, seat = self.contest, decision.seat
        view, player, key = engine.view(seat), self._players[seat], f"{engine.step}:{seat}"
        if seat in self._bots:
            return self._bots[seat](view, decision)
        if not player.contestant or player.contestant.is_agent:
            return None
        return turn_question(
            player.contestant,
            view,
            in_seeded_order(decision, f"{engine.setup.seed}:options:{key}"),
            player.playbook.notes if player.playbook else None,
            purpose="play",
            game=self._game,
            seat=seat,
            key=key,
            one_of_many=True,
        )

    def progress(self) -> tuple[int, int]:
        """Steps done, of those done and a guess at the rest. Nobody knows how long it will be."""
        done, alive = self.contest.step - 1, len(self.contest.view(1).alive)
        return done, done + sum(seats + 4 for seats in range(alive, 2, -3)) + 1


def _bots(setup: Setup) -> dict[int, Agent]:
    return {
        player.seat: make_bot(player.model, setup.seed or 0)
        for player in setup.players
        if player.model and player.kind == "bot"
    }


def _set_status(
    game: Game, work: Work, status: Game.Status, reason: str = "", code: str = ""
) -> None:
    with work.saving():
        unfinished = unfinished_games().filter(pk=game.pk)
        unfinished.update(status=status, pause_reason=reason, pause_code=code)
    game.refresh_from_db()


def _record_prompt_version(game: Game, work: Work, version: str) -> None:
    """A game that goes on after an upgrade is played with two versions, and its log says so."""
    used = game.setup.get("prompt_version")
    if used and version not in used.split(","):
        game.setup["prompt_version"] = f"{used},{version}"
        with work.saving():
            game.save(update_fields=["setup"])
