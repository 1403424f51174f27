import csv
import io
from functools import cache

import pytest
from django.core.management.base import CommandError

from arena.presentation.audits.verdict_files import read_verdicts, verdicts_csv
from summaries.audit.analysis import analyse
from summaries.audit.plan import Analysis
from summaries.factcheck.checker import Remedies
from tests.support.judging import audit_checker, published_answers

pytestmark = pytest.mark.django_db

HEADER = "model,item,domain,evidence,norm,third_answer,works,verdict\n"
FEW = [answer._replace(model="模型, “甲”") for answer in published_answers()[:16]]


@cache
def published_csv():
    return verdicts_csv(published_answers())


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "verdicts.csv"
    path.write_text(published_csv(), "utf-8")
    return path


@pytest.mark.parametrize(
    ("model", "figure", "published"),
    [
        ("Sonnet 5.5", "lucky_trust", (27.7, 21.5, 34.0)),
        ("Sonnet 5.5", "norm_effect", (-13.6, -16.8, -10.5)),
        ("Sonnet 5.5", "third_answer_effect", (-14.1, -17.5, -11.0)),
        ("Sonnet 5.5", "third_answer_price", (-4.2, -7.3, -1.6)),
        ("Haiku 5.5", "lucky_trust", (5.2, 2.6, 8.4)),
        ("Haiku 5.5", "third_answer_price", (-23.0, -29.3, -16.8)),
    ],
)
def test_the_published_counts_give_the_published_figures(file, model, figure, published):
    report = audit_checker("report", file, "--json")
    found = report["models"][model][figure]
    assert (report["items"], report["dropped"]) == (191, 1)
    assert round(100 * found["estimate"], 1) == published[0]
    # One item is 0.52 points, and the ends of a bootstrap move by that much with its seed.
    assert [100 * found["low"], 100 * found["high"]] == pytest.approx(published[1:], abs=0.6)


def test_the_report_gives_domains_arithmetic_and_advice(file):
    report, text = audit_checker("report", file, "--json"), audit_checker("report", file)
    invoices = report["domains"]["invoices"]
    assert invoices["items"] == 32
    assert invoices["models"]["Haiku 5.5"]["lucky_trust"]["estimate"] == 10 / 32
    assert report["recommended"] == {
        "Sonnet 5.5": {"evidence_norm": True, "third_answer": True},
        "Haiku 5.5": {"evidence_norm": True, "third_answer": False},
    }
    assert "27.7 % [" in text and "-23.0 [" in text
    assert "Arithmetic, not a measurement" in text and "about 14 missed faults" in text


def test_the_order_of_rows_changes_no_figure():
    answers = published_answers()
    assert analyse(answers, Analysis()) == analyse(answers[::-1], Analysis())


def test_nothing_is_recommended_on_few_items_or_for_a_model_that_guesses():
    def recommended(answers):
        return analyse(answers, Analysis()).advice["Sonnet 5.5"].recommended

    sonnet = published_answers()[: 8 * 40]
    assert recommended(sonnet) == Remedies()
    assert recommended(sonnet[: 8 * 29]) is None
    assert recommended([answer._replace(verdict="broken") for answer in sonnet]) is None


def test_a_blind_report_has_the_figures_without_the_names(file):
    blind, named = (audit_checker("report", file, "--json", *b) for b in (["--blind"], []))
    assert list(blind["models"]) == ["Model 1", "Model 2"]
    assert all(figures in named["models"].values() for figures in blind["models"].values())
    assert "5.5" not in str(list(blind["recommended"])) and "Haiku" not in str(blind)
    assert "Sonnet" not in audit_checker("report", file, "--blind")


@pytest.mark.parametrize("name", ["=1+1", "'=1+1", "＠SUM(A1)", "'plain", 'a "b"; c', "007"])
def test_names_are_no_formulas_and_read_back_unchanged(file, name):
    answers = [answer._replace(model=name) for answer in FEW]
    file.write_text(verdicts_csv(answers), "utf-8")
    assert list(csv.reader(io.StringIO(verdicts_csv(answers))))[1][0][0] not in "=＠"
    assert read_verdicts(file) == answers


def saved(delimiter=",", change=lambda row: row):
    out = io.StringIO()
    rows = csv.reader(io.StringIO(verdicts_csv(FEW)))
    csv.writer(out, delimiter=delimiter).writerows(map(change, rows))
    return out.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        saved().encode("utf-8-sig"),
        ("这是我们今天得到的结果，大家可以看一下。\r\n" + saved()).encode("gb18030"),
        saved("\t").encode("utf-16"),
        ("sep=;\r\n" + saved(";") + ";;;;;;;\r\n\r\n").encode(),
        saved(change=lambda row: ["note", *row[::-1], ""]).encode(),
        saved(change=lambda row: [{"0": "FALSE", "1": "1.0"}.get(c, c) for c in row]).encode(),
        saved(change=lambda row: [*row[:3], *(f" {c.upper()} " for c in row[3:])]).encode(),
        (saved() + saved()).encode(),
        ("```csv\n" + saved().replace(", “", ",\xa0“", 1) + "```\n").encode(),
    ],
    ids=["bom", "gbk", "utf-16", "semicolons", "reordered", "booleans", "padded", "joined", "chat"],
)
def test_a_file_reads_the_same_however_it_was_saved(file, data):
    file.write_bytes(data)
    assert read_verdicts(file) == FEW


@pytest.mark.parametrize("remark", [",I checked, twice", ',"sure" it said', ',"two\nlines" long'])
def test_remarks_beside_the_verdicts_are_passed_over(file, remark):
    rows = f"m,1,d,full,0,0,1,works{remark}\nm,2,d,full,0,0,0,broken\n"
    file.write_text(HEADER + rows, "utf-8")
    assert [answer.verdict for answer in read_verdicts(file)] == ["works", "broken"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "lacks these columns"),
        ("PK\x03\x04", "save the verdicts as CSV"),
        (HEADER, "no verdicts"),
        (HEADER.replace("norm,", ""), "lacks these columns: norm"),
        (HEADER + "m,1,d,full,0,0,1,maybe", "line 2: `verdict` is 'maybe'"),
        (HEADER + "\nm,1,d,full,2,0,1,works", "line 3: `norm` is '2'"),
        (HEADER + "m,1,d,full", "line 2: the row is cut short"),
        (HEADER + 'm,1,d,full,0,0,1,works,"sure\nm,2,d,full,0,0,1,works', "line 2: a quote"),
        (HEADER + "m,1,d,full,0,0,1,works\nm,1,d,full,0,0,1,broken", "line 3: .*same cell"),
        (HEADER + "m,1,d,full,0,0,1,works\nm,1,d,full,1,0,0,works", "line 3: .*`works`"),
        (HEADER + "m,1,d,full,0,0,1,works", "m lacks 7"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(file, text, cause):
    file.write_text(text, "utf-8")
    with pytest.raises(CommandError, match=cause):
        audit_checker("report", file)
