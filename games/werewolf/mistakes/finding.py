from collections.abc import Iterable

from games.core.mistakes import Mistake
from games.werewolf.mistakes.assertions import Assertion, claimed, verified
from games.werewolf.mistakes.contradictions import changed_claims, odd_ballots
from games.werewolf.mistakes.mistake import KINDS
from games.werewolf.mistakes.moves import invalid_replies, slips, wasted_moves
from games.werewolf.mistakes.statements import false_statements
from games.werewolf.moments.course import Course
from games.werewolf.moments.patterns import claims_by_patterns
from games.werewolf.rules.log import GameLog


def find_mistakes(log: GameLog, assertions: Iterable[Assertion] = ()) -> list[Mistake]:
    """The one list, in the order of the game. `assertions` are what a reader found in the words."""
    course = Course(log, claims_by_patterns(log))
    # One ballot is one mistake, however many names it has.
    moves = {found.seq: found for found in [*odd_ballots(course), *wasted_moves(course)]}
    read = filter(None, (verified(log, said) for said in assertions))
    statements = false_statements(log, read, map(claimed, course.claims))
    muddled = {found.seq for found in statements if found.kind == "two_stories"}
    found = [
        *slips(log),
        *(found for found in changed_claims(course) if found.seq not in muddled),
        *moves.values(),
        *invalid_replies(log),
        *statements,
    ]
    return sorted(found, key=lambda mistake: (mistake.seq, KINDS.index(mistake.kind)))
