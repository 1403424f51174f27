"""Errors in the shapes that providers send them, through the routes that users take to them."""

import re

import pytest

from games.actions.calling import ask
from games.actions.contestants import register_contestant
from games.core.errors import Paused
from games.llm.client import Patience, complete
from games.llm.messages import Endpoint, ProviderFault, Request
from games.models import ModelCall
from games.work import Work
from tests.support.provider import Body, Fault, Reply
from tests.support.questions import YES, question

pytestmark = pytest.mark.django_db


def at(provider, route):
    return register_contestant("Far", model=f"{route}/some-model", base_url=provider.url)


def error(status, message, /, **more):
    return Body({"error": {"message": message, **more}}, status)


def minimax(code, message, **more):
    return Body({"base_resp": {"status_code": code, "status_msg": message}, **more})


def words_of(body):
    return re.search(r"(?:message|msg)': ['\"](.*?)['\"][,}]", str(body.document))[1]


def waits_for(provider, route="openai"):
    """The seconds that a call would sleep before it gives up."""
    endpoint = Endpoint(f"{route}/some-model", provider.url)
    request = Request(endpoint, [{"role": "user", "content": "Hello"}], {"type": "object"}, 100)
    waits = []
    with pytest.raises(ProviderFault):
        complete(request, Patience(5, 5, lambda seconds: not waits.append(seconds), str))
    return waits


@pytest.mark.parametrize(
    ("route", "body", "cause"),
    [
        ("openai", minimax(1008, "insufficient balance"), "balance is empty"),
        ("minimax", minimax(1008, "insufficient balance", choices=None), "balance is empty"),
        ("minimax", minimax(1008, "top up first", choices=[]), "balance is empty"),
        ("anthropic", minimax(1008, "insufficient balance"), "balance is empty"),
        ("openai", minimax(1004, "log in again"), "wants a key"),
        ("openai", error(200, "Pay first", code=402), "balance is empty"),
        ("openai", Body({"code": 404, "msg": "no such route", "success": False}), "no such model"),
        ("volcengine", error(403, "Settle the bill", code="AccountOverdueError"), "balance"),
        ("dashscope", error(400, "Access denied", code="Arrearage"), "balance is empty"),
        ("dashscope", error(403, "Used up", code="AllocationQuota.FreeTierOnly"), "balance"),
        ("dashscope", error(429, "Free allocated quota exceeded."), "balance is empty"),
        ("moonshot", error(429, "Suspended", type="exceeded_current_quota_error"), "balance"),
        ("bigmodel", error(429, "您的账户已欠费，请充值后重试。", code="1113"), "balance is empty"),
        ("openrouter", error(403, "Key limit exceeded (total limit)"), "balance is empty"),
        ("openai", error(403, "No", code="unsupported_country_region_territory"), "region"),
        ("openrouter", error(403, "This model is not available in your region."), "region"),
        ("anthropic", error(403, "Request not allowed", type="forbidden"), "region"),
        ("gemini", error(400, "User location is not supported for the API use."), "region"),
        ("gemini", error(400, "API key not valid. Please pass a valid API key."), "wants a key"),
        ("openai", error(403, "Your project may not use this one"), "denies access"),
        ("deepseek", error(400, "Model Not Exist"), "no such model"),
        ("volcengine", error(404, "Activate it first", code="ModelNotOpen"), "no such model"),
    ],
)
def test_a_lasting_fault_pauses_at_once_with_its_cause_and_words(provider, route, body, cause):
    provider.respond = lambda _: body
    with pytest.raises(Paused, match=cause) as pause:
        ask(question(at(provider, route)), Work())
    assert words_of(body) in str(pause.value)
    assert len(provider.requests) == 1


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("volcengine", error(400, "Not this text", code="SensitiveContentDetected")),
        ("openai", error(400, "Not this text", code="OutputTextSensitiveContentDetected")),
        ("zai", error(400, "Please rephrase", code="1301")),
        ("bigmodel", error(400, "请换个说法", code="1301")),
        ("openrouter", error(403, "Your input was flagged for violence", code=403)),
        ("minimax", minimax(1026, "input new_sensitive")),
        ("dashscope", error(400, "Not this text", code="data_inspection_failed")),
        ("moonshot", error(400, "Rejected, as it was considered high risk", type="content_filter")),
        ("deepseek", error(400, "Content Exists Risk")),
    ],
)
def test_moderation_is_a_refusal_of_that_question(provider, route, body):
    provider.respond = lambda _: body
    assert ask(question(at(provider, route)), Work()) is None
    assert {(c.ending, c.reply) for c in ModelCall.objects.all()} == {("refused", words_of(body))}


def test_a_refusal_keeps_the_reason_that_anthropic_gives(provider):
    refusal = {"type": "message", "role": "assistant", "model": "some-model", "content": []}
    refusal |= {"stop_reason": "refusal", "usage": {"input_tokens": 9, "output_tokens": 0}}
    provider.respond = lambda _: Body(refusal | {"stop_details": {"explanation": "Not that."}})
    assert ask(question(at(provider, "anthropic")), Work()) is None
    assert ModelCall.objects.last().reply == "Not that."


QUOTA = "You exceeded your current quota, please check your plan and billing details."
UPSTREAM = {"finish_reason": "stop", "message": {"content": "{"}, "error": {"message": "Died"}}


@pytest.mark.parametrize(
    ("route", "fault"),
    [
        ("openai", error(429, "Allocated quota exceeded, raise it.", code="insufficient_quota")),
        ("dashscope", error(429, QUOTA, code="insufficient_quota")),
        ("openai", error(429, f"{QUOTA} See error-code#token-limit", code="insufficient_quota")),
        ("openai", minimax(1002, "slow down")),
        ("openai", minimax(1033, "system error")),
        ("openai", error(200, "Busy upstream", code=429)),
        ("openai", Body({"error_code": 18, "error_msg": "Open api qps request limit reached"})),
        ("openai", Body({"choices": [UPSTREAM]})),
        ("deepseek", Body("<html>Back in a moment</html>")),
        ("openrouter", error(400, "Provider returned error")),
        ("openai", Fault(529, "Overloaded")),
        ("openai", Fault(409, "Loading the model")),
        ("openai", Reply("", usage=(1000, 0))),
        ("openai", Reply('{"sa', "abort")),
    ],
)
def test_a_passing_fault_costs_the_model_no_try(provider, route, fault):
    provider.script = [fault, YES]
    assert ask(question(at(provider, route)), Work()) == "yes"
    assert ModelCall.objects.get().error == ""
    assert provider.requests[0].body == provider.requests[1].body


def test_an_unknown_error_in_a_200_ends_in_a_pause_with_its_words(provider):
    provider.respond = lambda _: Body({"status": "9999", "msg": "账号已停用"})
    with pytest.raises(Paused, match="账号已停用"):
        ask(question(), Work())


RETRY_INFO = [{"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": "47s"}]


@pytest.mark.parametrize(
    ("route", "body", "seconds"),
    [
        ("gemini", error(429, QUOTA, status="RESOURCE_EXHAUSTED", details=RETRY_INFO), 47),
        ("openai", Body([{"error": {"message": QUOTA, "details": RETRY_INFO}}], 429), 47),
        ("gemini", error(429, f"{QUOTA} Please retry in 33.5s."), 33.5),
        ("openai", error(429, "Please try again in 1m3.5s."), 63.5),
        ("openai", error(429, "Please try again in 900ms."), 0.9),
        ("openai", error(429, "Please retry after 20 seconds."), 20),
    ],
)
def test_a_wait_in_the_body_is_obeyed(provider, route, body, seconds):
    provider.respond = lambda _: body
    assert waits_for(provider, route)[0] == seconds


def test_patience_with_a_rate_limit_outlasts_a_minute(provider, monkeypatch):
    monkeypatch.setattr("games.llm.client.FIRST_WAIT", 1.0)
    provider.respond = lambda _: Fault(429)
    assert sum(waits_for(provider)) > 120


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("dashscope", error(400, "Range of input length should be [1, 30720]")),
        ("moonshot", error(400, "Invalid request: Your request exceeded model token limit: 8192")),
        ("zai", error(400, "Prompt 超长", code="1261")),
        ("openai", error(400, "This model's maximum prompt length is 8192")),
        ("openai", error(403, "Input plus output must be less than the context length")),
        ("groq", error(413, "Request too large on tokens per minute (TPM): Limit 6000")),
        ("minimax", minimax(2013, "invalid params, context window exceeds limit")),
    ],
)
def test_an_overflow_is_recognised(provider, route, body):
    provider.respond = lambda request: YES if request.prompt.startswith("Yes?") else body
    shorter = [[{"role": "user", "content": "Yes?"}]]
    assert ask(question(at(provider, route), shorter=lambda: shorter), Work()) == "yes"
