"""Keys, rate limits, errors and CORS."""

import socket
from types import SimpleNamespace

import pytest
from django.core.cache.backends.redis import RedisCache

from arena.api import limits
from arena.partners.keys import revoke_keys
from arena.partners.models import ApiKey
from arena.presentation import caching
from tests.support.bots import bot_game
from tests.support.matches import published
from tests.support.partners import Api, new_key, problem

pytestmark = pytest.mark.django_db


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=6000 + 45, time=lambda: clock.now)
    monkeypatch.setattr(limits, "time", clock)
    return clock


def test_each_key_and_each_address_has_its_own_rate(settings, clock):
    settings.WOLFCAST_API_ANONYMOUS_RATE = 1
    anonymous, slow = Api(), Api(new_key(rate_limit=2))
    assert [anonymous.get("matches/").status_code for _ in range(2)] == [200, 429]
    assert anonymous.client.get("/api/v1/matches/", REMOTE_ADDR="192.0.2.7").status_code == 200
    assert [slow.get("matches/")["X-RateLimit-Remaining"] for _ in range(2)] == ["1", "0"]

    refused = slow.get("changes/")
    assert problem(refused, 429)["code"] == "rate_limited"
    assert (refused["Retry-After"], refused["X-RateLimit-Reset"]) == ("15", "6060")
    assert Api(new_key(rate_limit=2)).get("matches/").status_code == 200
    clock.now += 15
    assert slow.get("matches/").status_code == 200


def test_the_api_and_the_pages_answer_while_redis_is_down(client, caplog):
    match = published(bot_game("quick-6"))
    with socket.socket() as deaf, pytest.MonkeyPatch.context() as patch:
        deaf.bind(("127.0.0.1", 0))
        down = RedisCache(f"redis://127.0.0.1:{deaf.getsockname()[1]}", {})
        for module in (limits, caching):
            patch.setattr(module, "cache", down)
        assert Api().get("matches/").status_code == 200
        assert client.get(match.get_absolute_url()).status_code == 200
    assert caplog.text.count("The cache does not answer") == 2


def test_wrong_keys_use_up_the_rate_of_their_address(settings, clock):
    settings.WOLFCAST_API_ANONYMOUS_RATE = 1
    assert [Api("wrong").get("matches/").status_code for _ in range(2)] == [401, 429]


def test_a_rate_of_zero_asks_everyone_for_a_key(settings, api):
    settings.WOLFCAST_API_ANONYMOUS_RATE = 0
    assert problem(Api().get("matches/"), 401)["code"] == "key_required"
    assert api.get("matches/").status_code == 200


def test_a_key_is_hashed_and_revocable():
    secret = new_key()
    assert Api(secret).get("matches/").status_code == 200
    [row] = ApiKey.objects.values()
    assert secret[-12:] not in str(row)
    assert row["last_used_at"]

    revoke_keys(ApiKey.objects.all())
    refused = Api(secret).get("matches/")
    assert problem(refused, 401)["code"] == "invalid_key"
    assert refused["WWW-Authenticate"].startswith("Bearer")


def test_scopes(admin_client):
    reader, writer = Api(new_key(can_write=False)), Api(new_key(can_read=False))
    assert problem(reader.submit(b"{}"), 403)["code"] == "missing_scope"
    assert problem(reader.get("submissions/"), 403)["code"] == "missing_scope"
    assert problem(writer.get("matches/"), 403)["code"] == "missing_scope"
    assert problem(admin_client.get("/api/v1/submissions/"), 401)["code"] == "key_required"


@pytest.mark.parametrize(
    ("query", "parameter"),
    [
        ("limit=101", "limit"),
        ("limit=many", "limit"),
        ("result=nobody", "result"),
        ("langauge=zh", "langauge"),
        ("tag=a&tag=b", "tag"),
        ("q=a%00b", "q"),
        ("cursor=nonsense", "cursor"),
        ("cursor=Y2hhbmdlOjA", "cursor"),  # One of the feed's.
    ],
)
def test_a_wrong_parameter_is_named_in_english(api, query, parameter):
    refused = problem(api.get(f"matches/?{query}", headers={"Accept-Language": "zh-CN"}), 400)
    assert [error["parameter"] for error in refused["errors"]] == [parameter]
    assert refused["detail"].isascii()


def test_djangos_own_errors_are_problems_too(api, monkeypatch, caplog):
    assert problem(api.get("nothing/"), 404)["code"] == "not_found"
    assert problem(api.get("matches/a%00b/"), 404)["code"] == "not_found"
    assert problem(api.get("matches/", headers={"Host": "other.example"}), 400)
    refused = api.client.delete("/api/v1/matches/")
    assert problem(refused, 405)["code"] == "method_not_allowed"
    assert "GET" in refused["Allow"]
    assert api.client.get("/nothing/")["Content-Type"].startswith("text/html")

    def fail(*arguments):
        raise RuntimeError("an internal secret")

    monkeypatch.setattr("arena.api.views.matches.find_matches", fail)
    api.client.raise_request_exception = False
    caplog.clear()
    assert "secret" not in str(problem(api.get("matches/"), 500))
    assert len([record for record in caplog.records if record.levelname == "ERROR"]) == 1


def test_an_address_without_its_last_slash_is_redirected_with_its_method(api):
    response = api.client.post("/api/v1/submissions?x=1", b"{}", "application/json")
    assert (response.status_code, response["Location"]) == (308, "/api/v1/submissions/?x=1")


def test_any_site_may_call_the_api_and_nothing_else(api):
    origin = {"Origin": "https://partner.example"}
    asking = origin | {"Access-Control-Request-Method": "POST"}
    preflight = Api().client.options("/api/v1/submissions/", headers=asking)
    assert "idempotency-key" in preflight["Access-Control-Allow-Headers"]
    for path in ("matches/", "nothing/"):
        response = api.get(path, headers=origin)
        assert response["Access-Control-Allow-Origin"] == "*"
        assert "Retry-After" in response["Access-Control-Expose-Headers"]
        assert "Access-Control-Allow-Credentials" not in response
    assert "Access-Control-Allow-Origin" not in api.client.get("/admin/login/", headers=origin)


def test_an_answer_does_not_claim_to_be_in_the_callers_language(client):
    response = client.get("/api/v1/matches/", headers={"Accept-Language": "zh-CN"})
    assert (response.status_code, response.get("Content-Language")) == (200, None)
