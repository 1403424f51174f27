"""Ask the writer for another story, when an editor wants one."""

from dataclasses import replace

from games.actions.calling import ask
from games.core.errors import WolfcastError
from games.models import Game
from games.work import Work
from summaries.actions.appointing import appointed_writer
from summaries.actions.checking import check_with, checker_for
from summaries.models import Summary
from summaries.queries import found_claims
from summaries.writer.brief import Brief
from summaries.writer.drafting import story_question


def write_again(game: Game, work: Work, occasion: str) -> None:
    """Store a new, checked draft, if a writer is set. One occasion is paid for once."""
    writer = appointed_writer()
    if writer is None:
        return
    question = story_question(game, writer, Brief(game.log, found_claims(game)))
    draft = ask(replace(question, key=occasion), work)
    if draft is None:
        raise WolfcastError(f"{writer} twice gave no usable story", "reply_unusable")
    check_with(checker_for(writer, work), game, draft, work)
    with work.saving():
        Summary.objects.update_or_create(
            game=game,
            author=Summary.Author.MODEL,
            model=draft.writer,
            defaults={"document": draft.model_dump(mode="json")},
        )
