"""A match's tags. Who won and how comes from the log, whatever the story says."""

import re
from dataclasses import dataclass
from typing import Literal

from games.core.languages import Language
from games.logs import AnyLog
from summaries.kinds import telling_of
from summaries.names import LABELS, model_names, own_name, story_names
from summaries.story import Mvp, Story

MAX_SLUG = 50
MAX_MOMENT_TAGS = 4


@dataclass(frozen=True, slots=True)
class Tag:
    slug: str  # the same in every language
    label: str
    kind: Literal["winner", "win_type", "mvp", "moment"]


def tags_of(log: AnyLog, story: Story, language: Language) -> list[Tag]:
    telling = telling_of(log)
    tags = [Tag(_slug(key), label, kind) for key, label, kind in telling.results(language)]
    if story.mvp:
        tags.append(_mvp_tag(log, story, story.mvp, language))
    shown = {highlight.kind for highlight in story.highlights}
    notable = [kind for kind in telling.notable if kind in shown][:MAX_MOMENT_TAGS]
    return tags + [Tag(_slug(kind), moment_label(kind, language), "moment") for kind in notable]


def _mvp_tag(log: AnyLog, story: Story, mvp: Mvp, language: Language) -> Tag:
    """It gathers a model's matches, whichever seat or persona the model had in each."""
    player, model = log.player(mvp.seat), model_names(log).get(mvp.seat)
    told = story_names(log, story.language)[mvp.seat]
    # A story that still goes by the name in the log is listed under that name.
    if model is None or (player.name in mvp.reason.text and told not in mvp.reason.text):
        key, name = player.name, own_name(player, language)
    else:
        key = name = model
    telling = telling_of(log)
    return Tag(_slug(telling.honour(key, "en")), telling.honour(name, language), "mvp")


def moment_label(kind: str, language: Language) -> str:
    """The name of a kind of moment. An editor's own kind is simply a highlight."""
    labels: dict[str, str] = LABELS.table(language)["moment"]
    return labels.get(kind, labels["other"])


def _slug(text: str) -> str:
    return re.sub(r"[\W_]+", "-", text.casefold())[:MAX_SLUG].strip("-")
