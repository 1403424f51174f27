"""The moment that a match is known by, and who is in it: for its covers, and its card in lists."""

import re

from games.core.languages import DEFAULT_LANGUAGE
from games.core.records import Record
from games.debate.log import DebateLog
from games.logs import AnyLog
from games.werewolf.rules.events import Death
from summaries.names import story_names
from summaries.story import Highlight, Story
from summaries.tags import moment_label

_MOST_FIGURES = 2


class Figure(Record):
    name: str
    role: str
    # A debater's answer, as its colour is named.
    camp: str = ""
    # Whether it leaves the game in this moment.
    out: bool = False


class Poster(Record):
    """Without a highlight there is no `moment`, and the MVP stands alone."""

    moment: str
    figures: tuple[Figure, ...]
    by_day: bool
    # Of the sky, in degrees. It comes from the log, so a match keeps it when its title changes.
    hue: int


def poster_of(log: AnyLog, story: Story) -> Poster:
    names = story_names(log, story.language)
    heroes = _named_in(story.title.text, names)

    def fit(highlight: Highlight) -> tuple[bool, float, int]:
        """Best is the one with the title's hero in it, and then the one that the title rests on."""
        cited = set(highlight.caption.events)
        shared = len(cited & set(story.title.events))
        has_hero = bool(set(heroes[:1]) & set(_cast(log, highlight, names)))
        return has_hero, shared / max(1, len(cited)), shared

    # Every debate has a verdict.
    moment = max((h for h in story.highlights if h.kind != "verdict"), key=fit, default=None)
    kind = moment.kind if moment and _has_name(moment.kind) else ""
    hue = int(log.fingerprint()[:8], 16) % 360
    if isinstance(log, DebateLog):
        sides = sorted((p.answer, p.seat) for p in log.players if p.answer is not None)
        figures = [Figure(name=names[seat], role="debater", camp="ab"[n]) for n, seat in sides]
        figures = figures or [Figure(name=names[log.players[0].seat], role="judge")]
        return Poster(moment=kind, figures=tuple(figures[:_MOST_FIGURES]), by_day=False, hue=hue)

    seats = _cast(log, moment, names) if moment else [story.mvp.seat] if story.mvp else []
    seats.sort(key=lambda seat: seat not in heroes[:1])
    during = log.events[moment.seq - 1 : moment.last_seq] if moment else ()
    dead = {event.target for event in during if isinstance(event, Death)}
    figures = [Figure(name=names[s], role=log.player(s).role, out=s in dead) for s in seats]
    by_day = bool(during) and during[0].phase == "day"
    return Poster(moment=kind, figures=tuple(figures[:_MOST_FIGURES]), by_day=by_day, hue=hue)


def _has_name(kind: str) -> bool:
    """The mere word "Highlight" would tell no cover from another."""
    return moment_label(kind, DEFAULT_LANGUAGE) != moment_label("other", DEFAULT_LANGUAGE)


def _cast(log: AnyLog, highlight: Highlight, names: dict[int, str]) -> list[int]:
    """Those whom its caption names, and then those who act or suffer in its events."""
    events = [log.event(seq) for seq in highlight.caption.events or [highlight.seq]]
    named = _named_in(highlight.caption.text, names)
    # A vote that is cited as background has a target too, who is no part of the moment.
    present = [e for e in events if highlight.seq <= e.seq <= highlight.last_seq]
    acting = [getattr(event, "seat", None) for event in present]
    suffering = [getattr(event, "target", None) for event in present]
    return list(dict.fromkeys(filter(None, [*named, *acting, *suffering])))


def _named_in(text: str, names: dict[int, str]) -> list[int]:
    """In the order of the text. The longest name wins, so that `GPT-4o mini` is not `GPT-4o`."""
    seats = {name: seat for seat, name in names.items()}
    any_name = "|".join(map(re.escape, sorted(seats, key=len, reverse=True)))
    found = re.findall(rf"(?<![A-Za-z0-9])(?:{any_name})(?![A-Za-z0-9])", text)
    return list(dict.fromkeys(seats[name] for name in found))
