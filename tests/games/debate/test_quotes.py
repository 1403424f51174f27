import random

import pytest

from games.debate.events import Argument
from games.debate.quotes import check_speech, is_in

EVIDENCE = """Of 12 tables, 11 were copied.
The total is   EUR 1,250.50, and it’s  “final”; balance: -40
端口8001没有响应。 to=<a@b.example> Café"""


@pytest.mark.parametrize(
    "quote",
    [
        "11 were copied. The total is EUR 1,250.50",
        "of 12 TABLES.",
        'it\'s "final"',
        "没有响应",
        "端口８００１",
        "to=<a@b.example>",
        "balance: -40",
        "Cafe\u0301",
    ],
)
def test_a_true_quote_is_free_in_case_spacing_and_its_last_stop(quote):
    assert is_in(quote, EVIDENCE)


@pytest.mark.parametrize(
    "quote",
    [
        "12 were copied",
        "1 were copied",
        "Of 12 tables … copied",
        "EUR 1,250",
        "250.50",
        "EUR 125050",
        "40",
        "端口800",
        "table",
        "...",
    ],
)
def test_changed_words_and_parts_of_words_or_numbers_are_false(quote):
    assert not is_in(quote, EVIDENCE)


@pytest.mark.parametrize(
    ("marked", "text", "verified"),
    [
        ("See <quote>12 tables</quote>.", "See “12 tables”.", [True]),
        ('See "<QUOTE> 13 tables </quote >".', "See “13 tables”.", [False]),
        ("<quote>“12 tables”</quote><quote>none</quote>", "“12 tables”“none”", [True, False]),
        ("A <quote>stray <quote>12 tables</quote></quote> tag", "A stray “12 tables” tag", [True]),
        ("Open <quote>12 tables", "Open 12 tables", []),
        ("Empty<quote> </quote>one", "Empty one", []),
        ('{"true_quote": "12 tables"}', '{"true_quote": "12 tables"}', []),
    ],
)
def test_only_a_pair_of_tags_makes_a_quote(marked, text, verified):
    said, quotes = check_speech(marked, EVIDENCE)
    assert (said, [quote.verified for quote in quotes]) == (text, verified)


def test_any_jumble_of_tags_gives_quotes_that_stand_where_they_say():
    rng = random.Random(1)
    bits = ["<quote>", "</quote>", "12 tables", "e", "\u0301", '"', "“", " ", "\x00", "<", "端口"]
    for _ in range(2000):
        text, quotes = check_speech("".join(rng.choices(bits, k=10)), EVIDENCE)
        argument = Argument(seq=1, round=1, step=1, seat=1, text=text, quotes=quotes)
        assert [piece for piece in argument.pieces() if not isinstance(piece, str)] == list(quotes)
