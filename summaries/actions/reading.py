from collections.abc import Sequence

from games.actions.calling import Question, ask_together
from games.core.records import Record
from games.logs import AnyLog
from games.models import Contestant, Game
from games.werewolf.mistakes import Mistake
from games.work import Work
from summaries.actions.appointing import appointed_checker, appointed_reader
from summaries.factcheck.checker import Finding
from summaries.kinds import Telling, telling_of
from summaries.models.mistakes import FoundMistake, Reading


def read_game(game: Game, work: Work) -> bool:
    """Have the reader read the game, and say whether it did. A second run asks nothing twice."""
    reader = appointed_reader()
    assertions = read_log(reader, game.any_log, work, game) if reader else None
    if reader is None or assertions is None:
        return False
    store_reading(game, reader.model, assertions, work)
    return True


def read_log(
    reader: Contestant, log: AnyLog, work: Work, game: Game | None = None
) -> list[Record] | None:
    """None if there is nothing to read, or a seat stays unread: it would pass for faultless."""
    telling = telling_of(log)
    questions = list(telling.reader_questions(reader, game))
    replies: dict[int, list[Record] | None] = {}

    def take(question: Question[list[Record]], found: list[Record] | None) -> None:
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
    findings = [said for seat in sorted(replies) for said in replies[seat] or ()]
    return _confirmed(reader, telling, findings, work, game)


def _confirmed(
    reader: Contestant, telling: Telling, findings: list[Record], work: Work, game: Game | None
) -> list[Record]:
    """What is only the reader's opinion goes to the checker, and is dropped if that denies it."""
    cases = {n: case for n, said in enumerate(findings) if (case := telling.doubt_about(said))}
    kept = dict(enumerate(findings))

    def take(question: Question[Finding], finding: Finding | None) -> None:
        n = int(question.key)
        if finding and finding.outcome == "supported":
            kept[n] = kept[n].model_copy(update={"confirmed": True})
        elif finding and finding.outcome == "contradicted":
            del kept[n]

    if cases and (checker := appointed_checker(reader)):
        ask_together([checker.question(cases[n], game=game, key=str(n)) for n in cases], work, take)
    return list(kept.values())


def store_reading(game: Game, reader: str, assertions: Sequence[Record], work: Work) -> None:
    """Keep what a reader found, in place of any earlier reader's, and the mistakes that follow."""
    found = telling_of(game.any_log).mistakes(assertions)
    fields = {"reader": reader, "assertions": [said.model_dump() for said in assertions]}
    with work.saving():
        Reading.objects.update_or_create(game=game, defaults=fields)
        _replace(game, found)


def store_mistakes(game: Game, work: Work) -> None:
    """Find the game's mistakes again, with what its reader found, if it had one. Asks nobody."""
    read = Reading.objects.filter(game=game).values_list("assertions", flat=True).first() or []
    telling = telling_of(game.any_log)
    found = telling.mistakes(map(telling.finding.model_validate, read))
    with work.saving():
        reading, _ = Reading.objects.select_for_update().get_or_create(game=game)
        # Otherwise a reader has finished meanwhile, and has stored a fuller list.
        if reading.assertions == read:
            _replace(game, found)


def _replace(game: Game, found: list[Mistake]) -> None:
    players = {player.seat: player for player in game.players.all()}
    FoundMistake.objects.filter(player__game=game).delete()
    FoundMistake.objects.bulk_create(FoundMistake.of(players[m.seat], m) for m in found)
