from typing import cast

from games.models import Game
from games.moments import Claim
from games.rules.events import Speech
from games.rules.roles import Camp, Role
from summaries.factual import story_from_facts
from summaries.models import Summary
from summaries.story import Story


def publishable_story(game: Game) -> Story:
    """The story that may be published without an editor, whether or not one is stored yet."""
    summary = game.summaries.filter(author=Summary.Author.FACTS).first()
    return summary.story if summary else story_from_facts(game.log)


def found_claims(game: Game) -> list[Claim]:
    """The stored claims of every finder, as the detectors take them."""
    speakers = {speech.seq: speech.seat for speech in game.log.events_of(Speech)}
    return [
        Claim(
            row.seq,
            speakers[row.seq],
            cast(Role | None, row.role or None),
            row.target,
            cast(Camp | None, row.camp or None),
            row.quote,
        )
        for row in game.found_claims.all()
    ]
