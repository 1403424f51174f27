import gzip
import json
import tarfile

import pytest

from games.files import limits
from games.importers import read_files, read_paths
from tests.support import foreign_games as made_up
from tests.support.foreign_games import as_bytes, log_of, refusal, zipped
from tests.support.tables import chance_game

GAME = as_bytes(made_up.aiwolf())
ARENA, THOUGHTS = as_bytes(made_up.arena()), as_bytes(made_up.arena_reasoning())
SAVED = {
    "bom and crlf": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "gb18030": lambda text: text.encode("gb18030"),
    "gzip": lambda text: gzip.compress(text.encode()),
    "gzip in a zip": lambda text: zipped({"a/b.gz": gzip.compress(text.encode())}),
}
CLUTTER = {
    "README.md": b"[![badge](a.svg)](b)\n# Games",
    "LICENSE": b"MIT",
    "cover.png": b"\x89PNG\r\n\x1a\n\0\0",
    "notes.docx": zipped({"word/document.xml": b"<xml/>"}),
    ".DS_Store": b"\0\0\0\1Bud1",
    "__MACOSX/._one.log": b"\0\5\x16\7",
}


def written(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_a_file_saved_again_is_the_same_game(save):
    native = chance_game("quick-6").model_dump(mode="json")
    for game in [native, *(make() for make in made_up.FORMATS.values())]:
        text = game
        if not isinstance(game, str):
            text = json.dumps(game, ensure_ascii=False, indent=2, sort_keys=True)
        assert log_of(save(text)) == log_of(game)


@pytest.mark.parametrize("game", [ARENA, GAME], ids=["json", "lines"])
def test_a_game_copied_with_its_code_fence_is_read(game):
    assert log_of(b"```json\n" + game + b"\n```\n") == log_of(game)


def test_games_bundled_in_a_way_that_is_not_read_get_the_cure():
    assert "line 2, column 1: a second JSON document begins: save each" in refusal(b"{}\n{}\n")
    assert "is a list, not a game: save each" in refusal(b"[%s, %s]" % (ARENA, ARENA))
    assert "tar archive: unpack" in refusal(gzip.compress(tarfile.TarInfo("a.json").tobuf()))


def test_a_zip_goes_on_after_a_bad_file_and_passes_over_clutter():
    archive = zipped({"a.json": ARENA[:70], "b.json": b"{}", "游戏/one.txt": GAME, **CLUTTER})
    cut, foreign, good = read_files({"all.zip": archive})
    assert cut.message.startswith("all.zip/a.json: line 1, column ")
    assert cut.message.endswith("the JSON is cut off")
    assert foreign.message.startswith("all.zip/b.json: the JSON is not a game")
    assert (good.name, good.log) == ("all.zip/游戏/one.txt", log_of(GAME))


def test_a_folder_passes_over_clutter_and_says_so(tmp_path):
    notes = []
    (reading,) = read_paths([written(tmp_path, {"x/one.log": GAME, **CLUTTER})], notes.append)
    assert reading.log
    assert f"{tmp_path / 'LICENSE'}: passed over, as it is no game" in notes


def test_what_the_user_names_must_hold_a_game(tmp_path):
    written(tmp_path, CLUTTER)
    readings = read_paths([tmp_path, tmp_path / "LICENSE", tmp_path / "missing"])
    folder, licence, missing = (reading.message for reading in readings)
    assert folder == f"{tmp_path}: holds no game"
    assert "LICENSE: line 1: not a game" in licence
    assert "missing: cannot be read: No such file" in missing
    assert refusal(zipped(CLUTTER)) == "game: holds no game"
    assert refusal(b" \n") == "game: the file is empty"


def test_the_reasoning_file_is_found_beside_its_game(tmp_path):
    files = {"a/game_complete.json": ARENA, "a/game_logs.json": THOUGHTS}
    game, thoughts = (written(tmp_path, files) / name for name in files)
    for readings in (
        read_paths([tmp_path]),
        read_paths([game]),
        read_paths([thoughts, game]),
        read_files({"a.zip": zipped(files)}),
        read_files({"renamed.json": ARENA, "game_logs.json.gz": gzip.compress(THOUGHTS)}),
    ):
        (reading,) = readings
        assert "Time to tell." in reading.log.model_dump_json()
    assert "import it with game_complete.json" in refusal(THOUGHTS)


@pytest.mark.parametrize(
    ("thoughts", "reason"),
    [(THOUGHTS[:-9], "cut off"), (THOUGHTS.replace(b"I saw", b"I think"), "another game")],
)
def test_a_game_is_not_sealed_without_the_thoughts_that_came_with_it(thoughts, reason):
    archive = zipped({"game_complete.json": ARENA, "game_logs.json": thoughts})
    message = refusal(archive)
    assert "game_logs.json beside it" in message
    assert reason in message


@pytest.mark.parametrize("pack", [gzip.compress, lambda data: zipped({"a.log": data})])
def test_a_truncated_archive_is_refused(pack):
    assert "the archive is cut off or damaged" in refusal(pack(GAME)[:-30])


@pytest.mark.parametrize(
    ("limit", "value", "data", "message"),
    [
        ("FILE_BYTES", 100, GAME, "the file is over the limit"),
        ("FILE_BYTES", 5000, gzip.compress(bytes(10**6)), "the file is over the limit"),
        ("FILE_BYTES", 5000, zipped({"a.json": bytes(10**6)}), "unpacks to more than"),
        ("ARCHIVE_BYTES", 1000, zipped({"a": GAME, "b": GAME}), "unpacks to more than"),
        ("ARCHIVE_FILES", 1, zipped({"a": GAME, "b": GAME}), "limit of 1 files"),
        ("ARCHIVE_DEPTH", 1, gzip.compress(gzip.compress(GAME)), "nested deeper"),
        ("JSON_VALUES", 5, b'{"a": [[[[[]]]]]}', "limit of 5 commas and opening brackets"),
        ("JSON_VALUES", 5, b'{"a": [1, 2, 3, 4, 5]}', "too many values"),
        ("ITEMS", 4, ARENA, "limit of 4 items"),
        ("ITEMS", 10, ARENA, "limit of 10 events"),
        ("ITEMS", 10, GAME, "limit of 10 lines"),
        ("TEXT_CHARACTERS", 10, ARENA, "event 6 has a text over the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_limits(monkeypatch, limit, value, data, message):
    monkeypatch.setattr(limits, limit, value)
    assert message in refusal(data)


@pytest.mark.parametrize("depth", [limits.JSON_DEPTH + 1, 200_000])
def test_deep_nesting_is_refused(depth):
    assert "nested deeper than the limit" in refusal(b"[" * depth + b"]" * depth)
