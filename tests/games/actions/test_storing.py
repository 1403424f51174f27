import pytest

from games.actions.storing import store_log
from games.models import Belief, Event, Game, SealedLog
from games.models.sealed import SealedError
from games.werewolf.rules.events import Action, Death
from tests.support.tables import chance_game

pytestmark = pytest.mark.django_db


@pytest.fixture
def log():
    return chance_game()


@pytest.fixture
def game(log):
    return store_log(log, Game.Origin.IMPORTED)[0]


def test_a_stored_game_gives_its_log_back_and_can_be_queried(game, log):
    assert Game.objects.get().log == log
    assert game.players.filter(camp="wolves").count() == 3
    deaths = game.events.filter(type="death", public=False).values_list("target", "kind")
    assert list(deaths) == [(death.target, death.cause) for death in log.events_of(Death)]
    assert Belief.objects.filter(event__game=game).count() == 8 * len(log.events_of(Action))


def test_the_same_game_is_stored_once(game, log):
    assert store_log(log, Game.Origin.PLAYED) == (game, False)
    assert store_log(chance_game(seed=2), Game.Origin.PLAYED)[1]


@pytest.mark.parametrize(
    "change",
    [
        lambda game: game.sealed.save(),
        lambda game: game.sealed.delete(),
        lambda game: SealedLog.objects.update(document="{}"),
        lambda game: game.events.update(text="lie"),
        lambda game: game.events.all().delete(),
        lambda game: Belief.objects.first().save(),
    ],
)
def test_a_finished_log_cannot_be_changed(game, change):
    with pytest.raises(SealedError):
        change(game)


def test_deleting_a_game_takes_its_log_along(game):
    game.delete()
    assert not (SealedLog.objects.exists() or Event.objects.exists() or Belief.objects.exists())
