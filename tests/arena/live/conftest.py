import pytest

from tests.support.live import clock, next_turns  # noqa: F401


@pytest.fixture
def move(client):
    def post(seat, turn, **fields):
        url, body = f"{seat.get_absolute_url()}move/", {"turn": turn.number, **fields}
        return client.post(url, body, content_type="application/json")

    return post


@pytest.fixture
def finish(clock, move):  # noqa: F811
    """Plays the game to its end, with the people passing."""

    def play_out(*seats):
        while turns := next_turns(clock, *seats):
            for seat, turn in turns:
                move(seat, turn)
        seats[0].table.game.refresh_from_db()
        return seats[0].table.game

    return play_out
