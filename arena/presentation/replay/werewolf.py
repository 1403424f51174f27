from collections import Counter
from typing import Any

from arena.presentation.labels import stage_words, werewolf_words
from arena.presentation.replay.base import OPENING, Json, Replay
from games.core.languages import Language
from games.werewolf.moments import village_curve
from games.werewolf.rules.events import Action
from games.werewolf.rules.log import GameLog
from games.werewolf.rules.roles import Role, camp_of
from media.scene import scenes_of
from summaries.evidence import period
from summaries.names import model_names, personas, played_by, story_names, with_seat


class WerewolfReplay(Replay[GameLog]):
    parts = "site/werewolf/"

    def is_secret(self, seq: int) -> bool:
        """The opening may read the title."""
        return seq == OPENING or self.log.event(seq).seen_by != "all"

    def speaker(self, seat: int) -> str:
        return with_seat(self.log.player(seat).name, seat)

    def stage_words(self) -> Json:
        return stage_words()

    def page_words(self) -> Json:
        return werewolf_words()

    def page_facts(self) -> Json:
        actions = self.log.events_of(Action)
        return {
            "cast": _cast(self.log, self.story.language),
            "has_minds": any(action.reasoning or action.player_beliefs for action in actions),
            "dealt": _dealt(self.log),
        }

    def _staging(self) -> Json:
        log, models = self.log, played_by(self.log)
        return {
            "players": [
                {**p.model_dump(exclude={"model"}), "kind": p.kind, "camp": camp_of(p.role)}
                | {"playedBy": models.get(p.seat)}
                for p in log.players
            ],
            "events": [
                {**e.model_dump(exclude={"text", "seen_by"}), "secret": self.is_secret(e.seq)}
                | scene.as_json()
                for e, scene in zip(log.events, scenes_of(log.events), strict=True)
            ],
        }

    def _episode_phase(self, seq: int) -> str:
        """An episode tells of the night's dead by night, and not at dawn."""
        return period(self.log.event(seq))[1]

    def _curve(self) -> list[tuple[int, float]]:
        return list(village_curve(self.log))


def _cast(log: GameLog, language: Language) -> list[dict[str, Any]]:
    """Each player under the model's name, if known, with the persona that the speeches use."""
    names, behind = story_names(log, language), played_by(log)
    models = behind | model_names(log)
    masks = {seat: log.player(seat).name for seat in behind} | personas(log)
    return [
        {
            **player.model_dump(),
            "kind": player.kind,
            "name": models.get(player.seat, player.name),
            "story_name": (player.kind == "bot" and player.model) or names[player.seat],
            "persona": masks.get(player.seat),
        }
        for player in log.players
    ]


def _dealt(log: GameLog) -> list[tuple[Role, int]]:
    """How many there are of each role, in an order that says nothing of the seats."""
    counts = Counter(player.role for player in log.players)
    return sorted(counts.items(), key=lambda item: (camp_of(item[0]) != "wolves", item[0]))
