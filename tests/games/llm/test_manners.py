"""Models that must be asked in their own way, and servers that answer in theirs."""

import json
import threading
from decimal import Decimal

import pytest

from games.actions.calling import ask
from games.actions.contestants import contestant_for, register_contestant
from games.actions.spending import create_budget
from games.core.errors import Paused
from games.models import ModelCall
from games.work import Work
from tests.support.provider import HANG_UP, Body, Fault, Reply
from tests.support.proxy import Proxy
from tests.support.questions import YES, Noted, ask_many, question

pytestmark = pytest.mark.django_db

LONG = "Say yes, in JSON. " * 2500


def ask_each(keys, contestant=None, **options):
    return [ask(question(contestant, key=key, **options), Work()) for key in keys]


def sent(provider, name):
    return [request.body.get(name) for request in provider.requests]


def formats(provider):
    return [(value or {}).get("type") for value in sent(provider, "response_format")]


@pytest.mark.parametrize("status", [400, 422, 500])
def test_it_steps_down_to_a_format_that_the_provider_takes_and_remembers_it(provider, status):
    refusal = Fault(status, "This response_format type is unavailable")
    provider.respond = lambda request: refusal if "response_format" in request.body else YES
    assert ask_each("ab") == ["yes", "yes"]
    assert formats(provider) == ["json_schema", "json_object", None, None]


@pytest.mark.parametrize("times", [1, 2, 3])
def test_passing_400s_leave_schemas_on(provider, times):
    provider.script = [Fault(400, "Provider returned error")] * times
    provider.respond = lambda _: YES
    assert ask_each("ab") == ["yes", "yes"]
    assert formats(provider)[-1] == "json_schema"


def test_a_format_that_is_refused_without_a_word_is_found_by_trying(provider):
    provider.respond = lambda request: Fault(400, "unsupported") if request.schema else YES
    assert ask_each("abc") == ["yes"] * 3
    assert formats(provider) == ["json_schema", "json_schema", "json_object"] * 2 + ["json_object"]


def test_a_lasting_400_pauses_with_its_words(provider):
    provider.respond = lambda _: Fault(400, "temperature must be 1")
    with pytest.raises(Paused, match=r"rejects the request \(temperature must be 1\)"):
        ask_each("a")
    provider.respond = lambda _: YES
    assert (ask_each("a"), formats(provider)[-1]) == (["yes"], "json_schema")


@pytest.mark.parametrize(
    "unstreamed",
    [
        Fault(400, "This model only support stream mode, please enable the stream parameter"),
        Fault(400, "parameter.enable_thinking must be set to false for non-streaming calls"),
        Fault(400, "current user api does not support http call"),
        Fault(504, "Gateway Time-out"),
        Fault(524, "A timeout occurred"),
        HANG_UP,
    ],
)
@pytest.mark.parametrize("route", ["openai", "deepseek"])
def test_a_model_that_answers_only_streams_plays_and_is_counted(provider, unstreamed, route):
    reply = Reply(YES, message={"reasoning_content": "Hmm."}, usage=(1000, 30))
    provider.respond = lambda request: reply if request.body.get("stream") else unstreamed
    model = register_contestant(
        "Far", model=f"{route}/far", base_url=provider.url, input_price=1, output_price=1000
    )
    assert ask_each("ab", model) == ["yes", "yes"]
    assert [bool(value) for value in sent(provider, "stream")] == [False, True, True]
    assert set(formats(provider)) == {"json_schema"}
    kept = ModelCall.objects.values_list("thinking", "input_tokens", "output_tokens", "cost")
    assert set(kept) == {("Hmm.", 1000, 30, Decimal("0.031"))}


def test_a_stream_that_breaks_off_is_asked_for_again(provider):
    broken = [Reply('{"say": "ye', None), Reply('{"say": "ye', "network_error")]
    provider.script = [Fault(400, "Only stream mode"), *broken, YES]
    assert ask_each("a") == ["yes"]
    assert ModelCall.objects.get().error == ""


def test_a_stream_is_asked_for_no_count_if_that_is_refused(provider):
    def respond(request):
        if "stream_options" in request.body:
            return Fault(422, "Extra inputs are not permitted: stream_options")
        return YES if request.body.get("stream") else Fault(400, "Only stream mode")

    provider.respond = respond
    assert ask_each("a") == ["yes"]
    assert ModelCall.objects.get().output_tokens > 0


def test_a_server_that_cannot_stream_is_not_kept_to_it_by_one_cut(provider):
    whole = {"choices": [{"finish_reason": "stop", "message": {"content": json.dumps(YES)}}]}
    provider.script, provider.respond = [HANG_UP], lambda _: Body(whole)
    assert ask_each("ab") == ["yes", "yes"]
    assert [bool(value) for value in sent(provider, "stream")] == [False, True, False, False]


DRAFTS = 'Perhaps {"say": "no"}. No, it is:\n```json\n{"say": "yes"}\n```'


@pytest.mark.parametrize(
    "fields",
    [
        {"reasoning_content": DRAFTS},
        {"reasoning": DRAFTS},
        {"reasoning_content": None, "reasoning": DRAFTS},
    ],
)
@pytest.mark.parametrize("content", ["", None, "\n\n"])
def test_an_answer_that_the_server_took_for_thinking_is_used(provider, content, fields):
    provider.script = [Reply(content, message=fields)]
    assert (ask_each("a"), len(provider.requests)) == (["yes"], 1)


@pytest.mark.parametrize(
    ("thinking", "ending"), [(DRAFTS, "length"), (f"{DRAFTS} But wait.", "stop")]
)
def test_a_draft_in_the_thinking_is_no_answer(provider, thinking, ending):
    provider.respond = lambda _: Reply("", ending, {"reasoning_content": thinking})
    assert ask_each("a") == [None]


@pytest.mark.parametrize(
    "cut",
    [
        Reply("", "length", {"reasoning_content": "Let me see"}),
        Reply("<think>Let me see", "length"),
        Reply("Let me see. " * 2000, "length"),
        Reply(YES, "length", {"reasoning_content": "It took nearly all my tokens"}),
    ],
    ids=["apart", "fenced", "unfenced", "almost done"],
)
def test_the_room_that_thinking_needs_is_learned_once_and_kept(provider, cut):
    provider.respond = lambda request: YES if request.body["max_tokens"] > 9000 else cut
    assert ask_each("aab") == ["yes"] * 3
    assert sent(provider, "max_tokens") == [4096, 16384, 16384]
    assert provider.requests[1].prompt == provider.requests[0].prompt
    assert contestant_for(provider.model).learned_limit == 16384


def test_the_room_for_thinking_has_an_end(provider):
    provider.respond = lambda _: Reply("", "length")
    assert ask_each("a") == [None]
    assert sent(provider, "max_tokens") == [4096, 16384, 32768, 32768]


def test_a_limit_that_the_provider_does_not_allow_is_lowered(provider):
    def respond(request):
        if request.body["max_tokens"] > 8192:
            return Fault(400, "Invalid max_tokens value, the valid range is [1, 8192]")
        return YES if request.body["max_tokens"] > 4096 else Reply("", "length")

    provider.respond = respond
    assert ask_each("ab") == ["yes", "yes"]
    assert sent(provider, "max_tokens") == [4096, 16384, 8192, 8192]


def test_a_small_context_takes_room_from_the_reply_before_the_prompt(provider):
    full = Fault(400, "'max_tokens' is too large. This model's maximum context length is 4096")
    provider.respond = lambda request: YES if request.body["max_tokens"] < 4096 else full
    assert ask_each("ab") == ["yes", "yes"]
    assert sent(provider, "max_tokens") == [4096, 2048] * 2


def test_the_limit_goes_by_the_name_that_the_provider_asks_for(provider):
    old = Fault(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")
    provider.respond = lambda request: old if "max_tokens" in request.body else YES
    assert ask_each("ab") == ["yes", "yes"]
    assert sent(provider, "max_completion_tokens") == [None, 4096, 4096]


def ollama(provider, route, **fields):
    text = json.dumps(YES)
    reply = {"message": {"role": "assistant", "content": text}, "response": text, "done": True}
    provider.respond = lambda _: Body(reply | {"done_reason": "stop", "eval_count": 5})
    base = provider.url.removesuffix("/v1")
    return register_contestant("Local", model=f"{route}/small", base_url=base, **fields)


@pytest.mark.parametrize("route", ["ollama", "ollama_chat"])
def test_ollama_gets_a_context_that_holds_the_prompt_and_does_not_shrink(provider, route):
    model = ollama(provider, route)
    for key, text in enumerate(["Yes?", LONG, "Yes?"]):
        assert ask(question(model, text, key=str(key)), Work()) == "yes"
    assert [options["num_ctx"] for options in sent(provider, "options")] == [16384, 32768, 32768]


def test_a_prompt_is_shortened_for_the_context_that_the_user_gave_ollama(provider):
    model = ollama(provider, "ollama_chat", parameters={"num_ctx": 4096})
    shorter = [[{"role": "user", "content": "Yes?"}]]
    assert ask(question(model, LONG, shorter=lambda: shorter), Work()) == "yes"
    (request,) = provider.requests
    assert (request.prompt, request.body["options"]["num_ctx"]) == ("Yes?", 4096)


@pytest.mark.parametrize("counted", [2050, 4095, 4096, 8192])
def test_a_reply_to_a_cut_prompt_is_paid_for_and_never_used(provider, counted):
    model = register_contestant("Small", model=provider.model, input_price=1, output_price=0)
    provider.script, budget = [Reply(YES, usage=(counted, 5))], create_budget(Decimal(1))
    with pytest.raises(Paused, match=f"cut the prompt.*read {counted:,} of about 11,250"):
        ask(question(model, LONG, budget=budget), Work())
    budget.refresh_from_db()
    assert budget.spent == Decimal(counted) / 10**6

    provider.script = [Reply(YES, usage=(11_264, 5))]
    assert (ask(question(model, LONG), Work()), len(provider.requests)) == ("yes", 2)


def test_a_count_that_is_only_odd_is_remarked_on_once(provider):
    provider.respond, work = lambda _: Reply(YES, usage=(3000, 5)), Noted()
    assert [ask(question(text=LONG, key=key), work) for key in "ab"] == ["yes", "yes"]
    (note,) = work.notes
    assert "counted 3,000 tokens in a prompt of about 11,250" in note


@pytest.mark.parametrize(("variable", "scheme"), [("all_proxy", "socks5"), ("http_proxy", "http")])
def test_a_model_is_reached_through_a_proxy(provider, monkeypatch, variable, scheme):
    address = provider.url.replace("127.0.0.1", "localhost")
    provider.respond = lambda _: YES
    with Proxy() as proxy:
        monkeypatch.setenv(variable, proxy.url(scheme))
        monkeypatch.setenv("no_proxy", "")
        assert ask_each("a", register_contestant("Far", model="openai/far", base_url=address))
    assert ([host for host, _ in proxy.asked], len(provider.requests)) == (["localhost"], 1)


def test_a_proxy_that_is_called_socks_is_taken_for_socks_5(wolfcast):
    wolfcast.env["ALL_PROXY"] = "socks://127.0.0.1:1"
    assert wolfcast.python("import os; print(os.environ['ALL_PROXY'])") == "socks5://127.0.0.1:1"


@pytest.mark.parametrize("route", ["openai", "hosted_vllm"])  # LiteLLM's two kinds of client
def test_more_than_a_hundred_calls_fly_at_once(provider, monkeypatch, route):
    monkeypatch.setattr("games.actions.calling.MAX_IN_FLIGHT", 105)
    everyone = threading.Barrier(105, timeout=90)

    def respond(request):
        everyone.wait()
        return YES

    provider.respond = respond
    contestant = register_contestant("Busy", model=f"{route}/busy", base_url=provider.url)
    assert ask_many(105, contestant, retries=0) == ["yes"] * 105
