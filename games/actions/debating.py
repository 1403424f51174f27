"""Lay debates out and start them. `advance_game` plays them, as it does any game."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice

from django.conf import settings
from django.db import transaction

from games.actions.calling import Question
from games.actions.contestants import contestant_for
from games.actions.seating import distinct_names
from games.actions.storing import create_game
from games.core.errors import Paused, WolfcastError
from games.core.languages import Language, written_language
from games.core.players import PERSON, is_bot, is_same_model
from games.debate.engine import INVALID_REPLY, Answer, Debate, Turn
from games.debate.log import DebateSetup, Player, Protocol
from games.debate.prompting import prompt, prompt_version, reply_schema
from games.debate.questions import DebateQuestion
from games.debate.reading import read_answer
from games.debate.rehearsal import rehearse
from games.debate.schedule import Bout, schedule
from games.debate.views import view_of
from games.llm.library import provider_of
from games.llm.limits import context_of
from games.models import Budget, Contestant, Game
from games.queries.contestants import find_contestant

MAX_DEBATES = 10_000
MAX_JUDGES = 9


@dataclass(frozen=True)
class PlannedDebate:
    setup: DebateSetup
    # By seat. A model that is not registered yet is unsaved.
    contestants: Mapping[int, Contestant]


def models_named(names: Iterable[str]) -> list[Contestant]:
    """Registers nothing: a new model comes back unsaved."""
    found: dict[str, Contestant] = {}
    for name in names:
        if is_bot(name.lower()) or name.lower() == PERSON:
            raise WolfcastError(f"{name!r} is no language model, so it cannot debate or judge")
        contestant = find_contestant(name) or Contestant(name=name, model=name)
        contestant.require_model()
        provider_of(contestant.model)
        if found.setdefault(contestant.name.casefold(), contestant) is not contestant:
            raise WolfcastError(f"{contestant.name} is named twice")
    return list(found.values())


def plan_debates(
    questions: Sequence[DebateQuestion],
    models: Sequence[Contestant],
    judges: Sequence[Contestant],
    *,
    protocols: Sequence[Protocol],
    rounds: int,
    language: Language,
    most: int = MAX_DEBATES,
) -> list[PlannedDebate]:
    """Every debate that these settings ask for. It stores nothing."""
    if not models and set(protocols) != {"direct"}:
        raise WolfcastError(
            "name the models that argue: only the protocol direct needs none", "no_debaters"
        )
    if not 1 <= len(judges) <= MAX_JUDGES:
        raise WolfcastError(
            f"a debate takes 1 to {MAX_JUDGES} judges, not {len(judges)}", "judge_count"
        )
    known = {contestant.name: contestant for contestant in (*models, *judges)}

    def may_judge(judge: str, debater: str) -> bool:
        own = is_same_model(known[judge].model, known[debater].model)
        return not own or bool(settings.WOLFCAST_JUDGE_OWN_GAMES)

    debaters, panel = ([contestant.name for contestant in group] for group in (models, judges))
    bouts = list(islice(schedule(questions, protocols, debaters, panel, may_judge), most + 1))
    if len(bouts) > most:
        raise WolfcastError(
            f"that is more than {most:,} debates: take fewer questions or models",
            "too_many_debates",
        )
    return [_planned(bout, known, rounds, language) for bout in bouts]


def _planned(
    bout: Bout, known: Mapping[str, Contestant], rounds: int, language: Language
) -> PlannedDebate:
    if not bout.judges:
        sides = " against ".join(dict.fromkeys(bout.debaters.values()))
        raise WolfcastError(
            f"nobody can judge {sides}, since no model judges itself: name a judge that is "
            "another model, or set WOLFCAST_JUDGE_OWN_GAMES=true",
            "no_judge",
        )
    duties = [(name, {"role": "debater", "answer": side}) for side, name in bout.debaters.items()]
    duties += [(name, {"role": "judge", "first": side}) for name, side in bout.judges.items()]
    seated = {seat: known[name] for seat, (name, _duty) in enumerate(duties, 1)}
    names = distinct_names({seat: str(contestant) for seat, contestant in seated.items()})
    players = [
        Player.model_validate(dict(duty, seat=seat, name=names[seat], model=seated[seat].model))
        for seat, (_name, duty) in enumerate(duties, 1)
    ]
    setup = DebateSetup(
        language=language,
        prompt_version=prompt_version(),
        protocol=bout.protocol,
        rounds=rounds if bout.debaters else 0,
        players=tuple(players),
        **vars(bout.question),
    )
    return PlannedDebate(setup, seated)


def require_room(debate: PlannedDebate) -> None:
    """Refuse a debate that would outgrow a model's context, since nothing in it is ever cut."""
    setup = debate.setup
    contexts = {seat: context_of(model.endpoint) for seat, model in debate.contestants.items()}
    for seat, calls in rehearse(setup).items() if any(contexts.values()) else ():
        if (context := contexts[seat]) and calls[-1].read > context:
            reads = setup.evidence and setup.player(seat).role == "debater"
            raise Paused(
                f"the question {setup.question_id or setup.question[:60]!r} does not fit "
                f"{debate.contestants[seat]}: with {'its evidence and ' if reads else ''}the "
                f"speeches it takes about {calls[-1].read:,} tokens, and the model reads "
                f"{context:,}",
                "request_rejected",
            )


@transaction.atomic
def start_debates(debates: Sequence[PlannedDebate], budget: Budget | None = None) -> list[Game]:
    models = {model.name: model for debate in debates for model in debate.contestants.values()}
    saved = {name: model if model.pk else contestant_for(name) for name, model in models.items()}
    games = [create_game(debate.setup, budget=budget) for debate in debates]
    for game, debate in zip(games, debates, strict=True):
        for seat, model in debate.contestants.items():
            game.players.filter(seat=seat).update(contestant=saved[model.name])
    return games


class DebatePlay:
    """A stored debate, as `advance_game` takes it forwards."""

    unusable = INVALID_REPLY
    prompt_version = staticmethod(prompt_version)

    def __init__(self, game: Game) -> None:
        players = game.players.select_related("contestant")
        self._game = game
        self._models = {player.seat: player.contestant for player in players if player.contestant}
        self.contest = Debate(DebateSetup.model_validate(game.setup))
        stored = [
            (row.step, row.seat, Answer.model_validate(row.answer)) for row in game.answers.all()
        ]
        self.contest.replay(stored)
        if not stored:
            # The desk cannot look a model up, so this is the first chance for one started there.
            require_room(PlannedDebate(self.contest.setup, self._models))

    def respond(self, turn: Turn) -> Question[Answer]:
        view = view_of(self.contest, turn)
        return Question(
            contestant=self._models[turn.seat],
            language=written_language(view.language),
            messages=prompt(view),
            schema=reply_schema(view),
            read=partial(read_answer, setup=self.contest.setup, turn=turn),
            purpose="play",
            game=self._game,
            seat=turn.seat,
            key=f"{self.contest.step}:{turn.seat}",
            one_of_many=True,
        )

    def progress(self) -> tuple[int, int]:
        return self.contest.step - 1, self.contest.steps
