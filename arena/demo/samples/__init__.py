"""The demo's sample matches: one language model, which is not named, played and told each.

A file holds a game's log, its story, the verdicts on it and its reading, as the model wrote them.
"""

import gzip
from pathlib import Path
from typing import Any

from django.db import transaction

from arena.publishing.actions import touch_match
from games.actions.storing import store_log
from games.core.records import Record
from games.logs import AnyLog
from games.models import Game
from games.werewolf.mistakes import Assertion
from games.work import Work
from summaries.actions.reading import store_reading
from summaries.models import Summary, Verdict
from summaries.models.judging import DebateScore
from summaries.queries import reader_of
from summaries.story import Story

FOLDER = Path(__file__).parent
# The other samples are games of Werewolf, each named by its language.
DEBATE = "debate"


class Sample(Record):
    log: AnyLog
    story: Story
    # The fields of each Verdict, and of each DebateScore with its `seat`.
    verdicts: tuple[dict[str, Any], ...]
    marks: tuple[dict[str, Any], ...]
    # Who read the game for mistakes, if anyone did, and what it found.
    reader: str = ""
    assertions: tuple[Assertion, ...] = ()


def read_sample(name: str) -> Sample:
    file = FOLDER / f"{name}.json.gz"
    return Sample.model_validate_json(gzip.decompress(file.read_bytes()))


@transaction.atomic
def sample_game(name: str) -> Game:
    """The sample's game. Its first use stores it, with all that was written about it."""
    sample = read_sample(name)
    game, is_new = store_log(sample.log, Game.Origin.SAMPLE)
    if sample.reader and not reader_of(game):
        store_reading(game, sample.reader, sample.assertions, Work())
        touch_match(game.pk)
    if not is_new:
        return game
    Summary.objects.create(
        game=game,
        author=Summary.Author.MODEL,
        model=sample.story.writer,
        document=sample.story.model_dump(mode="json"),
    )
    Verdict.objects.bulk_create(Verdict(game=game, **fields) for fields in sample.verdicts)
    players = {player.seat: player for player in game.players.all()}
    DebateScore.objects.bulk_create(
        DebateScore(player=players[mark.pop("seat")], judge_played=True, **mark)
        for mark in sample.marks
    )
    return game
