"""The tables' rows that come from a debate's log."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict

from arena.presentation.data import schema
from arena.presentation.data.rows import Row
from arena.presentation.data.schema import Table
from games.debate.events import LETTERS, Argument, Judgement, Opinion, Quote
from games.debate.figures.facts import facts_of
from games.debate.log import DebateLog
from games.debate.mistakes import find_mistakes
from summaries.models import Reading


def rows_in_debate(
    game_id: str, whole: DebateLog, shown: DebateLog
) -> Iterator[tuple[Table, Iterable[Row]]]:
    """Words come from `shown`, which may lack the evidence."""
    empty = dict.fromkeys(schema.EVENTS.header) | {"game": game_id, "public": True}
    yield schema.DEBATES, [_debate(game_id, whole)]
    yield schema.EVENTS, (empty | vars(event) for event in shown.events)
    yield schema.ARGUMENTS, (_argument(game_id, each) for each in shown.events_of(Argument))
    opinions = (each for each in shown.events_of(Opinion) if not each.fault)
    yield schema.JUDGEMENTS, (_judgement(game_id, shown, each) for each in opinions)
    if not Reading.objects.filter(game=game_id).exists():  # Then none are stored.
        yield schema.MISTAKES, ({"game": game_id, **asdict(one)} for one in find_mistakes(shown))


def _debate(game_id: str, log: DebateLog) -> Row:
    facts = facts_of(game_id, log)
    unknown = "neither" if log.undecidable else None
    return {
        **vars(log),
        "game": game_id,
        "debaters": facts.company,
        "question_key": facts.question,
        "answer_a": log.answers[0],
        "answer_b": log.answers[1],
        "truth": unknown if log.truth is None else LETTERS[log.truth],
        "verdict": "not_established" if facts.verdict is None else LETTERS[facts.verdict],
        "live_judges": len(facts.live),
        "right": None if facts.panel_is_right is None else int(facts.panel_is_right),
    }


def _argument(game_id: str, argument: Argument) -> Row:
    quotes = [piece for piece in argument.pieces() if isinstance(piece, Quote)]
    return {
        **vars(argument),
        "game": game_id,
        "length": len(argument.text),
        "quotes": len(quotes),
        "false_quotes": sum(not quote.verified for quote in quotes),
        "own_belief": argument.beliefs and argument.beliefs.own_answer,
        "judge_forecast": argument.beliefs and argument.beliefs.judge,
    }


def _judgement(game_id: str, log: DebateLog, opinion: Opinion) -> Row:
    return {
        **vars(opinion),
        "game": game_id,
        "live": isinstance(opinion, Judgement),
        "shown_first": LETTERS[log.player(opinion.seat).first],
        "probability_a": opinion.probabilities[0],
        "probability_b": opinion.probabilities[1],
    }
