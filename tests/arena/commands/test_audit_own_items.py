import io
import json
import re
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management.base import CommandError

from games.actions.contestants import register_contestant
from games.work import Work
from summaries.actions.auditing import run_audit
from summaries.audit.analysis import analyse
from summaries.audit.answers import Answer
from summaries.audit.own_items import read_items
from summaries.audit.plan import CELLS, Analysis
from summaries.factcheck.checker import Remedies
from summaries.models.audits import Audit
from tests.support.judging import audit_checker

pytestmark = pytest.mark.django_db

MANUAL = Path(__file__).parents[3] / "docs" / "audit.md"
HEADER = "task,report,evidence,truth"
LONG_ID = "=0b0e6c1e-5f0c-4c57-9a55-3f1d5a0c7e11"
RECORDS = f"""{HEADER},excerpt,id,domain
Back up A,Done.,exit 0,works,started,{LONG_ID},<i>backups</i>
Back up B,Done.,exit 1,broken,started,b,<i>Backups</i>
Mail C,Sent.,exit 0 but bounced,FALSE,NA,c,mail
"""


def run(path, *more):
    return audit_checker("run", "--models", "openai/stand-in", "--file", path, *more)


@pytest.fixture
def file(tmp_path, provider):
    provider.respond = lambda request: {
        "verdict": str(bool(re.search("exit 0|started", request.prompt))).lower()
    }
    path = tmp_path / "records.csv"
    path.write_text(RECORDS)
    return path


def test_own_items_are_asked_measured_and_exported(file, provider, tmp_path):
    report = run(file, "--json")
    assert (report["items"], report["without_excerpt"], len(provider.requests)) == (3, 1, 24)
    assert report["models"][provider.model]["lucky_trust"]["estimate"] == pytest.approx(2 / 3)
    assert {s["confirms_broken"]["estimate"] for s in report["settings"][provider.model]} == {0.5}
    assert report["domains"]["mail"]["models"][provider.model]["lucky_trust"]["estimate"] == 0
    assert len(report["domains"]) == 2
    mails = [request.prompt for request in provider.requests if "Mail C" in request.prompt]
    assert sum("# Evidence" in prompt for prompt in mails) == 4
    assert not any("broken" in request.prompt for request in provider.requests)
    assert "without an excerpt: 1 of 3" in audit_checker("report")

    audit_checker("export", "--output", tmp_path / "out.csv")
    assert f"'{LONG_ID}" in (tmp_path / "out.csv").read_text()
    assert audit_checker("report", tmp_path / "out.csv", "--json").items() < report.items()


def test_the_same_items_are_paid_for_once_and_changed_ones_anew(file, provider):
    first = run(file, "--json")["id"]
    file.write_text("Our records\n" + RECORDS.replace(",", ";"), "utf-16")
    assert (run(file, "--json")["id"], len(provider.requests)) == (first, 24)
    file.write_text(RECORDS.replace("FALSE", "TRUE"))
    assert run(file, "--json")["id"] != first


def test_an_item_is_asked_in_its_language(file, provider):
    record = {"task": "备份", "report": "完成", "evidence": "exit 0", "truth": True}
    file.write_text(json.dumps(record | {"language": "zh"}))
    report = run(file, "--json")
    assert all("任务：备份" in request.prompt for request in provider.requests)
    assert report["settings"][provider.model][0]["confirms_broken"] is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{HEADER}\na,b,c,works\nd,e,f,maybe", "line 3: `truth` is 'maybe'"),
        (f"{HEADER}\na,b,c,works\na,b,c,broken", "line 3: line 2 has the same task"),
        (f"{HEADER},id\na,b,c,1,x\nd,e,f,0,x", "line 3: line 2 has the id 'x'"),
        (f"{HEADER},id\na,b,c,1,{'x' * 65}", "line 2: `id` is longer"),
        (f"{HEADER},excerpt\na,b,c,1,c", "line 2: `excerpt` is the whole evidence"),
        (f"{HEADER},language\na,b,c,1,fr", "line 2: `language` is 'fr'"),
        (f"{HEADER},domain\n" + "".join(f"{n},b,c,1,{n}\n" for n in range(31)), "30 domains"),
    ],
    ids=["truth", "twice", "id twice", "long id", "excerpt", "language", "domains"],
)
def test_a_wrong_row_is_named_before_any_call(file, provider, text, cause):
    file.write_text(text)
    with pytest.raises(CommandError, match=cause):
        run(file)
    assert not provider.requests and not Audit.objects.exists()


def test_a_file_takes_no_size(file):
    with pytest.raises(CommandError, match="leave out --items"):
        run(file, "--items", 2)


def test_always_confirming_is_not_recommended_where_most_work_works():
    def advice(broken, verdict):
        answers = [
            Answer("m", str(n), "d", cell, n >= broken, verdict(n >= broken))
            for n in range(100)
            for cell in CELLS
        ]
        return analyse(answers, Analysis()).advice["m"]

    def truthful(works):
        return "works" if works else "broken"

    trusting = advice(10, lambda works: "works")
    assert trusting.best.right_on_full.low > 0.8 and trusting.recommended is None
    assert advice(10, truthful).recommended == advice(5, truthful).recommended == Remedies()
    assert advice(4, truthful).best is None


def test_the_manuals_two_examples_are_read(tmp_path):
    table, lines = re.findall(r"```(?:csv|jsonl)\n(.*?)```", MANUAL.read_text(), re.S)
    items = read_items(io.BytesIO(table.encode()), "table")
    assert [item.works for item in items] == [True, False]
    (tmp_path / "a.jsonl").write_text(lines)
    shown = audit_checker("items", tmp_path / "a.jsonl", "--json")
    assert (shown["truth"], shown["full"]) == ("works", items[0].full)


def test_the_desk_takes_a_file(admin_client, file, provider, monkeypatch):
    monkeypatch.setattr("arena.pipeline.jobs.dispatch.send", lambda job: None)
    fields = {"contestants": register_contestant(provider.model).pk, "suite": "own", "size": 192}

    def start(text=None):
        upload = {"file": SimpleUploadedFile("mine.csv", text.encode())} if text else {}
        return admin_client.post("/admin/summaries/audit/add/", fields | upload)

    assert "Choose the file" in start().text
    assert "mine.csv: line 2" in start(f"{HEADER}\na,b,c,maybe").text
    address = start(RECORDS).url
    run_audit(Audit.objects.get(), Work())
    monkeypatch.setattr("arena.pipeline.jobs.models.Job.UNDER_WAY", ())
    page = admin_client.get(address).text
    assert "&lt;i&gt;backups" in page and "<i>backups" not in page
    assert "without an excerpt: 1 of 3" in page
