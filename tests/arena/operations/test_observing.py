import json
import logging

import pytest

from arena.operations.logs import JsonFormatter, logging_about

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
