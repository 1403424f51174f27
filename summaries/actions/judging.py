from contextlib import suppress
from dataclasses import asdict
from itertools import islice

from django.conf import settings

from games.actions.calling import Question, ask_together
from games.core.errors import Paused, WolfcastError
from games.core.players import is_same_model
from games.models import Contestant, Game, Player
from games.work import Work
from summaries.actions.appointing import appointed_judges
from summaries.judge.scoring import UNREADABLE, Mark, seat_question
from summaries.judge.transcript import Transcript
from summaries.kinds import telling_of
from summaries.models.judging import DebateScore


def panel_of(game: Game) -> list[Contestant]:
    """The judges who sat in a debate that was played here. They score it too."""
    seats = game.players.filter(role="judge").select_related("contestant")
    return list(dict.fromkeys(seat.contestant for seat in seats if seat.contestant))


def judge_debate(game: Game, work: Work) -> None:
    """Running it again asks nothing twice. A judge that fails does not stop the panel."""
    players = {player.seat: player for player in game.players.all()}
    judges = panel_of(game) or appointed_judges()
    if not judges:
        return
    debate = telling_of(game.any_log).transcript()
    judged = [player for player in players.values() if player.role != "judge"]
    played = {judge: any(_is_played_by(player, judge) for player in judged) for judge in judges}
    sitting = [j for j in judges if settings.WOLFCAST_JUDGE_OWN_GAMES or not played[j]]
    if len(sitting) > 1 and not debate.shared:
        # All at once. Below, each then finds its replies stored, or meets its own fault.
        with suppress(Paused):
            questions = (
                seat_question(j, game, debate, s) for j in sitting for s in debate.speakers
            )
            ask_together(questions, work, lambda *_: None)
    faults = []
    for done, judge in enumerate(judges):
        work.progress(done, len(judges))
        if judge not in sitting:
            work.note(
                f"{judge} played in this game, so it does not judge it. "
                "WOLFCAST_JUDGE_OWN_GAMES=true lets it."
            )
            continue
        try:
            marks = _ask(judge, game, debate, work)
        except Paused as fault:
            faults.append(fault)
        else:
            _store_marks(judge, played[judge], {players[seat]: marks[seat] for seat in marks}, work)
    if faults:
        # Not Paused, which would hold back the match's page until the judge is mended.
        raise WolfcastError("; ".join(map(str, faults)), faults[0].code)


def _is_played_by(player: Player, judge: Contestant) -> bool:
    return player.contestant_id == judge.pk or is_same_model(player.model, judge.model)


def _ask(judge: Contestant, game: Game, debate: Transcript, work: Work) -> dict[int, list[Mark]]:
    marks = {}

    def take(question: Question[list[Mark]], result: list[Mark] | None) -> None:
        assert question.seat is not None
        marks[question.seat] = result or UNREADABLE

    questions = (seat_question(judge, game, debate, seat) for seat in debate.speakers)
    # One goes ahead: a provider caches the record only once it has answered a call that holds it.
    ask_together(islice(questions, 1 if debate.shared else 0), work, take)
    ask_together(questions, work, take)
    return marks


def _store_marks(
    judge: Contestant, played: bool, marks: dict[Player, list[Mark]], work: Work
) -> None:
    scores = [
        DebateScore(player=player, judge=judge, judge_played=played, **asdict(mark))
        for player in marks
        for mark in marks[player]
    ]
    with work.saving():
        judge.debate_scores.filter(player__in=marks).delete()
        DebateScore.objects.bulk_create(scores)
    if void := sum(bool(score.void) for score in scores):
        unread = sum(score.void == "unreadable" for score in scores)
        causes = {"its replies could not be read": unread, "they lack true quotes": void - unread}
        why = ", or ".join(cause for cause, count in causes.items() if count)
        work.note(f"{judge}: {void} of {len(scores)} scores are void, because {why}.")
