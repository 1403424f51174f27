"""What the table of an imported game was told reaches its listeners, its writer and its scores."""

from games.werewolf.rules import events as ev
from games.werewolf.scoring.deals import Holds
from games.werewolf.scoring.knowledge import ROLES_OF, knowledge_of
from media.script import script_of
from summaries.writer.brief import Brief
from tests.support.foreign_games import log_of, mafia
from tests.support.voices import plain_story

LOG = log_of(mafia(secrets=False))


def test_the_narrator_tells_it():
    told = " ".join(line.text for line in script_of(LOG, plain_story("en")))
    assert "to Seat 1. Why is that?" in told
    assert "Seat 5 was attacked, and saved." in told
    assert "Seat 2 was the seer. A will is read out: Seat 1 is a wolf!" in told


def test_the_writer_is_given_it():
    record = " ".join(next(Brief(LOG, ()).contexts())["record"])
    for words in ('"Why is that?" (said to ', "was attacked and saved", "last check public"):
        assert record.count(words) == 1


def test_a_will_is_known_to_all_from_then_on():
    first, *_, last = (b.seq for b in LOG.events_of(ev.Ballot) if b.seat == 6)
    known, wolf = knowledge_of(LOG, 6), Holds(1, ROLES_OF["wolves"])
    assert wolf not in [fact.constraint for fact in known[first].facts]
    assert wolf in [fact.constraint for fact in known[last].facts]
