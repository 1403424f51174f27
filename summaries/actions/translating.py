"""Have the writer's model translate what was said and thought in a game."""

from collections.abc import Iterator

from games.actions.calling import Question, ask_together
from games.actions.editions import add_translations
from games.debate.log import DebateLog
from games.debate.moments import find_moments
from games.models import Game
from games.translating import Passage, passages_of
from games.work import Work
from summaries.actions.appointing import appointed_writer
from summaries.kinds import telling_of
from summaries.queries import found_claims, mistakes_of
from summaries.translator import Proofreader, translation_questions

_TRIES = 2


def translate_edition(edition: Game, work: Work, occasion: str) -> bool:
    """Translate what is not translated yet, and say whether the edition gained any words.

    A passage that fails the proofreader twice stays as it was said. One occasion is paid for once.
    """
    wanted = _untranslated(edition)
    if not wanted:
        return False
    translator = appointed_writer()
    if translator is None:
        work.note("There is no writer to translate, so the players' words stay as they were said.")
        return False
    players = edition.as_played.any_log.players
    # A debater is never called by name, and an import's names are words such as "Judge".
    names = ["" if edition.is_debate else player.name for player in players]
    proofreader = Proofreader(names, edition.language)
    words: dict[str, str] = {}
    faults: dict[str, str] = {}

    def take(question: Question[dict[str, str]], given: dict[str, str] | None) -> None:
        for original, translation in (given or {}).items():
            if fault := proofreader.fault(original, translation):
                faults[original] = fault
            else:
                words[original] = translation
        work.progress(len(words), len(wanted))

    for attempt in range(_TRIES):
        left = [passage for passage in wanted if passage.text not in words]
        questions = translation_questions(
            edition, translator, left, proofreader.names, dict(faults), f"{occasion}, {attempt}"
        )
        ask_together(questions, work, take)
    work.note(f"Translated by {translator.display_name}: {len(words)} of {len(wanted)} passages.")
    for passage in wanted:
        if passage.text in faults and passage.text not in words:
            what = f"the {passage.kind} of event {passage.seq}" if passage.seq else passage.kind
            work.note(f"Left as it was said, {what}: {faults[passage.text]}")
    if words:
        with work.saving():
            add_translations(edition, words, translator.display_name)
    return bool(words)


def _untranslated(edition: Game) -> list[Passage]:
    """In the order of the game, and each wording once."""
    game, once = edition.as_played, dict[str, Passage]()
    for passage in sorted([*passages_of(game.any_log), *_excerpts(game)], key=lambda p: p.seq):
        if passage.text.strip() and passage.text not in edition.translation.words:
            once.setdefault(passage.text, passage)
    return list(once.values())


def _excerpts(game: Game) -> Iterator[Passage]:
    """The words that the original's findings quote."""
    log = game.any_log
    for mistake in mistakes_of(game):
        yield Passage("excerpt", mistake.quote, mistake.seq, mistake.seat)
        if game.is_debate:
            yield Passage("excerpt", mistake.known, mistake.seq, mistake.seat)
    for claim in [*found_claims(game), *(telling_of(log).claims() or ())]:
        yield Passage("excerpt", claim.quote, claim.seq, claim.seat)
    if isinstance(log, DebateLog):
        conceded = (moment for moment in find_moments(log) if moment.kind == "concession")
        yield from (Passage("excerpt", moment.words, moment.seq) for moment in conceded)
