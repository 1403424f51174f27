"""What a story calls each player."""

from games.rules.log import Player, Setup
from games.wording import Language, seat_name
from summaries.phrases import phrase_file

MAX_NAME = 36


def story_names(setup: Setup, language: Language) -> dict[int, str]:
    """Names that fit a title, tell the seats apart, and never let a bot pass for a model."""
    names = {player.seat: shown_name(player, language) for player in setup.players}
    if language == "zh":
        # Nobody at a Chinese table says 玩家6.
        names |= {seat: seat_name(seat, "zh") for seat in names if names[seat] == f"玩家{seat}"}
    taken = [name.casefold() for name in names.values()]
    return {
        seat: _noted(name, seat_name(seat, language), language)
        if taken.count(name.casefold()) > 1
        else name
        for seat, name in names.items()
    }


def shown_name(player: Player, language: Language) -> str:
    name = " ".join(player.name.split()) or seat_name(player.seat, language)
    if len(name) > MAX_NAME:
        name = name[: MAX_NAME - 1].rstrip() + "…"
    bot = phrase_file("labels")["bot"]
    if player.kind == "bot" and not name.casefold().startswith((f"{bot['en']} ", bot["zh"])):
        return _noted(name, bot[language], language)
    return name


def _noted(name: str, note: str, language: Language) -> str:
    return f"{name}（{note}）" if language == "zh" else f"{name} ({note})"
