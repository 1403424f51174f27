"""The API as two outside tools meet it: schemathesis, in this process, and curl."""

import re
import shutil
import subprocess
from collections import defaultdict
from pathlib import Path

import pytest
import schemathesis
from django.core.wsgi import get_wsgi_application
from hypothesis import HealthCheck, Phase, given
from hypothesis import settings as bounded
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from games.models import Contestant
from summaries.models.judging import DebateScore
from tests.support.debates import panel_log
from tests.support.matches import published
from tests.support.partners import Api, new_key, write_drafts

pytestmark = pytest.mark.django_db(transaction=True)

DOCS = Path(__file__).parents[3] / "docs" / "api.md"
EXAMPLES = 6
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]


@pytest.fixture
def site(game_log, hold_tournament, settings):
    """One of everything, by the name that it has in an address."""
    settings.WOLFCAST_API_ANONYMOUS_RATE = 100_000  # Wrong keys count against it too.
    key, match = new_key(), published(game_log(), audio=True)
    api = Api(key)
    DebateScore.objects.create(
        player=match.game.players.first(),
        judge=Contestant.objects.create(name="judge", model="openai/judge"),
        criterion="persuasion",
        score=7,
        quotes=[{"seq": 9, "text": "A quote."}],
    )
    submission = api.submit(game_log(2)).json()["id"]
    write_drafts()
    return {
        "key": key,
        "matches": match.pk,
        "games": match.pk,
        "debate": published(panel_log()).pk,
        "submissions": submission,
        "tournaments": hold_tournament("Cup", [match]).slug,
        "models": api("models/")["data"][0]["id"],
        "cursor": api("changes/")["next_cursor"],
    }


def test_schemathesis_finds_no_server_error_and_no_departure(site, game_log):
    schema = schemathesis.openapi.from_wsgi("/api/v1/schema/", get_wsgi_application())
    statuses, spent = defaultdict(set), new_key(rate_limit=0)

    def check(case, key=site["key"]):
        # Its in-process transport asks for gzip, and then cannot read it.
        headers = {"Authorization": f"Bearer {key}", "Accept-Encoding": "identity"}
        response = case.call(headers=headers)
        case.validate_response(response, checks=CHECKS)
        statuses[case.operation.label].add(response.status_code)

    def fuzz(operation, mode, real_id):
        @bounded(
            max_examples=EXAMPLES,
            derandomize=True,
            database=None,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(operation.as_strategy(generation_mode=mode), st.booleans())
        def run(case, exists):
            if exists and real_id:
                case.path_parameters = real_id
            check(case)

        run()

    for result in schema.get_all_operations():
        operation = result.ok()
        real_id = {"id": site[operation.path.split("/")[3]]} if "{id}" in operation.path else None
        if operation.path.startswith("/api/v1/matches/{id}/"):
            check(operation.Case(path_parameters={"id": site["debate"]}))
        log = {
            "body": game_log(3).model_dump_json().encode(),
            "media_type": "application/octet-stream",
        }
        query = {"figure": "not_established"} if "debate-report/debates" in operation.path else None
        sound = operation.Case(
            path_parameters=real_id, query=query, **(log if operation.method == "post" else {})
        )
        check(sound)
        check(sound, key="wrong")
        check(sound, key=spent)
        fuzz(operation, GenerationMode.POSITIVE, real_id)
        if operation.query or operation.headers:
            fuzz(operation, GenerationMode.NEGATIVE, real_id)

    assert len(statuses) == sum(map(len, schema.raw_schema["paths"].values()))
    assert all(seen & {200, 202} and {401, 429} <= seen for seen in statuses.values()), statuses


@pytest.mark.skipif(not shutil.which("curl"), reason="needs curl on PATH")
def test_the_curl_examples_of_the_docs_work(site, live_server, game_log, tmp_path):
    text = DOCS.read_text("utf-8").replace("\\\n", "")
    examples = re.findall(r"^curl .*", text, re.MULTILINE)
    assert len(examples) == text.count("curl ") > 10
    (tmp_path / "game.json").write_text(game_log(3).model_dump_json(), "utf-8")
    variables = {
        "PATH": str(Path(shutil.which("curl")).parent),
        "API": f"{live_server.url}/api/v1",
        "KEY": site["key"],
        "MATCH": site["matches"],
        "SUBMISSION": site["submissions"],
        "CURSOR": site["cursor"],
    }
    for example in examples:
        command = example + r" --silent --write-out '\n%{http_code}'"
        output = subprocess.check_output(
            command, shell=True, cwd=tmp_path, env=variables, text=True
        )
        posts = "@game.json" in example
        expected = "304" if "--etag-compare" in example else "202" if posts else "200"
        assert output.endswith(f"\n{expected}"), (example, output)
