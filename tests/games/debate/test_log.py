import pytest

from games.actions.storing import store_log
from games.core.errors import LogError, WolfcastError
from games.debate.events import Quote
from games.logs import parse_any_log
from games.models import Game
from games.queries.scores import games_to_score
from tests.support.debates import debate_log


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda log: log["events"].pop(), "unfinished"),
        (lambda log: log["events"][1].update(seat=3), "seat 3, which is no debater"),
        (lambda log: log["events"][1].update(text="Other words"), "no such quote"),
        (lambda log: log["events"][0].update(probabilities=[0.7, 0.7]), "add up to 1"),
        (lambda log: log["players"][1].update(answer=0), "each with its own answer"),
        (lambda log: log.update(version=2), "upgrade Wolfcast"),
    ],
)
def test_a_wrong_log_is_refused_with_its_cause(spoil, cause):
    document = debate_log().model_dump(mode="json")
    spoil(document)
    with pytest.raises(LogError, match=cause):
        parse_any_log(document)


def test_an_argument_is_cut_at_its_quotes():
    before, quote, after = debate_log().event(3).pieces()
    assert (before, after) == ("The output says “", "” and that settles it.")
    assert quote == Quote(text="The last one timed out.", verified=True, start=17)


@pytest.mark.django_db
def test_a_debate_is_stored_once_and_never_taken_for_werewolf():
    log = debate_log()
    game, _ = store_log(log, Game.Origin.IMPORTED)
    assert store_log(log, Game.Origin.IMPORTED) == (game, False)
    game = Game.objects.get()
    assert (game.any_log, game.winner, game.board) == (log, "b", "debate")
    assert games_to_score() == []
    with pytest.raises(WolfcastError, match="needs werewolf"):
        _ = game.log
