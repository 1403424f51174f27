from collections.abc import Iterable
from functools import cache
from typing import Any, Literal

from django import template
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext, pgettext

from arena.presentation.editions import spoken_name
from arena.presentation.labels import clock_time, moment_icon
from arena.presentation.language import other_interfaces, visitor_language
from arena.presentation.replay import AnyReplay
from arena.publishing.models import Match
from arena.publishing.names import board_name
from arena.publishing.queries import in_edition
from games.core.languages import DEFAULT_LANGUAGE, LANGUAGES, TRAITS, written_language
from games.werewolf.rules.roles import Role
from games.werewolf.vocabulary import ROLE_NAMES
from summaries.names import LABELS
from summaries.tags import moment_label

register = template.Library()
register.filter("clock", clock_time)
register.filter("board_name", board_name)
register.filter("traits", lambda code: TRAITS[written_language(code)])
register.filter(spoken_name)
register.simple_tag(other_interfaces)
register.simple_tag(lambda: TRAITS.items(), name="written_languages")


@register.filter
def credited(models: str | Iterable[str]) -> str:
    """Models' names. A sample has a description in its own language instead, which is reworded."""
    unnamed = {LABELS.say("name.unnamed_model", language) for language in LANGUAGES}
    names = [models] if isinstance(models, str) else models
    return ", ".join(gettext("an unnamed language model") if n in unnamed else n for n in names)


@register.simple_tag
@cache
def styles(*names: str) -> str:
    urls = ([static(f"css/{name}.css")] for name in names)
    return format_html_join("\n", '<link rel="stylesheet" href="{}">', urls)


@register.simple_tag
def styles_of(replay: AnyReplay) -> str:
    return styles(*replay.styles)


@register.simple_tag
@cache
def script(name: str) -> str:
    return format_html('<script type="module" src="{}"></script>', static(f"js/{name}.js"))


@register.simple_tag
@cache
def icon(name: str) -> str:
    sprite = static("img/art.svg")
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', sprite, name
    )


@register.simple_tag
@cache
def portrait(role: str) -> str:
    return format_html('<span class="portrait" data-role="{}">{}</span>', role, icon(role))


@register.filter
def role_name(role: Role | Literal["debater", "judge"]) -> str:
    if role == "debater":
        return pgettext("debate", "Debater")
    return pgettext("debate", "Judge") if role == "judge" else ROLE_NAMES[visitor_language()][role]


@register.simple_tag(takes_context=True)
def nav_link(context: template.Context, url_name: str, label: str) -> str:
    url = reverse(url_name)
    if getattr(context.get("request"), "path", None) == url:
        return format_html('<a href="{}" aria-current="page">{}</a>', url, label)
    return format_html('<a href="{}">{}</a>', url, label)


@register.simple_tag(takes_context=True)
def for_visitor(context: template.Context, matches: Iterable[Match]) -> list[Match]:
    """Each in the language that was asked for, or else the visitor's, if it has such an edition."""
    return in_edition(matches, context.get("asked_language") or visitor_language())


@register.simple_block_tag(takes_context=True)
def spoiler(context: template.Context, content: str) -> str:
    """Folded away for a visitor who has chosen no spoilers."""
    if not context.get("no_spoilers"):
        return content
    return format_html(
        '<details class="veil"><summary class="button">{}{}</summary>{}</details>',
        icon("eye"),
        gettext("Show roles and results"),
        content,
    )


@register.filter
def card(match: Match) -> dict[str, Any]:
    """A match's stored card, in the visitor's language."""
    players, bots = match.card["players"], match.card["bots"]
    tags = match.card["tags"].get(visitor_language(), match.card["tags"][DEFAULT_LANGUAGE])
    # For a card that was stored without its own list.
    models = match.card.get("names", [p["name"] for p in players if p["kind"] == "model"])
    # And for one without a poster, until the job `relist` has reached it.
    star = players[(match.card["mvp"] or 1) - 1]
    poster = match.card.get("poster") or {"moment": "", "figures": [star], "hue": 235}
    return {
        **match.card,
        "foreign": match.spoken_language if match.spoken_language != visitor_language() else "",
        "translated": bool(match.game.original_id) and match.spoken_language == match.game.language,
        "names": list(dict.fromkeys([*models, *filter(None, bots)])),
        "tags": [tag for tag in tags if tag["kind"] == "moment"],
        "poster": poster,
        "moment": poster["moment"] and moment_label(poster["moment"], visitor_language()),
        "icon": moment_icon(poster["moment"]),
        "all_bots": all(player["kind"] == "bot" for player in players),
        "some_bots": any(player["kind"] == "bot" for player in players),
    }
