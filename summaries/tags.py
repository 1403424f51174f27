"""A match's tags. Who won and how comes from the log, whatever the story says."""

import re
from dataclasses import dataclass
from typing import Literal

from games.core.languages import Language
from games.werewolf.moments import MomentKind
from games.werewolf.rules.log import GameLog
from games.werewolf.vocabulary import WIN_TYPE_NAMES
from summaries.names import LABELS, model_names, own_name, story_names
from summaries.story import Mvp, Story

MAX_SLUG = 50
MAX_MOMENT_TAGS = 4
# Rarest first. What nearly every game has would tell no match from another.
NOTABLE: tuple[MomentKind, ...] = (
    "costly_mistake",
    "self_knife",
    "challenge_hit",
    "challenge_miss",
    "deep_wolf",
    "role_duel",
    "seer_duel",
    "false_seer",
    "self_destruct",
    "wolf_votes_wolf",
    "shot_hit",
    "poison_hit",
    "idiot_reveal",
    "runoff",
    "shot_miss",
    "poison_miss",
    "protection",
)


@dataclass(frozen=True, slots=True)
class Tag:
    slug: str  # the same in every language
    label: str
    kind: Literal["winner", "win_type", "mvp", "moment"]


def tags_of(log: GameLog, story: Story, language: Language) -> list[Tag]:
    tags = []
    if winner := log.outcome.winner:
        tags.append(Tag(f"{winner}-win", LABELS.say(f"winner.{winner}", language), "winner"))
    win_type = log.outcome.win_type
    tags.append(Tag(_slug(win_type), WIN_TYPE_NAMES[language][win_type], "win_type"))
    if story.mvp:
        tags.append(_mvp_tag(log, story, story.mvp, language))
    shown = {highlight.kind for highlight in story.highlights}
    notable = [kind for kind in NOTABLE if kind in shown][:MAX_MOMENT_TAGS]
    return tags + [Tag(_slug(kind), moment_label(kind, language), "moment") for kind in notable]


def _mvp_tag(log: GameLog, story: Story, mvp: Mvp, language: Language) -> Tag:
    """It gathers a model's matches, whichever seat or persona the model had in each."""
    player, model = log.player(mvp.seat), model_names(log).get(mvp.seat)
    told = story_names(log, story.language)[mvp.seat]
    # A story that still goes by the name in the log is listed under that name.
    if model is None or (player.name in mvp.reason.text and told not in mvp.reason.text):
        return Tag(_slug(f"mvp {player.name}"), f"MVP {own_name(player, language)}", "mvp")
    return Tag(_slug(f"mvp {model}"), f"MVP {model}", "mvp")


def moment_label(kind: str, language: Language) -> str:
    """The name of a kind of moment. An editor's own kind is simply a highlight."""
    labels: dict[str, str] = LABELS.table(language)["moment"]
    return labels.get(kind, labels["other"])


def _slug(text: str) -> str:
    return re.sub(r"[\W_]+", "-", text.casefold())[:MAX_SLUG].strip("-")
