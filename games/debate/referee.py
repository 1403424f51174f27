"""Holds a finished log against its protocol, by giving its answers to the engine again."""

from games.core.decisions import IllegalAnswer
from games.core.errors import RuleBreach
from games.debate.engine import Answer, Debate
from games.debate.events import Action, Argument, Review
from games.debate.log import DebateLog
from games.debate.quotes import folded, is_in


def is_refereed(log: DebateLog) -> bool:
    """Other projects' debates plan no rounds, and follow rules of their own."""
    return log.rounds is not None


def referee(log: DebateLog) -> None:
    """Raise RuleBreach at the first event that the protocol would not have made."""
    if not is_refereed(log):
        for argument in log.events_of(Argument):
            _check_true_quotes(argument, log.evidence)
        return
    debate = Debate(log)
    for event in log.events:
        if isinstance(event, Review):
            continue
        if isinstance(event, Argument):
            _check_quotes(event, log.evidence)
        try:
            if isinstance(event, Action):
                _replay(debate, event)
            elif debate.pending:
                raise IllegalAnswer(f"seat {debate.pending[0].seat} has yet to speak")
            elif event != debate.events[-1].model_copy(update={"seq": event.seq}):
                raise IllegalAnswer("the verdict is not that of the panel's majority")
        except IllegalAnswer as error:
            raise RuleBreach(f"event {event.seq}: {error}", event.seq) from None


def _replay(debate: Debate, event: Action) -> None:
    if debate.pending and (event.round, event.step) != (debate.pending[0].round, debate.step):
        turn = debate.pending[0]
        raise IllegalAnswer(f"seat {turn.seat} is due, in round {turn.round} at step {debate.step}")
    debate.answer(event.seat, Answer.model_validate(event.model_dump()))


def _check_quotes(event: Argument, evidence: str) -> None:
    for quote in event.quotes:
        if quote.text not in event.text:
            fault = "is not in the speech"
        # A log may be passed on without its evidence, and then nothing can be checked.
        elif evidence and quote.verified != is_in(quote.text, evidence):
            fault = "is not in the evidence" if quote.verified else "is true, and marked as false"
        else:
            continue
        raise RuleBreach(f"event {event.seq}: the quote {quote.text[:60]!r} {fault}", event.seq)


def _check_true_quotes(event: Argument, evidence: str) -> None:
    """Under other rules a quote may end within a word, but a true one is still in the evidence."""
    for quote in event.quotes:
        found = is_in(quote.text, evidence) or folded(quote.text) in folded(evidence)
        if evidence and quote.verified and not found:
            fault = f"the quote {quote.text[:60]!r} is not in the evidence"
            raise RuleBreach(f"event {event.seq}: {fault}", event.seq)
