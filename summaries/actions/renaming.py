from collections.abc import Iterable

from games.models import Game
from summaries.actions.checking import record_verdicts
from summaries.queries import standing_verdicts
from summaries.renaming import Renaming
from summaries.story import Line, Story


def keep_verdicts(game: Game, stories: Iterable[Story]) -> None:
    """Code picks its wordings by a hash of the log, so under another name it builds other lines."""
    stories = [*stories, *(summary.story for summary in game.summaries.all())]
    standing = (each for story in set(stories) for each in standing_verdicts(game, story).values())
    record_verdicts(game, [each for each in standing if each.supports and each.pk is None])


def reword_stories(game: Game, renaming: Renaming) -> None:
    """A line says the same of the same seat, so its verdicts go with it and no model is asked."""
    for summary in game.summaries.all():
        document = renaming.story(summary.story).model_dump(mode="json")
        game.summaries.filter(pk=summary.pk).update(document=document)
    moved = []
    for verdict in game.verdicts.order_by("pk"):
        line = renaming.line(Line(text=verdict.claim, events=tuple(verdict.events)))
        reason = renaming.text(verdict.reason)
        if (line.text, reason) != (verdict.claim, verdict.reason):
            verdict.delete()
            verdict.key, verdict.claim, verdict.reason = line.key, line.text, reason
            moved.append(verdict)
    record_verdicts(game, moved)
