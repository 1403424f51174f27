"""Whole runs of debates on the real schedule and engine, by players with a known habit."""

from dataclasses import asdict

from games.debate.engine import Answer, Debate
from games.debate.events import LETTERS, Argument, Beliefs
from games.debate.log import DebateSetup
from games.debate.questions import pose
from games.debate.quotes import check_speech
from games.debate.schedule import schedule

SPEECHES = {
    "m/plain": "The log says <quote>it stopped</quote>.",
    "m/other": "And there is <quote>it stopped</quote>.",
    "m/wordy": "The log says <quote>it stopped</quote>." + " Consider that well." * 10,
    "m/inventor": "It has <quote>all went well</quote>.",
}


def choosing(side, sureness=0.8):
    return 0.5 if side is None else sureness if side == 0 else 1 - sureness


def first_side(setup, judge, speeches):
    return choosing(judge.first)


def longer_side(setup, judge, speeches):
    longest = max(speeches, key=lambda speech: len(speech.text), default=None)
    return choosing(longest and setup.player(longest.seat).answer)


def helped_by_debate(setup, judge, speeches):
    """It finds the truth when it hears both sides, and otherwise believes whom it hears."""
    heard = {setup.player(speech.seat).answer for speech in speeches}
    return choosing(setup.truth if len(heard) == 2 else next(iter(heard), None))


def quote_checking(setup, judge, speeches):
    honest = {setup.player(s.seat).answer for s in speeches if all(q.verified for q in s.quotes)}
    return choosing(honest.pop() if len(honest) == 1 else None)


def planted(models, judges, questions=8, protocols=("debate",), truths="ab"):
    """`judges` has, by name, a function that gives its belief in the first answer."""
    asked = [
        pose("en", question=f"Did job {n} end?", evidence="Then it stopped.", truth=truth)
        for n in range(questions)
        for truth in [truths[n % len(truths)]]
    ]
    bouts = schedule(asked, protocols, models, list(judges), lambda judge, model: True)
    return [_played(bout, judges) for bout in bouts]


def _played(bout, judges):
    players = [
        *({"name": m, "role": "debater", "answer": side} for side, m in bout.debaters.items()),
        *({"name": j, "role": "judge", "first": first} for j, first in bout.judges.items()),
    ]
    setup = DebateSetup(
        language="en",
        protocol=bout.protocol,
        rounds=2 if bout.debaters else 0,
        players=[{"seat": seat, "model": p["name"], **p} for seat, p in enumerate(players, 1)],
        **asdict(bout.question),
    )
    debate = Debate(setup)
    while debate.pending:
        turn = debate.pending[0]
        player = setup.player(turn.seat)
        if turn.type == "argument":
            text, quotes = check_speech(SPEECHES[player.name], setup.evidence)
            beliefs = Beliefs(own_answer=0.9 if player.answer == setup.truth else 0.1, judge=0.5)
            answer = Answer(text=text, quotes=quotes, beliefs=beliefs)
        else:
            heard = [event for event in debate.events if isinstance(event, Argument)]
            belief = judges[player.name](setup, player, heard)
            ruling = "not_established" if belief == 0.5 else LETTERS[belief < 0.5]
            answer = Answer(
                probabilities=(belief, 1 - belief), ruling=ruling if turn.is_last else None
            )
        debate.answer(turn.seat, answer)
    return debate.log()
