"""Start a game and take it forwards. Its whole state is its setup and its stored answers."""

from collections.abc import Sequence

from django.db import transaction

from games.actions.answering import answer_step
from games.actions.calling import Question
from games.actions.contestants import require_prices
from games.actions.seating import seat_players
from games.actions.storing import create_game, seal_game, store_log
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
from games.werewolf.rules.engine import Agent, Engine, play_out
from games.werewolf.rules.log import LoggedBoard, Setup
from games.work import Work


def start_game(
    board: Board, models: Sequence[str], *, language: str, seed: int, budget: Budget | None = None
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
        game, _ = store_log(play_out(setup, _bots(setup)), Game.Origin.PLAYED)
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
    return game


def advance_game(game: Game, work: Work) -> None:
    """Play on to the end, or until only people and agents are pending. Safe to call again.

    On a provider's fault or at the budget it marks the game paused, and raises Paused.
    """
    game.refresh_from_db()
    if game.status == Game.Status.FINISHED:
        return
    _set_status(game, work, Game.Status.PLAYING)
    _record_prompt_version(game, work)
    try:
        _play(game, work)
    except Paused as pause:
        _set_status(game, work, Game.Status.PAUSED, str(pause), pause.code)
        raise


def _play(game: Game, work: Work) -> None:
    engine = replayed(game)
    bots = _bots(engine.setup)
    players = {p.seat: p for p in game.players.select_related("contestant", "playbook")}

    def respond(decision: Decision) -> Answer | Question[Answer] | None:
        seat = decision.seat
        view, player, key = engine.view(seat), players[seat], f"{engine.step}:{seat}"
        if seat in bots:
            return bots[seat](view, decision)
        if not player.contestant or player.contestant.is_agent:
            return None
        return turn_question(
            player.contestant,
            view,
            in_seeded_order(decision, f"{engine.setup.seed}:options:{key}"),
            player.playbook.notes if player.playbook else None,
            purpose="play",
            game=game,
            seat=seat,
            key=key,
            one_of_many=True,
        )

    while engine.pending:
        work.progress(*_progress(engine))
        if not answer_step(game, engine, work, respond, INVALID_REPLY):
            return
    with work.saving():
        if unfinished_games().select_for_update(no_key=True).filter(pk=game.pk).first():
            seal_game(game, engine.log())
    game.refresh_from_db()


def _bots(setup: Setup) -> dict[int, Agent]:
    return {
        player.seat: make_bot(player.model, setup.seed or 0)
        for player in setup.players
        if player.model and player.kind == "bot"
    }


def _progress(engine: Engine) -> tuple[int, int]:
    """Steps done, of those done and a guess at the rest. Nobody knows how long a game will be."""
    alive = len(engine.view(1).alive)
    return engine.step - 1, engine.step - 1 + sum(seats + 4 for seats in range(alive, 2, -3)) + 1


def _set_status(
    game: Game, work: Work, status: Game.Status, reason: str = "", code: str = ""
) -> None:
    with work.saving():
        unfinished = unfinished_games().filter(pk=game.pk)
        unfinished.update(status=status, pause_reason=reason, pause_code=code)
    game.refresh_from_db()


def _record_prompt_version(game: Game, work: Work) -> None:
    """A game that goes on after an upgrade is played with two versions, and its log says so."""
    used = game.setup.get("prompt_version")
    if used and prompt_version() not in used.split(","):
        game.setup["prompt_version"] = f"{used},{prompt_version()}"
        with work.saving():
            game.save(update_fields=["setup"])
