"""The mistakes that turn a game. Finding mistakes is the work of `games.werewolf.mistakes`."""

from collections.abc import Iterator

from games.werewolf.moments.course import Course, voters
from games.werewolf.moments.moment import Moment
from games.werewolf.rules.roles import camp_of

# Those in which a seat has a plain fact wrong. The others may be tactics, or bear on no vote.
_TELLING = ("misremembered", "invented", "wasted_move")


def costly_mistakes(course: Course) -> Iterator[Moment]:
    """A seat errs while the game is open, its camp pays at that day's vote, and then loses.

    The price is the seat itself, or the ally that it was wrong about and voted for.
    """
    for tally in course.votes:
        if not (death := course.exile(tally)):
            continue
        out, camp = death.target, camp_of(course.roles[death.target])
        if course.log.outcome.winner in (camp, None) or course.is_decided(tally.seq):
            continue
        for mistake in course.mistakes:
            event, seat = course.log.event(mistake.seq), mistake.seat
            today = (event.round, event.phase) == (tally.round, "day") and event.seq < tally.seq
            if not (today and mistake.standing == "mistake" and mistake.kind in _TELLING):
                continue
            own_fall = seat == out and mistake.kind != "wasted_move"
            pushed = mistake.target == out and seat in voters(tally)
            if own_fall or (pushed and camp_of(course.roles[seat]) == camp):
                # A ballot is told with its count.
                first, last = (tally.seq, death.seq) if event.type == "ballot" else (event.seq,) * 2
                events = (event.seq, *mistake.against, tally.seq, death.seq)
                yield Moment("costly_mistake", first, last, events, seat, out, mistake=mistake)
                break
