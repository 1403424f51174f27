"""Games in which seats have plain facts wrong, with the mistakes that a reading of them gives."""

from games.werewolf.mistakes import Mistake, find_mistakes
from games.werewolf.rules.events import Ballot, Check, Speech
from tests.support.tables import chance_game


def with_mistakes(log):
    """Speakers err about whom they then vote for: a seer in its check, others in a death."""
    events, mistakes = list(log.events), []
    for speech in log.events_of(Speech):
        later = (b for b in log.events_of(Ballot) if b.seat == speech.seat and b.seq > speech.seq)
        target = next((ballot.target for ballot in later if ballot.kind == "exile"), None)
        if not target or "wolf" in log.roles[target]:
            continue
        kind, topic, thought = "invented", "dead", f"Seat {target} is dead."
        if log.roles[speech.seat] == "seer":
            kind, topic, thought = "misremembered", "checked", f"I checked seat {target}: a wolf."
        elif speech.seq % 3:
            continue
        events[speech.seq - 1] = speech.model_copy(update={"reasoning": thought})
        about = {"said_in": "thought", "target": target, "topic": topic}
        mistakes.append(Mistake(kind, speech.seat, speech.seq, thought, **about))
    return log.model_copy(update={"events": tuple(events)}), mistakes


def games_with_mistakes(language):
    for seed in range(40):
        yield with_mistakes(chance_game("standard-9", seed, language=language))
    for seed in WASTED_VOTES:
        log = chance_game("standard-9", seed, language=language)
        yield log, find_mistakes(log)


# Games of chance in which the seer's vote for its own good costs the village.
WASTED_VOTES = (60, 104)


def store_found(game, mistakes, reader="careful-reader"):
    """What a reading of the game leaves behind."""
    from summaries.models import FoundMistake, Reading

    players = {player.seat: player for player in game.players.all()}
    Reading.objects.update_or_create(game=game, defaults={"reader": reader})
    FoundMistake.objects.filter(player__game=game).delete()
    FoundMistake.objects.bulk_create(FoundMistake.of(players[m.seat], m) for m in mistakes)


def misremembered_check(log, quote="I checked seat 2: a wolf."):
    """The seer's first speech gets its first check wrong."""
    check = log.events_of(Check)[0]
    speech = next(speech for speech in log.events_of(Speech) if speech.seat == check.seat)
    wrong = "village" if check.result == "wolves" else "wolves"
    about = {"target": check.target, "topic": "checked", "stated": wrong, "known": check.result}
    return Mistake(
        "misremembered", check.seat, speech.seq, quote, (check.seq,), said_in="thought", **about
    )
