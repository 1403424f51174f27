import pytest

from games.werewolf.rules.board import builtin_boards
from tests.support.foreign_games import arena, log_of, refusal
from tests.support.tables import chance_game


@pytest.mark.parametrize("board", builtin_boards())
def test_a_legal_game_is_sound(board):
    for seed in range(4):
        document = chance_game(board, seed).model_dump(mode="json")
        document["board"]["house_rules"] = True
        assert log_of(document).board.house_rules


@pytest.mark.parametrize(
    ("seq", "change", "reason"),
    [
        (1, {"seat": 4}, "seat 4 is a villager"),
        (2, {"seen_by": "all"}, "it is secret"),
        (3, {"result": "village"}, "seat 3 is a werewolf"),
        (5, {"target": 4}, "nothing before it brings seat 4 a death by knife"),
        (6, {"seat": 5}, "seat 5 is dead"),
        (6, {"round": 0}, "it is dated before"),
        (6, {"seen_by": []}, "it is public"),
        (11, {"target": 1}, "seat 1 does not have the most votes"),
        (11, {"ballots": []}, "it does not show the ballots"),
        (12, {"target": 5}, "seat 5 is dead already"),
        (13, {"winner": "wolves"}, "the winner of wolves_out is village"),
        (13, {"winner": "wolves", "win_type": "parity"}, "parity is not reached"),
    ],
)
def test_house_rules_excuse_no_absurdity(seq, change, reason):
    document = log_of(arena()).model_dump(mode="json")
    document["events"][seq - 1] |= change
    message = refusal(document)
    assert f"event {seq} (" in message
    assert reason in message
