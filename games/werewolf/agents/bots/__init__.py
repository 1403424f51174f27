"""Players that need no network. docs/bots.md says how they think."""

from collections.abc import Callable

from games.core.errors import WolfcastError
from games.core.languages import written_language
from games.werewolf.agents.bots import day, night, pack, sheriff, speech
from games.werewolf.agents.bots.beliefs import snapshot
from games.werewolf.agents.bots.mind import Mind, Move
from games.werewolf.agents.bots.phrasebook import phrasebook
from games.werewolf.agents.bots.skill import SKILLS
from games.werewolf.rules.decisions import Answer, Decision, DecisionType
from games.werewolf.rules.engine import Agent
from games.werewolf.rules.view import SeatView

__all__ = ["BOT_MODELS", "bot_name", "make_bot"]

BOT_MODELS: tuple[str, ...] = tuple(SKILLS)

_MOVES: dict[DecisionType, Callable[[Mind], Move]] = {
    "guard": night.guard,
    "wolf_chat": pack.confer,
    "kill_vote": pack.kill,
    "potion": night.potion,
    "check": night.check,
    "speech": speech.speak,
    "ballot": day.ballot,
    "shot": day.shoot,
    "candidacy": sheriff.declare,
    "withdrawal": sheriff.withdraw,
    "speech_order": sheriff.order_speeches,
    "badge": sheriff.pass_badge,
}


def make_bot(model: str, seed: int) -> Agent:
    """A bot keeps no state: its answer follows from the seed, the view and the decision."""
    if model not in SKILLS:
        raise WolfcastError(f'There is no bot "{model}". The bots are: {", ".join(BOT_MODELS)}.')

    def decide(view: SeatView, decision: Decision) -> Answer:
        mind = Mind(view, decision, SKILLS[model], seed)
        move = _MOVES[decision.type](mind)
        return Answer(
            choice=move.choice,
            target=move.target,
            text=move.text,
            claims=move.claims,
            reasoning=move.thought,
            player_beliefs=snapshot(mind, move.suspect),
        )

    return decide


def bot_name(seat: int, language: str) -> str:
    """A name that shows it is a bot, and not how strong a one."""
    names = phrasebook(written_language(language))["names"]
    return names[(seat - 1) % len(names)].text
