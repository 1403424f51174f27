"""Players that need no network."""

import random

from games.errors import WolfcastError
from games.rules.beliefs import Belief, Claims, ClaimedCheck, Guess
from games.rules.decisions import Answer, Decision
from games.rules.engine import Agent
from games.rules.events import Check
from games.rules.view import SeatView
from games.wording import seat_name, written_language

BOT_MODELS: tuple[str, ...] = ("bot", "bot/casual", "bot/random")
_NAMES = {
    "en": "Aspen Birch Cedar Dahlia Elm Fern Ginger Hazel Iris Juniper Kale Laurel Maple Nettle Olive Poppy Quince Rowan",
    "zh": "阿岚 小满 青禾 白露 南星 半夏 云舟 知秋 木棉 初一 子衿 松果 远山 小鹿 阿澈 听雨 豆蔻 长安",
}


def bot_name(model: str, seat: int, language: str) -> str:
    written = written_language(language)
    return ("机器人" if written == "zh" else "Bot ") + _NAMES[written].split()[seat - 1]


def make_bot(model: str, seed: int) -> Agent:
    if model not in BOT_MODELS:
        raise WolfcastError(f'There is no bot "{model}". The bots are {", ".join(BOT_MODELS)}.')

    def decide(view: SeatView, decision: Decision) -> Answer:
        rng = random.Random(f"{seed}:{view.seat}:{len(view.events)}")
        language = written_language(view.language)
        known = {
            e.target: e.result
            for e in view.events
            if isinstance(e, Check) and e.target and e.result
        }
        others = [
            s for s in decision.targets or view.alive if s != view.seat and s not in view.allies
        ]
        target = rng.choice(
            [s for s in others if known.get(s) == "wolves"] or others or [view.seat]
        )
        name = seat_name(target, language)
        text = f"我怀疑{name}。" if language == "zh" else f"I suspect {name}."
        choice = decision.choices[0] if decision.choices else None
        checks = tuple(ClaimedCheck(seat=s, camp=c) for s, c in known.items())
        wolves = {target, *view.allies}
        return Answer(
            choice=choice,
            target=target if target in decision.targets and not choice else None,
            text=text if decision.needs_text else "",
            claims=Claims(role="seer", checks=checks) if checks else None,
            reasoning=text,
            player_beliefs=tuple(
                Belief(
                    seat=s,
                    camp="wolves" if s in wolves else "village",
                    role="werewolf" if s in wolves else "villager",
                    confidence=0.6,
                    sees_me_as=Guess(camp="village", role="villager"),
                )
                for s in view.seats
                if s != view.seat
            ),
        )

    return decide
