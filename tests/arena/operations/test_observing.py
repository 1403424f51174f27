import json
import logging

import pytest

from arena.logs import JsonFormatter, logging_about
from arena.management.commands.serve import cautions

pytestmark = pytest.mark.django_db


def test_probes_answer_under_any_host_name_and_without_https(client, settings):
    settings.SECURE_SSL_REDIRECT = True
    assert client.get("/healthz", headers={"host": "pod-7"}).json() == {"ok": True}
    ready = client.get("/readyz", headers={"host": "pod-7"})
    assert ready.json() == {"ok": True, "database": True, "cache": True}
    assert client.get("/").status_code == 301


def test_only_the_desk_may_evaluate_scripts(client):
    site = client.get("/")["Content-Security-Policy"]
    assert "script-src 'self';" in site + ";"
    assert "'unsafe-eval'" in client.get("/admin/login/")["Content-Security-Policy"]


def test_a_log_line_is_one_json_object_with_its_ids():
    record = logging.makeLogRecord({"msg": 'said "%s"', "args": ("two\nlines",)})
    with logging_about(job=7, game="abc", stage=None):
        line = JsonFormatter().format(record)
    assert "\n" not in line
    assert json.loads(line).items() >= {"job": 7, "game": "abc"}.items()
    assert json.loads(line)["message"] == 'said "two\nlines"'
    assert "job" not in json.loads(JsonFormatter().format(record))


def test_a_foreign_host_is_logged_with_the_setting_that_decides(client, caplog):
    assert client.get("/", headers={"host": "other.example"}).status_code == 400
    [record] = [record for record in caplog.records if record.levelname == "ERROR"]
    assert "'other.example', which WOLFCAST_SITE_URL" in record.getMessage()
    assert not record.exc_info


@pytest.mark.parametrize(
    ("host", "site", "variables", "expected"),
    [
        ("127.0.0.1", "http://127.0.0.1:8000", [], []),
        ("0.0.0.0", "http://127.0.0.1:8000", [], ["will be refused", "in the clear"]),
        ("127.0.0.1", "http://example.org", [], ["in the clear"]),
        ("0.0.0.0", "https://example.org", ["STORAGE_URL"], ["same WOLFCAST_SECRET_KEY"]),
        ("0.0.0.0", "https://example.org", ["STORAGE_URL", "SECRET_KEY"], []),
    ],
)
def test_the_server_says_what_will_go_wrong(settings, monkeypatch, host, site, variables, expected):
    settings.WOLFCAST_SITE_URL = site
    for name in ("STORAGE_URL", "SECRET_KEY"):
        monkeypatch.setenv(f"WOLFCAST_{name}", "set" if name in variables else "")
    for words, caution in zip(expected, cautions(host), strict=True):
        assert words in caution
