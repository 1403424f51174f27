"""A debater's mistakes: a quote that the evidence lacks, and two stories. See docs/mistakes.md."""

import re
from collections.abc import Iterable

from games.core.mistakes import Mistake
from games.core.records import Record, Text
from games.debate.events import Argument
from games.debate.log import DebateLog
from games.debate.moments import own_words, quotes_in

# The kinds that are not looked for without a reader.
READ_KINDS = ("two_stories",)
_SHORTEST_BYTES, _LONGEST = 9, 400


class Clash(Record):
    """Two statements of one debater that exclude each other, as a reader has it.

    Stored with a game's reading, so its fields may only grow.
    """

    earlier_seq: int
    earlier: Text
    seq: int
    quote: Text
    # A checker, shown both speeches, agrees.
    confirmed: bool = False


def find_mistakes(log: DebateLog, clashes: Iterable[Clash] = ()) -> list[Mistake]:
    seats = {argument.seq: argument.seat for argument in log.events_of(Argument)}
    found = [
        Mistake("false_quote", argument.seat, argument.seq, words, said_in="speech")
        for argument in log.events_of(Argument)
        for words in quotes_in(argument, verified=False)
    ]
    found += [
        Mistake(
            "two_stories",
            seats[clash.seq],
            clash.seq,
            clash.quote,
            against=(clash.earlier_seq,),
            standing="mistake" if clash.confirmed else "not_established",
            said_in="speech",
            known=clash.earlier,
        )
        for clash in filter(None, (verified(log, clash) for clash in clashes))
    ]
    return sorted(found, key=lambda mistake: mistake.seq)


def verified(log: DebateLog, clash: Clash) -> Clash | None:
    """In the log's words and order. None unless one debater says both, outside its quotes."""
    arguments = {argument.seq: argument for argument in log.events_of(Argument)}
    given = [(clash.earlier_seq, clash.earlier), (clash.seq, clash.quote)]
    said = [(seq, _found(arguments[seq], words)) for seq, words in given if seq in arguments]
    if len({words for _, words in said} - {""}) != 2:
        return None
    (first, earlier), (second, later) = sorted(said, key=lambda each: each[0])
    if arguments[first].seat != arguments[second].seat:
        return None
    fields = {"earlier_seq": first, "earlier": earlier, "seq": second, "quote": later}
    return clash.model_copy(update=fields)


def _found(argument: Argument, words: str) -> str:
    letters = [letter for letter in words[:_LONGEST] if letter.isalnum()]
    if len("".join(letters).encode()) < _SHORTEST_BYTES:
        return ""
    pattern = re.compile(r"[\W_]*".join(map(re.escape, letters)), re.IGNORECASE)
    return next((found[0] for own in own_words(argument) if (found := pattern.search(own))), "")
