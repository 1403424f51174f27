"""The fact check: the rules first, and then a checker model for what they leave open."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from django.db import transaction

from games.actions.calling import Question, ask_together
from games.core.errors import Paused, WolfcastError
from games.core.languages import Language
from games.core.records import printable
from games.logs import AnyLog
from games.models import Contestant, Game
from games.werewolf.moments import Claim
from games.work import Work
from summaries.actions.appointing import appointed_checker, appointed_writer
from summaries.evidence import BaseEvidence, Evidence, plain_words
from summaries.factcheck.checker import Case, Checker, Finding
from summaries.factcheck.grounds import Grounds
from summaries.kinds import telling_of
from summaries.models import Verdict
from summaries.prompting import rendered
from summaries.queries import built_keys, minds_of, standing_verdicts
from summaries.story import Line, Story

Outcome = Verdict.Outcome
# Characters of speech and thought in one question's evidence, for ever smaller contexts.
_TALK = (12_000, 3_000, 600)


def check_story(game: Game, story: Story, work: Work) -> None:
    """Store a verdict on each line. Lines that are settled cost nothing, so an edit costs one call.

    A checker that is missing or fails leaves lines not established, and `work` is told why.
    Models are called, so this belongs in a job and outside any transaction.
    """
    try:
        writer = appointed_writer()
    except WolfcastError:
        writer = None
    check_with(checker_for(writer, work), game, story, work)


def checker_for(writer: Contestant | None, work: Work) -> Checker | None:
    try:
        return appointed_checker(writer)
    except WolfcastError as error:
        work.note(f"There is no checker: {error}")
        return None


def check_with(checker: Checker | None, game: Game, story: Story, work: Work) -> None:
    evidence = telling_of(game.any_log).evidence(story.language)
    built = built_keys(game)
    standing = standing_verdicts(game, story)
    lines = {line.key: line for line in story.lines()}
    ruled = {
        key: _by_rules(game, evidence, line, key in built)
        for key, line in lines.items()
        if key in built or standing[key].authority < Verdict.FINAL
    }
    with work.saving():
        record_verdicts(game, filter(None, ruled.values()))
    unsettled = {
        key: lines[key]
        for key, verdict in ruled.items()
        if verdict is None and not _has_passed(checker, standing[key])
    }
    reason = plain_words("reason.no_checker", story.language)
    if checker and unsettled:
        try:
            _by_model(checker, game, story.language, unsettled, work)
            reason = plain_words("reason.unreadable", story.language, checker=checker.contestant)
        except Paused as fault:
            work.note(f"The checker stopped: {fault}")
            reason = plain_words("reason.checker_failed", story.language, fault=fault)
    with work.saving():
        left = [
            Verdict.on(game, line, Outcome.NOT_ESTABLISHED, reason) for line in unsettled.values()
        ]
        record_verdicts(game, left)


def confirmed_claims(
    checker: Checker, game: Game, evidence: Evidence, claims: Sequence[Claim], work: Work
) -> list[Claim]:
    """A true quote does not show that its words make the claim, so the checker reads them too."""
    questions = [_question(checker, game, partial(_claim_case, evidence, c)) for c in claims]
    passed: set[int] = set()

    def take(question: Question[Finding], finding: Finding | None) -> None:
        if finding and finding.outcome == "supported":
            passed.add(id(question))

    ask_together(questions, work, take)
    return [claim for claim, asked in zip(claims, questions, strict=True) if id(asked) in passed]


def sign_off(game: Game, line: Line, *, editor: str, reason: str) -> Verdict:
    """Let a line be published on an editor's word. The verdicts it overrules stay on record."""
    editor, reason = printable(editor).strip()[:200], printable(reason).strip()
    if not editor or not reason:
        raise WolfcastError("a sign-off needs the editor's name and a reason", "no_reason")
    verdict = Verdict.on(
        game, line, Verdict.Outcome.SUPPORTED, reason, given_by=Verdict.Giver.EDITOR, giver=editor
    )
    record_verdicts(game, [verdict])
    return verdict


@transaction.atomic
def record_verdicts(game: Game, verdicts: Iterable[Verdict]) -> None:
    """Each replaces what the same giver said of the same line before, unless it says the same."""
    Game.with_editions.select_for_update(no_key=True).get(pk=game.pk)
    for verdict in verdicts:
        earlier = game.verdicts.filter(
            key=verdict.key, given_by=verdict.given_by, giver=verdict.giver
        )
        same = earlier.filter(
            outcome=verdict.outcome, reason=verdict.reason, settings=verdict.settings
        )
        if not same.exists():
            earlier.delete()
            verdict.save()


def _by_rules(
    game: Game, evidence: BaseEvidence[AnyLog], line: Line, built: bool
) -> Verdict | None:
    language = evidence.language
    if built:
        return Verdict.on(game, line, Outcome.SUPPORTED, plain_words("reason.built", language))
    if reason := telling_of(evidence.log).contradiction(evidence, line.text):
        return Verdict.on(game, line, Outcome.CONTRADICTED, reason)
    if not evidence.is_citation(line.events):
        reason = plain_words("reason.uncited", language)
        return Verdict.on(game, line, Outcome.NOT_ESTABLISHED, reason)
    return None


def _has_passed(checker: Checker | None, verdict: Verdict) -> bool:
    """A checker is not asked twice about a line that it passed, even if there is more to show."""
    if checker is None or verdict.given_by != Verdict.Giver.MODEL or not verdict.supports:
        return False
    return (verdict.giver, verdict.settings) == (checker.contestant.display_name, checker.settings)


def _by_model(
    checker: Checker, game: Game, language: Language, unsettled: dict[str, Line], work: Work
) -> None:
    """Each line that gets the checker's verdict leaves `unsettled`."""
    total = len(unsettled)
    minds = minds_of(game, language)
    grounds = {key: Grounds(minds, line, language) for key, line in unsettled.items()}
    questions = [_question(checker, game, grounds[key].case, key) for key in unsettled]

    def take(question: Question[Finding], finding: Finding | None) -> None:
        if finding is None:
            return
        line = unsettled.pop(question.key)
        verdict = Verdict.on(
            game,
            line,
            finding.outcome,
            finding.reason,
            events=grounds[question.key].events,
            given_by=Verdict.Giver.MODEL,
            giver=checker.contestant.display_name,
            settings=checker.settings,
        )
        with work.saving():
            record_verdicts(game, [verdict])
        work.progress(total - len(unsettled), total)

    ask_together(questions, work, take)


def _claim_case(evidence: Evidence, claim: Claim, talk: int) -> Case:
    """Only the speech counts for what it claims, so the speaker's thought is left out."""
    shown = "\n".join([*evidence.settled(), "", evidence.line(claim.seq, talk)])
    background = rendered("background", evidence.language)
    return Case(evidence.claim(claim), shown, background, evidence.language)


def _question(
    checker: Checker, game: Game, case: Callable[[int], Case], key: str = ""
) -> Question[Finding]:
    return checker.question(
        case(_TALK[0]), game=game, key=key, shorter=lambda: map(case, _TALK[1:])
    )
