from collections.abc import Iterator

from games.werewolf.mistakes.assertions import Assertion
from games.werewolf.mistakes.mistake import Mistake
from games.werewolf.moments.course import Course
from games.werewolf.rules.events import Action


def false_statements(course: Course, assertions: list[Assertion]) -> Iterator[Mistake]:
    """The first time that a seat claims a role which it was not dealt."""
    told = set()
    for said in assertions:
        event = course.log.event(said.seq)
        assert isinstance(event, Action)
        own = course.roles[event.seat]
        if said.role and said.role != own and (event.seat, said.role) not in told:
            told.add((event.seat, said.role))
            yield Mistake(
                *("misremembered", event.seat, said.seq, said.quote),
                standing="not_established",
                said_in=said.said_in,
                topic=said.topic,
                stated=said.role,
                known=own,
            )
