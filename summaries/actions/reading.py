from collections.abc import Sequence

from games.actions.calling import Question, ask_together
from games.models import Contestant, Game
from games.werewolf.mistakes import Assertion, Mistake, find_mistakes
from games.werewolf.rules.log import GameLog
from games.work import Work
from summaries.actions.appointing import appointed_reader
from summaries.models.mistakes import FoundMistake, Reading
from summaries.reader.questions import seat_questions


def read_game(game: Game, work: Work) -> bool:
    """Have the reader read the game, and say whether it did. A second run asks nothing twice."""
    reader = appointed_reader()
    assertions = read_log(reader, game.log, work, game) if reader else None
    if reader is None or assertions is None:
        return False
    store_reading(game, reader.model, assertions, work)
    return True


def read_log(
    reader: Contestant, log: GameLog, work: Work, game: Game | None = None
) -> list[Assertion] | None:
    """None if there is nothing to read, or a seat stays unread: it would pass for faultless."""
    questions = list(seat_questions(reader, log, game))
    replies: dict[int, list[Assertion] | None] = {}

    def take(question: Question[list[Assertion]], found: list[Assertion] | None) -> None:
        assert question.seat is not None
        replies[question.seat] = found
        work.progress(len(replies), len(questions))

    ask_together(questions, work, take)
    if unread := sorted(seat for seat, found in replies.items() if found is None):
        work.note(
            f"{reader} gave no usable reply about seat {', '.join(map(str, unread))}, "
            "so the game counts as not read. Appoint a more capable reader."
        )
    if unread or not replies:
        return None
    return [said for seat in sorted(replies) for said in replies[seat] or ()]


def store_reading(game: Game, reader: str, assertions: Sequence[Assertion], work: Work) -> None:
    """Keep what a reader found, in place of any earlier reader's, and the mistakes that follow."""
    found = find_mistakes(game.log, assertions)
    fields = {"reader": reader, "assertions": [said.model_dump() for said in assertions]}
    with work.saving():
        Reading.objects.update_or_create(game=game, defaults=fields)
        _replace(game, found)


def store_mistakes(game: Game, work: Work) -> None:
    """Find the game's mistakes again, with what its reader found, if it had one. Asks nobody."""
    read = Reading.objects.filter(game=game).values_list("assertions", flat=True).first() or []
    found = find_mistakes(game.log, map(Assertion.model_validate, read))
    with work.saving():
        reading, _ = Reading.objects.select_for_update().get_or_create(game=game)
        # Otherwise a reader has finished meanwhile, and has stored a fuller list.
        if reading.assertions == read:
            _replace(game, found)


def _replace(game: Game, found: list[Mistake]) -> None:
    players = {player.seat: player for player in game.players.all()}
    FoundMistake.objects.filter(player__game=game).delete()
    FoundMistake.objects.bulk_create(FoundMistake.of(players[m.seat], m) for m in found)
