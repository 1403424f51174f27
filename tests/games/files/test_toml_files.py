import pytest

from games.core.errors import WolfcastError
from games.queries.boards import find_board
from games.queries.playbooks import read_notes
from games.queries.tournaments import read_tournament

READERS = {
    "board": lambda path, note: find_board(str(path), note),
    "tournament": read_tournament,
    "playbook": read_notes,
}


@pytest.mark.parametrize("read", READERS.values(), ids=READERS)
@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("a = " + "[" * 5000 + "]" * 5000, "not valid TOML: it is nested too deeply"),
        ("a." * 5000 + "a = 1", "not valid TOML: it is nested too deeply"),
        ("a = " + "9" * 5000, "not valid TOML"),
        ("a: 1", "not valid TOML: .*line 1"),
        ("#" * 200_001, "the file is over the limit of 200,000 bytes"),
    ],
    ids=["brackets", "dots", "digits", "yaml", "size"],
)
def test_every_kind_of_file_gets_the_same_refusal(tmp_path, read, content, reason):
    (path := tmp_path / "mine.toml").write_text(content)
    with pytest.raises(WolfcastError, match=f"mine.toml: {reason}"):
        read(path, pytest.fail)


def test_a_tournament_and_its_board_each_tell_their_encoding(tmp_path):
    cup = 'name = "狼人殺"\nmodels = ["bot", "bot/random"]\ngames = 2\nboard = "own.toml"\n'
    (tmp_path / "cup.toml").write_text(cup, "big5")
    (tmp_path / "own.toml").write_text("[roles]\nwerewolf\xa0= 1\nseer = 1\nvillager = 3", "utf-16")
    notes = []
    spec, board = read_tournament(tmp_path / "cup.toml", notes.append)
    assert (spec.name, board.name, board.size) == ("狼人殺", "own", 5)
    assert "cup.toml: read as BIG5" in notes[0]
    assert "own.toml: read as UTF-16" in notes[1]


def test_a_file_copied_with_its_code_fence_is_read(tmp_path):
    (path := tmp_path / "notes.toml").write_text('```toml\nseer = "Say `it`."\n```\n')
    assert read_notes(path, pytest.fail) == {"seer": "Say `it`."}
