import logging
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from decimal import Decimal
from email.utils import formatdate

import pytest
from django.core import serializers
from django.db import OperationalError, connection, connections
from django.utils import timezone

from games.actions.calling import ask, ask_together
from games.actions.contestants import contestant_for, register_contestant
from games.actions.spending import close_call, create_budget, open_call, set_limit
from games.core.errors import Paused
from games.llm.messages import Completion
from games.models import Contestant, ModelCall
from games.queries.usage import usage_of
from games.work import Work
from tests.support.provider import KEY, Fault, Reply, by_schema
from tests.support.questions import YES, ask_many, question

pytestmark = pytest.mark.django_db

RUNAWAY = '{"say": "' + "on and on " * 2000


@pytest.fixture
def priced(provider):
    """Each of the stand-in's replies costs it $0.10, which is also the most that one can."""
    return register_contestant(
        "Priced",
        model=provider.model,
        input_price=0,
        output_price=1000,
        parameters={"max_tokens": 100},
    )


def test_a_call_is_kept_whole(provider, priced):
    provider.script = [Reply(YES, message={"reasoning_content": "Hmm."})]
    assert ask(question(priced), Work()) == "yes"
    call = ModelCall.objects.get()
    assert call.prompt == provider.requests[0].body["messages"]
    assert (call.reply, call.thinking, call.status) == ('{"say": "yes"}', "Hmm.", "answered")
    assert (call.input_tokens, call.output_tokens, call.cost) == (1000, 100, Decimal("0.1"))
    assert call.latency > 0
    assert provider.requests[0].body["response_format"]["json_schema"]["strict"] is True


def test_an_unknown_cost_is_not_zero(provider, priced):
    ask(question(contestant_for("gpt-4o-mini")), Work())
    assert usage_of(ModelCall.objects.all()).cost == Decimal("0.00021")
    ask(question(register_contestant("Unlisted", model="openai/unlisted")), Work())
    assert usage_of(ModelCall.objects.all()).cost is None

    provider.script, budget = [Reply(YES, usage=None)], create_budget(Decimal(1))
    ask(question(priced, budget=budget), Work())
    budget.refresh_from_db()
    assert (priced.calls.get().cost, budget.spent) == (None, Decimal("0.1"))


def test_the_same_question_is_paid_for_once(provider):
    provider.script = ["no"]
    assert [ask(question(), Work()) for _ in range(2)] == ["yes", "yes"]
    assert len(provider.requests) == 2
    ask(question(key="again"), Work())
    assert len(provider.requests) == 3


@pytest.mark.parametrize(
    ("reply", "fault"),
    [
        ("no", "it did not say yes"),
        (Reply(None), "it was empty"),
        (Reply(RUNAWAY, "length"), "cut off"),
        (Reply(None, message={"refusal": "I will not."}), "refusal"),
        (Reply("", "content_filter"), "refusal"),
        (Fault(400, "Not allowed.", code="content_policy_violation"), "refusal"),
    ],
)
def test_an_unusable_reply_is_asked_for_once_more_with_its_fault(provider, reply, fault):
    provider.respond = lambda _: reply
    assert ask(question(), Work()) is None
    first, second = provider.requests
    assert second.prompt.startswith(first.prompt)
    assert fault in second.body["messages"][-1]["content"]
    assert all(fault in call.error for call in ModelCall.objects.all())


def test_a_runaway_reply_gets_more_room_once_unless_the_limit_is_the_users(provider, priced):
    provider.respond = lambda _: Reply(RUNAWAY, "length")
    unlisted = register_contestant("Unlisted", model="openai/unlisted")
    for contestant, key in [(unlisted, "a"), (unlisted, "b"), (priced, "a")]:
        ask(question(contestant, key=key), Work())
    assert [r.body["max_tokens"] for r in provider.requests] == [4096, 8192] * 2 + [100, 100]


def test_a_faulty_reply_is_shown_again_but_a_runaway_one_is_not(provider):
    provider.script = ["Perhaps.", YES, Reply(RUNAWAY, "length"), YES]
    assert [ask(question(key=key), Work()) for key in "ab"] == ["yes", "yes"]
    assert "Perhaps." in provider.requests[1].prompt
    assert "on and on" not in provider.requests[3].prompt


def test_a_prompt_that_overflows_the_context_is_shortened_or_pauses(provider):
    too_long = Fault(400, "the request exceeds the available context size")
    provider.respond = lambda request: YES if request.prompt == "Yes?" else too_long
    with pytest.raises(Paused, match="context"):
        ask(question(), Work())
    assert ask(question(shorter=lambda: [[{"role": "user", "content": "Yes?"}]]), Work()) == "yes"


def test_passing_faults_are_waited_out(provider):
    provider.script = [Fault(500), Fault(503), Fault(429, headers={"Retry-After": "0.3"})]
    notes, work = [], Work()
    work.note = notes.append
    assert ask(question(), work) == "yes"
    assert provider.requests[3].at - provider.requests[2].at >= 0.3
    assert "rate limit" in notes[2]
    assert ModelCall.objects.get().error == ""


@pytest.mark.parametrize("reason", ["error", "network_error", "insufficient_system_resource"])
def test_a_reply_that_the_provider_breaks_off_is_not_the_models_fault(provider, reason):
    provider.script = [Reply('{"sa', finish_reason=reason)] * 2 + [YES]
    assert ask(question(), Work()) == "yes"
    assert ModelCall.objects.get().error == ""


def test_retries_have_a_bound(provider, settings):
    settings.WOLFCAST_MODEL_RETRIES = 2
    provider.respond = lambda _: Fault(502)
    with pytest.raises(Paused, match=r"stand-in: the provider is failing.*try 3"):
        ask(question(), Work())
    assert len(provider.requests) == 3


def test_a_time_out_is_retried(provider, settings):
    settings.WOLFCAST_MODEL_TIMEOUT, settings.WOLFCAST_MODEL_RETRIES = 0.2, 1
    provider.delay = 3
    with pytest.raises(Paused, match=r"timed out.*max_tokens.*try 2"):
        ask(question(), Work())


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        (Fault(401), "key is missing or wrong"),
        (Fault(402), "balance is empty"),
        (Fault(429, "You exceeded your current quota", code="insufficient_quota"), "balance"),
        (Fault(400, "Your credit balance is too low"), "balance is empty"),
        (Fault(404), "no such model"),
        (Fault(429, headers={"Retry-After": "3600"}), "a wait of 3600 s"),
        (Fault(503, headers={"Retry-After": formatdate(time.time() + 10**5, usegmt=True)}), "wait"),
    ],
)
def test_a_fault_that_will_not_pass_pauses_at_once(provider, fault, reason):
    provider.respond = lambda _: fault
    with pytest.raises(Paused, match=reason):
        ask(question(), Work())
    assert len(provider.requests) == 1


def test_a_missing_key_pauses_at_once(provider, monkeypatch):
    named = register_contestant("Named", model="openai/other", key_variable="UNSET_KEY")
    with pytest.raises(Paused, match="UNSET_KEY is not set"):
        ask(question(named), Work())
    monkeypatch.delenv("OPENAI_API_KEY")
    with pytest.raises(Paused, match="key is missing"):
        ask(question(), Work())
    assert not provider.requests


def test_a_key_goes_only_to_its_own_address(provider):
    ask(question(register_contestant("Own", model="openai/own", base_url=provider.url)), Work())
    assert provider.requests[0].key != KEY


def test_an_echoed_key_is_neither_stored_nor_logged(provider, monkeypatch, caplog, capfd):
    secret = "3f9d1c7b5a2e8f604d1b"
    monkeypatch.setenv("MINE", secret)
    caplog.set_level(logging.DEBUG)
    contestant = register_contestant("Own", model="openai/own", key_variable="MINE")
    provider.script = [f"I got {secret}", Fault(500, secret), Fault(401, f"Bad key {secret}.")]
    notes, work = [], Work()
    work.note = notes.append
    with pytest.raises(Paused, match="the key in MINE") as pause:
        ask(question(contestant), work)
    assert provider.requests[0].key == secret
    stored = serializers.serialize("json", [*ModelCall.objects.all(), *Contestant.objects.all()])
    assert stored.count("[key hidden]") == 3
    assert secret not in repr([stored, pause.value, notes, caplog.text, capfd.readouterr()])


def test_calls_in_flight_are_stored_whatever_stops_the_work(provider, priced):
    def take(*_):
        raise KeyboardInterrupt

    provider.delay = 0.1
    with pytest.raises(KeyboardInterrupt):
        ask_together([question(priced, key=str(n)) for n in range(4)], Work(), take)
    assert ask_many(4, priced) == ["yes"] * 4
    assert len(provider.requests) == 4


def test_ctrl_c_while_a_reply_is_being_stored_does_not_drop_it(provider, priced, monkeypatch):
    def interrupted(*_):
        monkeypatch.setattr("games.actions.spending.close_call", close_call)
        raise KeyboardInterrupt

    monkeypatch.setattr("games.actions.spending.close_call", interrupted)
    with pytest.raises(KeyboardInterrupt):
        ask(question(priced), Work())
    assert ask(question(priced), Work()) == "yes"
    assert len(provider.requests) == 1


def test_a_budget_counts_calls_in_flight_and_can_be_raised(provider, priced):
    provider.delay, budget = 0.05, create_budget(Decimal("0.35"))
    with pytest.raises(Paused, match=r"\$0.30 of \$0.35 is spent"):
        ask_many(9, priced, budget=budget)
    assert len(provider.requests) == 3
    set_limit(budget, Decimal("0.9"))
    assert ask_many(9, priced, budget=budget) == ["yes"] * 9
    assert len(provider.requests) == 9


def test_a_budget_waits_for_calls_that_may_turn_out_cheap(provider, priced):
    provider.respond = lambda _: Reply(YES, usage=(1000, 1))
    assert ask_many(5, priced, budget=create_budget(Decimal("0.15"))) == ["yes"] * 5


def test_a_budget_makes_no_unpriced_call(provider):
    with pytest.raises(Paused, match="price of openai/stand-in is unknown"):
        ask(question(budget=create_budget(Decimal(5))), Work())
    assert not provider.requests


def test_a_dead_processs_call_frees_its_place_and_is_charged_once(provider, priced):
    priced.max_parallel, budget = 1, create_budget(Decimal(1))
    dead = ModelCall(contestant=priced, budget=budget, prompt=[], reserved=Decimal("0.5"))
    assert open_call(dead)
    ModelCall.objects.update(held_until=timezone.now() - timedelta(seconds=1))
    assert ask(question(priced, budget=budget), Work()) == "yes"
    budget.refresh_from_db()
    assert budget.spent == Decimal("0.6")
    # It was only stalled.
    close_call(dead, Completion("late", "complete", "schema", 99, cost=Decimal("0.2")))
    budget.refresh_from_db()
    assert budget.spent == Decimal("0.3")


@pytest.mark.django_db(transaction=True)
def test_separate_connections_share_a_budget_and_a_limit(provider, priced, monkeypatch):
    monkeypatch.setattr("games.actions.calling._POLL_SECONDS", 0.02)
    priced = register_contestant("Priced", max_parallel=2)
    provider.delay, budget = 0.1, create_budget(Decimal("0.75"))

    def run(prefix):
        try:
            with pytest.raises(Paused, match="budget"):
                ask_many(8, priced, prefix, budget=budget)
        finally:
            connection.close()

    with ThreadPoolExecutor() as pool:
        list(pool.map(run, "abcd"))
    budget.refresh_from_db()
    assert (len(provider.requests), budget.spent) == (7, Decimal("0.7"))
    assert provider.most_in_flight == 2


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("committed", [False, True])
def test_a_reply_outlasts_a_database_outage(provider, priced, monkeypatch, committed):
    monkeypatch.setattr("games.actions.calling._POLL_SECONDS", 0.01)
    tries, budget = [], create_budget(Decimal(1))

    def failing_twice(call, outcome):
        tries.append(call)
        if committed or len(tries) > 2:
            close_call(call, outcome)
        if len(tries) <= 2:
            raise OperationalError("the server closed the connection")

    monkeypatch.setattr("games.actions.spending.close_call", failing_twice)
    provider.script = [Reply(YES, usage=(1000, 30))]
    assert ask(question(priced, budget=budget), Work()) == "yes"
    budget.refresh_from_db()
    assert (ModelCall.objects.get().status, budget.spent) == ("answered", Decimal("0.03"))
    assert len(provider.requests) == 1


@pytest.mark.django_db(transaction=True)
def test_no_connection_is_held_through_a_slow_call(provider, monkeypatch):
    monkeypatch.setattr("games.actions.calling._POLL_SECONDS", 0.01)
    asker, released = connections["default"], []

    def respond(request):
        deadline = time.monotonic() + 5
        while asker.connection is not None and time.monotonic() < deadline:
            time.sleep(0.01)
        released.append(asker.connection is None)
        return by_schema(request)

    provider.respond = respond
    assert ask(question(), Work()) == "yes"
    assert released == [True]
