from games.models import Game
from summaries.factual import story_from_facts
from summaries.models import Summary
from summaries.story import Story


def publishable_story(game: Game) -> Story:
    """The story that may be published without an editor, whether or not one is stored yet."""
    summary = game.summaries.filter(author=Summary.Author.FACTS).first()
    return summary.story if summary else story_from_facts(game.log)
