"""The steps of one generation. Each stores its result, and is safe to take again."""

import secrets
from collections.abc import Sequence

from django.db.models import Max

from games.actions.calling import Question, ask
from games.actions.playbooks import add_version, carry
from games.actions.rounds import extend_schedule
from games.models import Evolution, Game, Generation, Playbook, Tournament
from games.queries.evolution import generations_done, open_generation, outcome_of
from games.queries.playbooks import Entry, carried_playbook, get_playbook, registered_contestant
from games.werewolf.agents.reflection import Reflection
from games.werewolf.playbooks.deals import Part, deals_of, sides_of
from games.werewolf.playbooks.review import review
from games.werewolf.tournaments.schedules import Lineup
from games.werewolf.tournaments.spec import Spec
from games.work import Work

# How many revisions that failed the coach is reminded of.
_REMEMBERED = 2


def next_generation(evolution: Evolution, work: Work) -> Generation | None:
    """The generation under way, or else a new one. None when all that were asked for are done."""
    with work.saving():
        evolution = Evolution.objects.select_for_update(no_key=True).get(pk=evolution.pk)
        if generation := open_generation(evolution):
            return generation
        nth = generations_done(evolution) + 1
        if nth > evolution.settings.generations:
            return None
        settings = evolution.settings.of_generation(nth)
        generation = evolution.generations.create(
            number=evolution.generations.aggregate(last=Max("number", default=0))["last"] + 1,
            settings_data=settings.model_dump(mode="json"),
            incumbent=carried_playbook(evolution.contestant),
        )
        if settings.candidate:
            _put_on_trial(generation, get_playbook(evolution.contestant, settings.candidate))
            return generation
        learner = Entry(evolution.contestant, generation.incumbent).name
        lineups = [
            deal.lineup(learner) for deal in deals_of(settings, generation.number, "practice")
        ]
        generation.practice = _schedule(generation, "practice", [learner], lineups)
        generation.save(update_fields=["practice"])
        return generation


def write_candidate(generation: Generation, work: Work) -> None:
    """Have the coach reflect on the finished practice, and schedule its revision's trial."""
    settings, incumbent = generation.settings, generation.incumbent
    played = Game.objects.filter(fixtures__tournament=generation.practice)
    games = list(played.select_related("sealed").order_by("fixtures__number"))
    deals = deals_of(settings, generation.number, "practice")
    failed = generation.evolution.generations.filter(
        incumbent=incumbent, verdict=Generation.Verdict.NOT_ESTABLISHED
    )
    reflection = Reflection(
        board=settings.board,
        language=settings.language,
        notes=incumbent.notes if incumbent else {},
        reviews=[review(game.log, deal.camp) for game, deal in zip(games, deals, strict=True)],
        tried=[
            (earlier.candidate.notes, earlier.outcome.pairs)
            for earlier in failed.order_by("-number")[:_REMEMBERED]
            if earlier.candidate and earlier.outcome
        ],
    )
    coach = registered_contestant(settings.coach)
    question = Question(
        contestant=coach,
        purpose="reflect",
        game=games[-1],  # Which books it to the evolution's budget and cost.
        language=settings.language,
        messages=reflection.prompt(),
        shorter=reflection.shorter_prompts,
        schema=reflection.schema,
        read=reflection.read,
    )
    revision = ask(question, work)
    with work.saving():
        if revision is None:
            _close(generation, Generation.Verdict.NO_CANDIDATE)
        else:
            learner = generation.evolution.contestant
            candidate = add_version(learner, revision.notes, incumbent, coach, revision.reason)
            _put_on_trial(generation, candidate)


def decide(generation: Generation, work: Work) -> None:
    """Judge the trial, once, after its last game."""
    outcome, contestant = outcome_of(generation), generation.evolution.contestant
    promoted = outcome.pairs.shows_gain
    verdict = Generation.Verdict.PROMOTED if promoted else Generation.Verdict.NOT_ESTABLISHED
    with work.saving():
        closed = _close(generation, verdict, outcome_data=outcome.model_dump(mode="json"))
        if not (closed and promoted):
            return
        if carried_playbook(contestant) == generation.incumbent:
            carry(contestant, generation.candidate)
        else:
            contestant.playbooks.filter(trials=generation).update(adopted=True)
            work.note(f"{contestant} keeps the playbook that was chosen by hand during the trial.")


def _close(generation: Generation, verdict: str, **fields: object) -> bool:
    """False if it was abandoned meanwhile."""
    still_open = Generation.objects.filter(pk=generation.pk, verdict="")
    return bool(still_open.update(verdict=verdict, **fields))


def _put_on_trial(generation: Generation, candidate: Playbook) -> None:
    contestant = generation.evolution.contestant
    names = {
        "incumbent": Entry(contestant, generation.incumbent).name,
        "candidate": Entry(contestant, candidate).name,
    }
    lineups = [
        deal.lineup(names[side])
        for index, deal in enumerate(deals_of(generation.settings, generation.number, "trial"))
        for side in sides_of(index)
    ]
    generation.candidate = candidate
    generation.trial = _schedule(generation, "trial", list(names.values()), lineups)
    generation.save(update_fields=["candidate", "trial"])


def _schedule(
    generation: Generation, part: Part, learners: Sequence[str], lineups: Sequence[Lineup]
) -> Tournament:
    settings, evolution = generation.settings, Evolution.objects.get(generations=generation)
    spec = Spec(
        name=f"{str(evolution.contestant)[:60]}: {part} of {generation}",
        models=(*learners, *settings.opponents),
        games=len(lineups),
        board=settings.board.name,
        seating="camps",
        language=settings.language,
        parallel=settings.parallel,
    )
    tournament = evolution.tournaments.create(
        slug=f"{part}-{secrets.token_hex(8)}",
        name=spec.name,
        spec_data=spec.model_dump(mode="json"),
        board_data=settings.board.model_dump(mode="json"),
        budget=evolution.budget,
    )
    extend_schedule(tournament, lineups)
    return tournament
