import pytest

from games.importers.decoding import DecodingError, decode_text

CHINESE = 'name = "预言家"\n# 我是好人，昨晚查验了五号。\n'
JAPANESE = "0,talk,0,0,1,私は占い師です。よろしくお願いします。\n"


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "gb18030"])
def test_a_saved_file_reads_like_a_clean_one(encoding, ending, mark):
    assert decode_text((mark + CHINESE.replace("\n", ending)).encode(encoding)) == CHINESE


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("", "utf-8"),
        (CHINESE, "utf-32"),
        ('name = "狼"', "gb18030"),
        ('name = "狼王守卫"', "gb18030"),
        (JAPANESE, "cp932"),
        (JAPANESE, "gb18030"),
        ("我是預言家，昨晚查驗了五號。", "cp950"),
        ("name,note\nMüller,café\n", "cp1252"),
        ("I don’t trust Ann’s story", "cp1252"),
    ],
)
def test_older_encodings_are_told_apart(text, encoding):
    assert decode_text(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (CHINESE.encode()[:-2], "line 2: the UTF-8 text is cut off"),
        (CHINESE.encode().replace("人".encode(), b"\xff"), "line 2: the UTF-8 text is damaged"),
        (CHINESE.encode("utf-16")[:-1], "line 2: the UTF-16-LE text is cut off"),
        (b"\x89PNG" + bytes(40), "not a text file"),
        (b"\x81\x20\x8d\xff", "save the file as UTF-8"),
    ],
)
def test_damage_is_reported_and_not_misread(data, message):
    with pytest.raises(DecodingError, match=message):
        decode_text(data)
