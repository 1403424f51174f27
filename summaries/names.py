"""What a story calls each player: a known model by the model, and anybody else by name."""

import re
from collections import Counter
from typing import Literal

from games.core.languages import LANGUAGES, Language
from games.core.players import CONTESTANT_KINDS
from games.core.words import WordFile
from games.logs import AnyPlayer, AnySetup
from games.werewolf.vocabulary import seat_name
from summaries.model_names import is_placeholder, spoken_name, without_provider

LABELS = WordFile("summaries", "labels")
MAX_NAME = 36
_MERE_NUMBER = re.compile(r"(?:seat|player|agent|bot|玩家)?\W*\d*\W*(?:号|号玩家)?", re.IGNORECASE)
_PLAYBOOK = re.compile(r"\+v\d+$")


def is_mere_number(name: str) -> bool:
    """Whether a player's name, like `Player 3`, adds nothing to the seat."""
    return bool(_MERE_NUMBER.fullmatch(name))


def with_seat(name: str, seat: int, place: str = "") -> str:
    """A name after its seat's number or `place`, unless it is that number and no more."""
    if is_mere_number(name) and re.findall(r"\d+", name) == [str(seat)]:
        return name
    return f"{place or seat} · {name}"


def judge_form(name: str) -> Literal["the_judge", "titled_judge", "judge"]:
    """The phrase that names a debate's judge, so that one who is called Judge is no Judge Judge."""
    for title in (LABELS.say("name.judge", language) for language in LANGUAGES):
        if found := re.match(rf"{title}(?![a-z])(.*)", name, re.IGNORECASE):
            return "titled_judge" if found[1] else "the_judge"
    return "judge"


def story_names(setup: AnySetup, language: Language) -> dict[int, str]:
    """Names that fit a title, tell the seats apart, and never let a bot pass for a model."""
    names = {player.seat: own_name(player, language) for player in setup.players}
    names |= model_names(setup)
    uses = Counter(name.casefold() for name in names.values())
    return {
        seat: _numbered(name, seat, language) if uses[name.casefold()] > 1 else name
        for seat, name in names.items()
    }


def model_names(setup: AnySetup) -> dict[int, str]:
    """For each seat whose model is known, what that is called. Seats may share a name."""
    known = {
        player: player.model
        for player in setup.players
        if player.model and player.kind == "model" and not is_placeholder(player.model)
    }
    spoken = Counter(spoken_name(m).casefold() for m in set(map(without_provider, known.values())))
    names = {}
    for player, model in known.items():
        name = spoken_name(model)
        if spoken[name.casefold()] > 1:  # two snapshots, say, which only their dates tell apart
            name = without_provider(model)
        given = _given_name(player)
        playbook = "".join(_PLAYBOOK.findall(given))
        is_default = given.removesuffix(playbook) in (model, without_provider(model))
        own = not is_default and not _is_persona(setup, player)
        names[player.seat] = _fitted(given if own else name + playbook)
    return names


def billing(setup: AnySetup) -> list[str]:
    """The models at a table, each once, for a card or a cover. Unnamed ones go by their names."""
    names = {
        p.seat: without_provider(own_name(p, "en"))
        for p in setup.players
        if p.kind in CONTESTANT_KINDS
    }
    names |= model_names(setup)
    return list(dict.fromkeys(name for name in names.values() if not is_mere_number(name)))


def personas(setup: AnySetup) -> dict[int, str]:
    """The names by which the table knew the seats that a story names by their models."""
    players = [setup.player(seat) for seat in model_names(setup)]
    return {p.seat: _fitted(p.name) for p in players if _is_persona(setup, p)}


def played_by(setup: AnySetup) -> dict[int, str]:
    """The model behind each persona, and which bot each bot is, to be shown beside its name."""
    models = model_names(setup)
    bots = {p.seat: p.model for p in setup.players if p.kind == "bot" and p.model}
    return {seat: models[seat] for seat in personas(setup)} | bots


def seat_labels(setup: AnySetup) -> dict[int, str]:
    """Each player's name for a table of figures, after that of its model where it hides it."""
    behind = played_by(setup)
    return {p.seat: " · ".join(filter(None, [behind.get(p.seat), p.name])) for p in setup.players}


def other_spellings(setup: AnySetup) -> dict[str, int | None]:
    """How else a writer tells the seats of one model apart. The bare name means none of them."""
    models = {seat: name.lower() for seat, name in model_names(setup).items()}
    uses = Counter(models.values())
    forms = ("{0} #{1}", "{0}#{1}", "{0} (seat {1})", "{0}（{1}号）", "{1}号{0}", "{1}号 {0}")
    spellings: dict[str, int | None] = {name: None for name in uses if uses[name] > 1}
    return spellings | {form.format(n, seat): seat for seat, n in models.items() for form in forms}


def own_name(player: AnyPlayer, language: Language) -> str:
    """The name in the log, with a bot's marked as such."""
    name, number = _fitted(player.name), seat_name(player.seat, language)
    unnamed = player.model and _given_name(player) == without_provider(player.model)
    # Nobody at a Chinese table says 玩家6.
    by_seat = name in (
        form.format(seat=player.seat) for form in LABELS.table(language)["name"]["by_seat"]
    )
    if not name or by_seat or (unnamed and is_placeholder(_given_name(player))):
        name = number
    marks = tuple(LABELS.say("name.bot_prefix", each) for each in LANGUAGES)
    if player.kind == "bot" and not name.casefold().startswith(marks):
        return LABELS.say("name.bot", language, name=name)
    return name


def _is_persona(setup: AnySetup, player: AnyPlayer) -> bool:
    """In a game played here, a name is the operator's. In another's, it must recall the model."""
    name, model = _given_name(player).casefold(), (player.model or "").casefold()
    if is_mere_number(name):
        return True
    if setup.prompt_version:
        return False
    return _first_word(name) not in re.findall(r"[^\W\d_]+", model)


def _first_word(name: str) -> str:
    return next(iter(re.findall(r"[^\W\d_]+", name)), "")


def _given_name(player: AnyPlayer) -> str:
    """Without the number that seating adds to a name that several seats share."""
    return " ".join(player.name.split()).removesuffix(f" #{player.seat}")


def _fitted(name: str) -> str:
    name = " ".join(name.split())
    return name if len(name) <= MAX_NAME else name[: MAX_NAME - 1].rstrip() + "…"


def _numbered(name: str, seat: int, language: Language) -> str:
    return LABELS.say("name.numbered", language, name=name, seat=seat, gap=" " * name[0].isascii())
