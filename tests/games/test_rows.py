import csv
import io
import json

import pytest

from games.core.errors import WolfcastError
from games.files.rows import LONGEST_CELL, Layout, read_rows

LAYOUT = Layout("questions", ("question", "right_answer"), ("note",), most_rows=3, most_megabytes=1)
ROWS = [
    {"question": 'Is it "up"; or, down?\n\n# A second\tline', "right_answer": "up", "note": ""},
    {"question": "#2 服务是否已经上线？", "right_answer": "007", "note": "a|b"},
]
HEADER = "question,right_answer\n"


def read(data, layout=LAYOUT, notes=None):
    data = data.encode() if isinstance(data, str) else data

    def cells(row):
        return {column: row[column] for column in layout.columns}

    return read_rows(
        io.BytesIO(data), "q.csv", layout, cells, ([] if notes is None else notes).append
    )


def saved(delimiter=",", header=("question", "right_answer", "note"), change=list):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows(map(change, [header, *map(dict.values, ROWS)]))
    return out.getvalue()


SAVED = {
    "plain": saved(),
    "bom": saved().encode("utf-8-sig"),
    "unicode text": saved("\t").encode("utf-16"),
    "semicolons": "sep=;\r\n" + saved(";") + ";;\r\n\r\n",
    "letter case": saved(header=("QUESTION", " Right Answer ", "Note")),
    "title": "Questions, by note\n" + ",,\n" * 12 + saved(),
    "margin": saved(change=lambda row: ["", *list(row)[::-1], ""]),
    "colour codes": saved().replace("007", "\x1b[1;32m007\x1b[0m"),
    "old mac": saved().replace("\r\n", "\r"),
    "space after a quote": saved().replace('line",', 'line" , '),
    "json lines": "\n\n".join(map(json.dumps, ROWS)),
    "json from a chat": "```jsonl\n"
    + "\n".join(json.dumps({k.upper(): v or None for k, v in row.items()}) for row in ROWS)
    + "\n```",
}


@pytest.mark.parametrize("form", SAVED)
def test_rows_read_the_same_however_they_were_saved(form):
    assert read(SAVED[form]) == ROWS


def test_json_values_become_text():
    line = {"question": ["a", "b\u2028c"], "right_answer": False, "note": {"名": 1}}
    assert read(json.dumps(line, ensure_ascii=False)) == [
        {"question": "a\nb\u2028c", "right_answer": "false", "note": '{"名": 1}'}
    ]


def test_in_a_single_column_commas_and_hashes_are_text():
    rows = read('Question\nTea, or not?\n"A, b"\n#1?\n', Layout("questions", ("question",)))
    assert [row["question"] for row in rows] == ["Tea, or not?", "A, b", "#1?"]


def test_a_column_that_is_not_used_is_mentioned():
    notes = []
    read("question,right_answer,ntoe\na,b,c", notes=notes)
    assert notes == ["q.csv: these columns are not used: ntoe"]


REFUSED = {
    "line 6: `right_answer` is empty": f'Title\n{HEADER}"a\nb",c\n\n"d\ne",\n',
    "line 2: the row has more cells": HEADER + "tea, or not?,yes",
    "line 2: a quote is left open": HEADER + 'a,"b\nc,d\n',
    "line 3: a quote is left open or astray": HEADER + 'a,b\nc,"d\ne,"f"\n',
    "line 2: `question` is longer": HEADER + "x" * (LONGEST_CELL + 1) + ",b",
    "line 2: a cell is longer": HEADER + "x" * 2 * LONGEST_CELL + ",b",
    "more than 3 questions": HEADER + "a,b\n" * 4,
    "larger than 1 MB": "x" * (2**20 + 1),
    "the header names question twice": "question,right_answer,Question\na,b,c",
    "line 1: the object names question twice": '{"question": "a", "Question": "b"}',
    "line 2: `right_answer` is missing": '\n{"question": "a"}',
    "line 2: column 14: the JSON is cut off": json.dumps(ROWS[0]) + '\n{"question": "a',
    "line 2: each line must be one JSON object": json.dumps(ROWS[0]) + "\n[]",
    "save it as JSON Lines": json.dumps(ROWS),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_wrong_row_is_named_by_the_line_on_which_it_begins(cause):
    with pytest.raises(WolfcastError, match=f"^q.csv: .*{cause}"):
        read(REFUSED[cause])
