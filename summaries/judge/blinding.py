"""A game of Werewolf with each player known by its seat alone."""

from functools import partial

from games.core.blinding import Blinder
from games.core.languages import written_language
from games.werewolf.rules.events import Speech, WolfChat
from games.werewolf.rules.log import GameLog, Player
from games.werewolf.vocabulary import seat_name


def table_blinder(log: GameLog) -> Blinder:
    label = partial(seat_name, language=written_language(log.language))
    return Blinder(log.players, log.language, label)


def blind_log(log: GameLog) -> GameLog:
    blinder, language = table_blinder(log), written_language(log.language)
    players = [
        Player(seat=seat, name=seat_name(seat, language), role=role, model=None)
        for seat, role in log.roles.items()
    ]
    events = [
        event.model_copy(update={"text": blinder.blind(event.text).text})
        if isinstance(event, Speech | WolfChat)
        else event
        for event in log.events
    ]
    return log.model_copy(update={"players": tuple(players), "events": tuple(events)})
