"""What is taken from LiteLLM's locked table: prices and retirements."""

import re
from datetime import date
from decimal import Decimal

import pytest

from games.actions.calling import ask
from games.actions.contestants import register_contestant
from games.actions.spending import create_budget
from games.core.errors import Paused
from games.llm.library import listing, litellm
from games.llm.messages import Endpoint, Request
from games.llm.prices import highest_cost, prices_of
from games.llm.retirement import retirement_of, retirement_warning
from games.work import Work
from tests.conftest import ROOT
from tests.support.provider import Reply
from tests.support.questions import YES, question


def test_the_models_that_the_project_recommends_are_listed_and_not_retiring():
    shown = [*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md"), ROOT / "docs/openapi.json"]
    shown += [ROOT / "compose.yaml", *ROOT.glob("templates/**/*.html"), *ROOT.glob("arena/**/*.po")]
    shown += [*ROOT.glob("arena/admin/*.py"), ROOT / "games/llm/library.py"]
    family = r"(?<![\w/-])(?:[a-z]+/)?(?:gpt|claude|deepseek|gemini)-[\w.-]*\w"
    lines = [line for file in shown for line in file.read_text("utf-8").splitlines()]
    typed = [line for line in lines if re.search('[`"=]|wolfcast ', line)]
    named = set(re.findall(family, "\n".join(typed)))
    assert len(named) >= 3
    assert {name for name in named if retirement_of(name) or not listing(name)} == set()
    assert all(prices_of(Endpoint(name)) for name in named)


@pytest.mark.parametrize(
    ("model", "warning"),
    [
        ("deepseek/deepseek-chat", "deepseek/deepseek-chat was retired on 2026-07-24"),
        ("anthropic/claude-sonnet-4-5", "anthropic/claude-sonnet-4-5 was retired on 2026-11-30"),
        ("openai/gpt-4o", "openai/gpt-4o retires on 2027-01-14"),
        ("gpt-4o-mini", "gpt-4o-mini retires on 2027-01-14"),
        ("gpt-5.1", None),
        ("hosted_vllm/deepseek-chat", None),
        ("openai/unlisted", None),
    ],
)
def test_a_retirement_is_told_when_it_is_past_or_near(model, warning):
    told = retirement_warning(model, date(2026, 12, 29))
    assert (told and told.partition(",")[0]) == warning


@pytest.mark.parametrize("tokens", [3_000, 40_000, 150_000, 300_000])
def test_a_reservation_covers_what_litellm_bills_for_every_tiered_model(tokens):
    stepped = {
        f"{entry['litellm_provider']}/{name.rpartition('/')[2]}"
        for name, entry in litellm().model_cost.items()
        if entry.get("litellm_provider") in ("dashscope", "volcengine", "anthropic", "gemini")
        and entry.get("mode") == "chat"
        and entry.get("input_cost_per_token") != 0
        and any(key == "tiered_pricing" or key.endswith("k_tokens") for key in entry)
    }
    assert len(stepped) > 20
    for name in stepped:
        request = Request(Endpoint(name), [{"role": "user", "content": "word" * tokens}], {}, 4096)
        billed = sum(litellm().cost_per_token(name, tokens, 4096))
        assert float(prices_of(Endpoint(name), tokens).of(tokens, 4096)) == pytest.approx(billed)
        assert float(highest_cost(request)) >= billed > 0


@pytest.mark.django_db
def test_a_budget_holds_a_model_with_tiered_prices(provider):
    qwen = register_contestant("Qwen", model="dashscope/qwen3-max", base_url=provider.url)
    provider.respond, budget = lambda _: Reply(YES, usage=(1000, 4000)), create_budget(Decimal(1))
    with pytest.raises(Paused, match="budget is reached"):
        for key in range(100):
            ask(question(qwen, key=str(key), budget=budget), Work())
    budget.refresh_from_db()
    assert budget.spent == len(provider.requests) * Decimal("0.0252") <= 1


@pytest.mark.parametrize(
    "model", ["volcengine/deepseek-v3-2-251201", "gemini/gemini-exp-1206", "azure_ai/model_router"]
)
def test_a_price_of_nothing_is_not_believed(model):
    assert listing(model)["output_cost_per_token"] == 0
    assert prices_of(Endpoint(model)) is None


def test_a_local_model_is_free():
    assert prices_of(Endpoint("ollama/llama3")).of(1000, 1000) == 0
