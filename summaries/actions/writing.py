"""Write a game's story, and record why each of its lines may be believed."""

from games.models import Game
from games.work import Work
from summaries.factual import story_from_facts
from summaries.models import Summary, Verdict
from summaries.story import Story


def write_story(game: Game, work: Work) -> None:
    """Store the story built from facts, with its verdicts. Running it again duplicates nothing."""
    story = story_from_facts(game.log)
    with work.saving():
        _store_factual(game, story)


def _store_factual(game: Game, story: Story) -> None:
    Summary.objects.update_or_create(
        game=game,
        author=Summary.Author.FACTS,
        model="",
        defaults={"document": story.model_dump(mode="json")},
    )
    # Verdicts on earlier wordings stay, for a published revision may still hold those lines.
    verdicts = [
        Verdict(
            game=game,
            key=line.key,
            claim=line.text,
            events=list(line.events),
            outcome=Verdict.Outcome.SUPPORTED,
            given_by=Verdict.Giver.RULES,
            reason="Built by code from these events of the log.",
        )
        for line in story.lines()
    ]
    Verdict.objects.bulk_create(verdicts, ignore_conflicts=True)
