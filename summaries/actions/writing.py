"""Write a game's story, have it checked, and say what cannot be published."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from games.actions.calling import ask, ask_together
from games.core.errors import Paused, WolfcastError
from games.core.languages import written_language
from games.models import Contestant, Game
from games.werewolf.moments import Claim
from games.work import Work
from summaries.actions.appointing import appointed_writer
from summaries.actions.checking import check_with, checker_for, confirmed_claims
from summaries.evidence import Evidence
from summaries.factcheck.checker import Checker
from summaries.factual import story_from_facts
from summaries.kinds import telling_of
from summaries.models import FoundClaim, Summary, Verdict
from summaries.queries import found_claims, mistakes_of, standing_verdicts, written_story
from summaries.story import Story
from summaries.writer.brief import BaseBrief
from summaries.writer.claims import claim_questions
from summaries.writer.cutting import edit_question
from summaries.writer.drafting import Doubt, rewrite_question, story_question


def write_story(game: Game, work: Work, hidden: Collection[int] = ()) -> None:
    """Store the story built from facts and, if a writer is set, its draft, with their verdicts.

    No fault of a model loses the page. Running it again goes on where it stopped, and pays for
    nothing twice.
    """
    facts = story_from_facts(game.any_log, mistakes_of(game))
    _store_claims(game, telling_of(game.any_log).claims() or (), "", work)
    _store(game, facts, Summary.Author.FACTS, work)
    check_with(None, game, facts, work)
    try:
        writer = appointed_writer()
    except WolfcastError as error:
        work.note(f"There is no writer, so the story is built from the facts: {error}")
        return
    if writer is None:
        return
    try:
        _write(game, writer, work, hidden)
    except (Paused, _NoStory) as fault:
        earlier = game.summaries.filter(author=Summary.Author.MODEL).exists()
        stand_in = "earlier draft" if earlier else "story built from facts"
        work.note(f"The writer failed, so the {stand_in} stands in. {fault}")
        marked = facts.model_copy(update={"writer": writer.display_name})
        _store(game, marked, Summary.Author.FACTS, work)


def write_again(game: Game, work: Work, occasion: str, hidden: Collection[int] = ()) -> None:
    """Store a new, checked draft, if a writer is set. One occasion is paid for once.

    The writer is not shown what was said or thought in the `hidden` events.
    """
    writer = appointed_writer()
    if writer is None:
        return
    brief = brief_of(game, hidden)
    draft = ask(replace(story_question(game, writer, brief), key=occasion), work)
    if draft is None:
        raise WolfcastError(f"{writer} twice gave no usable story", "reply_unusable")
    draft = draft.model_copy(update={"edit": written_story(game).edit})
    draft = _checked(game, writer, checker_for(writer, work), brief, draft, work)
    _store(game, draft, Summary.Author.MODEL, work)


def cut_again(game: Game, work: Work, occasion: str, hidden: Collection[int] = ()) -> None:
    """Give the stored draft a new, checked edit, if a writer is set."""
    writer = appointed_writer()
    if writer is None:
        return
    brief, story = brief_of(game, hidden), written_story(game)
    edit = ask(replace(edit_question(game, writer, brief, story, hidden), key=occasion), work)
    if edit is None:
        raise WolfcastError(f"{writer} twice gave no usable edit", "reply_unusable")
    draft = story.model_copy(update={"edit": edit, "writer": story.writer or writer.display_name})
    draft = _checked(game, writer, checker_for(writer, work), brief, draft, work)
    _store(game, draft, Summary.Author.MODEL, work)


def brief_of(game: Game, hidden: Collection[int] = ()) -> BaseBrief:
    return telling_of(game.any_log).brief(found_claims(game), mistakes_of(game), hidden)


def doubts_about(game: Game, draft: Story) -> dict[str, Doubt]:
    """By key, the lines that a writer can mend. It cannot help a checker that gave no verdict."""
    lines = {line.key: line for line in draft.lines()}
    evidence, doubts = telling_of(game.any_log).evidence(draft.language), {}
    for key, verdict in standing_verdicts(game, draft).items():
        refuted = verdict.outcome == Verdict.Outcome.CONTRADICTED
        judged = refuted or verdict.given_by == Verdict.Giver.MODEL
        if not verdict.supports and (judged or not evidence.is_citation(lines[key].events)):
            doubts[key] = Doubt(refuted, verdict.reason)
    return doubts


class _NoStory(Exception):
    pass


def _write(game: Game, writer: Contestant, work: Work, hidden: Collection[int]) -> None:
    checker = checker_for(writer, work)
    if (
        checker
        and not game.original_id
        and (known := telling_of(game.any_log).claims()) is not None
    ):
        _find_claims(game, writer, checker, known, work)
    brief = brief_of(game, hidden)
    draft = ask(story_question(game, writer, brief), work)
    if draft is None:
        raise _NoStory(f"{writer} twice gave no usable story.")
    draft = _cut(game, writer, brief, draft, work, hidden)
    draft = _checked(game, writer, checker, brief, draft, work)
    _store(game, draft, Summary.Author.MODEL, work)
    _report(game, draft, work)


def _cut(
    game: Game,
    writer: Contestant,
    brief: BaseBrief,
    draft: Story,
    work: Work,
    hidden: Collection[int],
) -> Story:
    """The draft with the writer's edit of the episode. A fault here does not lose the story."""
    try:
        edit = ask(edit_question(game, writer, brief, draft, hidden), work)
    except Paused as fault:
        work.note(f"The writer made no edit, so code cuts the episode. {fault}")
        return draft
    if edit is None:
        work.note(f"{writer} twice gave no usable edit, so code cuts the episode.")
    return draft.model_copy(update={"edit": edit or ()})


def _checked(
    game: Game,
    writer: Contestant,
    checker: Checker | None,
    brief: BaseBrief,
    draft: Story,
    work: Work,
) -> Story:
    """The draft after its check, and after one more try for the lines that failed."""
    check_with(checker, game, draft, work)
    if not (doubts := doubts_about(game, draft)):
        return draft
    try:
        mended = ask(rewrite_question(game, writer, brief, draft, doubts), work)
    except Paused as fault:
        work.note(f"The lines that failed got no second try. {fault}")
        return draft
    if mended is None:
        return draft
    check_with(checker, game, mended, work)
    return mended


def _find_claims(
    game: Game, writer: Contestant, checker: Checker, known: list[Claim], work: Work
) -> None:
    evidence = Evidence(game.log, written_language(game.log.language))
    read: list[Claim] = []
    try:
        questions = claim_questions(game, writer, evidence)
        ask_together(questions, work, lambda _, claims: read.extend(claims or ()))
        news = _first_made(read, known)
        confirmed = confirmed_claims(checker, game, evidence, news, work)
    except Paused as fault:
        work.note(f"The speeches were not read for claims. {fault}")
    else:
        _store_claims(game, confirmed, writer.display_name, work)


def _first_made(read: Iterable[Claim], known: list[Claim]) -> list[Claim]:
    """Those that add something: players repeat their claims in every speech."""
    first: dict[tuple[object, ...], Claim] = {}
    for claim in sorted([*known, *read], key=lambda claim: claim.seq):
        first.setdefault((claim.seat, claim.role, claim.target, claim.camp), claim)
    return [claim for claim in first.values() if claim not in known]


def _store_claims(game: Game, claims: Iterable[Claim], model: str, work: Work) -> None:
    """Replace what the patterns found, or else what any model found."""
    rows = [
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
    ]
    with work.saving():
        # Holding the game's row keeps two writers from both storing the claims.
        Game.with_editions.select_for_update(no_key=True).get(pk=game.pk)
        stored = game.found_claims
        (stored.exclude(model="") if model else stored.filter(model="")).delete()
        FoundClaim.objects.bulk_create(rows)


def _store(game: Game, story: Story, author: Summary.Author, work: Work) -> None:
    # Verdicts on earlier wordings stay, for a published revision may still hold those lines.
    with work.saving():
        Summary.objects.update_or_create(
            game=game,
            author=author,
            model=story.writer if author == Summary.Author.MODEL else "",
            defaults={"document": story.model_dump(mode="json")},
        )


def _report(game: Game, draft: Story, work: Work) -> None:
    standing = standing_verdicts(game, draft)
    own = {line.key for line in draft.lines() if line.author == "model"}
    verdicts = [verdict for key, verdict in standing.items() if key in own]
    unsound = [verdict for verdict in verdicts if not verdict.supports]
    passed = f"{len(verdicts) - len(unsound)} of {len(verdicts)} lines are supported"
    if any(verdict.settings.get("self_check") for verdict in verdicts):
        passed += " (a self-check)"
    gaps = " The story built from facts fills the gaps." if unsound else ""
    work.note(f"Written by {draft.writer}: {passed}.{gaps}")
    for verdict in unsound:
        why = " ".join(verdict.reason.split())
        work.note(f"Left out, {verdict.outcome.replace('_', ' ')}: “{verdict.claim}” {why}")
