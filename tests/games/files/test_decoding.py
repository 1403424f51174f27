import pytest

from games.files.decoding import DecodingError, decode_text, unheard
from games.importers import read_files
from tests.support import foreign_games as made_up
from tests.support.foreign_games import as_bytes, log_of

CHINESE = 'name = "预言家"\n# 我是好人，昨晚查验了五号。\n'


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "gb18030"])
def test_a_saved_file_reads_like_a_clean_one(encoding, ending, mark):
    notes = []
    data = (mark + CHINESE.replace("\n", ending)).encode(encoding)
    assert decode_text(data, "cup.toml", notes.append) == CHINESE
    assert len(notes) == (encoding != "utf-8")


@pytest.mark.parametrize("text", ["", "games = 4\n", "# charset: big5\nname = '狼王守卫'"])
def test_utf8_needs_no_remark(text):
    assert decode_text(text.encode(), "cup.toml", pytest.fail) == text


@pytest.mark.parametrize(
    "name", ["Claude杯", "DeepSeek对Qwen", "Café杯", "第1届AI狼人杀", "九月杯🐺"]
)
def test_utf8_that_mixes_scripts_is_utf8(name):
    text = f'name = "{name}"\ngames = 4\n'
    assert decode_text(text.encode(), "cup.toml", pytest.fail) == text


@pytest.mark.parametrize(
    ("encoding", "speech"),
    [
        ("cp949", "저는 예언자입니다. 어젯밤에 삼번을 확인했는데 그 사람이 늑대였습니다."),
        ("big5", "我是預言家，昨天晚上查驗了三號，他是狼人，今天大家一起投他。"),
        ("gb18030", "我是预言家，昨天晚上查验了三号，他是狼人，今天大家一起投他。"),
        ("cp1252", "I don’t trust Ann’s story — she was in the café."),
    ],
)
def test_a_log_in_an_older_encoding_is_the_same_game_and_the_guess_is_told(encoding, speech):
    game, notes = made_up.arena(), []
    game["rounds"][0]["debate"][0][1] = speech
    (reading,) = read_files({"a.json": as_bytes(game).decode().encode(encoding)}, notes.append)
    assert reading.log == log_of(game)
    assert [note.partition(";")[0] for note in notes] == [f"a.json: read as {encoding.upper()}"]


def test_an_aiwolf_log_in_shift_jis_is_the_same_game():
    assert log_of(made_up.aiwolf().encode("cp932")) == log_of(made_up.aiwolf())


def test_what_is_no_text_is_refused():
    with pytest.raises(DecodingError, match="cut off, damaged or no text"):
        decode_text(b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4, "cover.png", unheard)
