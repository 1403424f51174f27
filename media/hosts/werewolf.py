import re
from functools import cached_property

from games.core.languages import Language
from games.werewolf.rules import events as ev
from games.werewolf.rules.log import GameLog
from games.werewolf.vocabulary import ROLE_NAMES, phase_name, seat_name
from media.hosts.host import Host, Setting, Sound, Telling
from media.narration import Narrator
from media.sentences import as_sentence
from media.word_files import LABELS, NARRATOR
from summaries.names import model_names
from summaries.story import Story

_SOUNDS: dict[str, Sound] = {"tally": "vote", "game_over": "finale"}


class WerewolfHost(Host):
    motif = "wolf"

    def __init__(self, log: GameLog, language: Language) -> None:
        self._log, self.language = log, language

    @cached_property
    def _narrator(self) -> Narrator:
        return Narrator(self._log, self.language)

    def setting(self, seq: int) -> Setting:
        event = self._log.event(seq)
        round, phase = event.round, event.phase
        title = phase_name(phase, round, self.language)
        words = NARRATOR.say(phase if round else "prologue", self.language, round - 1, round=round)
        sound: Sound = "night" if phase == "night" else "dawn"
        return Setting(round, phase, title, words, sound if round else None)

    def chapter(self, seq: int) -> str:
        if self._log.event(seq).type == "game_over":
            return LABELS.say("result", self.language)
        return super().chapter(seq)

    def tell(self, seq: int) -> Telling:
        event = self._log.event(seq)
        words = self._narrator.tell(event)
        if not isinstance(event, ev.Speech | ev.WolfChat):
            return Telling(words, _SOUNDS.get(event.type))
        silence = self._narrator.say("silent", event)
        return Telling(words, seat=event.seat, pieces=[(event.text, None)], silence=silence)

    def welcome(self) -> str:
        return NARRATOR.say("welcome", self.language)

    def introduction(self, story: Story) -> list[str]:
        if _gives_a_role_away(story, self._log):
            return []
        return [as_sentence(story.title.text, self.language)]

    def closing(self, story: Story) -> list[str]:
        parts = [self._narrator.result()]
        if story.mvp:
            named = self._narrator.named(story.mvp.seat)
            parts += [self._narrator.say("mvp", speaker=named), story.mvp.reason.text]
        return parts

    def speaker(self, seat: int) -> tuple[str, str]:
        return seat_name(seat, self.language), self._log.player(seat).name

    def brand(self) -> str:
        return LABELS.say("brand", self.language)

    def format(self) -> str:
        players = self._log.players
        table = "bots" if all(player.kind == "bot" for player in players) else "players"
        return LABELS.say(table, self.language, count=len(players))


def _gives_a_role_away(story: Story, log: GameLog) -> bool:
    """Whether the title names both a player and a role."""
    title = story.title.text.casefold()
    roles = (*ROLE_NAMES[story.language].values(), "wolf", "wolves", "狼", "平民", "悍跳")
    player = re.search(r"seats? \d|[\d一二两三四五六七八九十]号", title) or any(
        re.search(rf"(?<![a-z]){re.escape(name.casefold())}(?![a-z])", title)
        for name in (*(player.name for player in log.players), *model_names(log).values())
    )
    return bool(player) and any(role in title for role in roles)
