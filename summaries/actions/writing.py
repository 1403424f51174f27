"""Write a game's story, and record why each of its lines may be believed."""

from collections.abc import Iterable

from games.models import Game
from games.moments import Claim, claims_by_patterns
from games.work import Work
from summaries.factual import story_from_facts
from summaries.models import FoundClaim, Summary, Verdict
from summaries.story import Story


def write_story(game: Game, work: Work) -> None:
    """Store the story built from facts, with its verdicts. Running it again duplicates nothing."""
    by_patterns = claims_by_patterns(game.log)
    story = story_from_facts(game.log, by_patterns)
    with work.saving():
        # Holding the game's row keeps two writers from both storing the claims.
        Game.objects.select_for_update().get(pk=game.pk)
        store_claims(game, by_patterns)
        _store_factual(game, story)


def store_claims(game: Game, claims: Iterable[Claim], model: str = "") -> None:
    """Replace the claims that one finder read from the speeches: a model, or the patterns."""
    game.found_claims.filter(model=model).delete()
    FoundClaim.objects.bulk_create(
        FoundClaim(
            game=game,
            seq=claim.seq,
            role=claim.role or "",
            target=claim.target,
            camp=claim.camp or "",
            quote=claim.quote,
            model=model,
        )
        for claim in claims
    )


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
