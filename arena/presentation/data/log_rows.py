"""The tables' rows that only a game's log has."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict

from arena.presentation.data import schema
from arena.presentation.data.rows import Row
from arena.presentation.data.schema import Table
from games.werewolf.mistakes import find_mistakes
from games.werewolf.rules.events import Action
from games.werewolf.rules.log import GameLog
from games.werewolf.rules.roles import camp_of
from summaries.models import Reading


def rows_in(game_id: str, log: GameLog) -> Iterator[tuple[Table, Iterable[Row]]]:
    yield schema.EVENTS, _events(game_id, log)
    yield schema.BELIEFS, _beliefs(game_id, log)
    if not Reading.objects.filter(game=game_id).exists():  # Then none are stored.
        yield schema.MISTAKES, ({"game": game_id, **asdict(one)} for one in find_mistakes(log))


def _events(game_id: str, log: GameLog) -> Iterator[Row]:
    empty = dict.fromkeys(schema.EVENTS.header)
    for event in log.events:
        claims = vars(event).get("claims")
        yield {
            **empty,
            **vars(event),
            "game": game_id,
            "public": event.seen_by == "all",
            "claimed_role": claims.role if claims else None,
        }


def _beliefs(game_id: str, log: GameLog) -> Iterator[Row]:
    roles = log.roles
    for event in log.events_of(Action):
        for belief in event.player_beliefs or ():
            yield {
                "game": game_id,
                "seq": event.seq,
                "seat": event.seat,
                "about": belief.seat,
                "camp": belief.camp,
                "role": belief.role,
                "confidence": belief.confidence,
                "sees_me_as_camp": belief.sees_me_as.camp,
                "sees_me_as_role": belief.sees_me_as.role,
                "true_camp": camp_of(roles[belief.seat]),
                "true_role": roles[belief.seat],
            }
