"""Gets a contest's pending decisions answered, and stores each answer as it arrives."""

from collections.abc import Callable
from typing import TypeVar

from django.db import IntegrityError, transaction

from games.actions.calling import Question, ask_together
from games.core.decisions import Contest, D
from games.core.records import Record
from games.models.answer import StoredAnswer
from games.models.game import Game
from games.work import Work

A = TypeVar("A", bound=Record)


def store_answer(game: Game, step: int, seat: int, answer: A) -> A:
    """Store a legal answer. The first one for a decision stands, and is returned."""
    decision = {"game": game, "step": step, "seat": seat}
    # Not get_or_create, whose search nearly always finds nothing, and costs more than the insert.
    try:
        with transaction.atomic():
            stored = StoredAnswer.objects.create(**decision, answer=answer.model_dump(mode="json"))
    except IntegrityError:
        stored = StoredAnswer.objects.get(**decision)
    return answer.model_validate(stored.answer)


def answer_step(
    game: Game,
    contest: Contest[D, A],
    work: Work,
    respond: Callable[[D], A | Question[A] | None],
    unusable: A,
) -> bool:
    """Answer what is pending, asking all models at once. False if it is over or waits for people.

    `respond` gives a bot's answer, a model's question, or None for a person or an agent. A model
    that gives nothing usable has answered `unusable`.
    """

    def take(seat: int | None, answer: A | None) -> None:
        assert seat is not None
        with work.saving():
            # Inside the transaction, so that an answer which the contest refuses is not kept.
            contest.answer(seat, store_answer(game, contest.step, seat, answer or unusable))
        work.advanced()

    responses = {decision.seat: respond(decision) for decision in contest.pending}
    questions = []
    for seat, response in responses.items():
        if isinstance(response, Question):
            questions.append(response)
        elif response is not None:
            take(seat, response)
    ask_together(questions, work, lambda question, answer: take(question.seat, answer))
    return any(response is not None for response in responses.values())
