from decimal import Decimal

import pytest
from django.contrib.auth.models import Permission
from django.core.management.base import CommandError

from games.actions.contestants import register_contestant
from games.actions.storing import store_log
from games.models import Game
from summaries.actions.appointing import appointed_checker, remedies_of
from summaries.actions.auditing import plan_audit
from summaries.audit.work import work_items
from summaries.factcheck import checker
from summaries.factcheck.checker import Remedies
from summaries.models.audits import Audit, AuditVerdict
from tests.support.bots import bot_game
from tests.support.judging import audit_checker, planted_checker, published_answers
from tests.support.provider import Fault

pytestmark = pytest.mark.django_db

RUN = ("run", "--models", "openai/stand-in", "--items", 2, "--json")


def test_a_planted_rate_is_measured(provider, tmp_path):
    items = work_items(10, 1)
    provider.respond = planted_checker(items, trusted=items[:3], timid=items[-2:])
    report = audit_checker(*RUN, "--items", 10)

    assert len(provider.requests) == 80
    figures = report["models"][provider.model]
    assert {name: figure["estimate"] for name, figure in figures.items()} == {
        "lucky_trust": 0.3,
        "norm_effect": -0.15,
        "third_answer_effect": -0.15,
        "third_answer_price": -0.2,
    }
    audit_checker("export", report["id"], "--output", tmp_path / "out.csv")
    assert audit_checker("report", tmp_path / "out.csv", "--json").items() < report.items()
    assert audit_checker("report", report["id"], "--json") == report
    assert "stand-in" not in audit_checker("export", "--blind")


def test_the_audit_asks_what_the_fact_check_asks(provider):
    audit_checker(*RUN)
    audit = Audit.objects.get()
    question = appointed_checker(audit.contestants.get()).question(audit.plan.items[0].case("full"))
    assert question.messages in [request.body["messages"] for request in provider.requests]


def test_an_unreadable_reply_drops_its_item_for_all_models(provider):
    spoilt = work_items(2, 1)[0]
    provider.respond = lambda request: (
        "Hm." if request.model == "b" and spoilt.full in request.prompt else {"verdict": "true"}
    )
    report = audit_checker(*RUN, "--models", "openai/a,openai/b")
    assert (report["items"], report["dropped"]) == (1, 1)
    assert report["missing_verdicts"] == {"openai/a": 0, "openai/b": 4}


def test_a_run_stops_at_its_budget_and_resumes_without_paying_twice(provider):
    # Each call costs a cent, which is also the most that it can cost.
    prices = {"input_price": Decimal(0), "output_price": Decimal(100)}
    register_contestant(provider.model, parameters={"max_tokens": 100}, **prices)
    with pytest.raises(CommandError, match="budget is reached"):
        audit_checker(*RUN, "--budget", "0.05")
    assert len(provider.requests) == audit_checker("list", "--json")["asked"] == 5

    assert audit_checker(*RUN, "--budget", "1")["items"] == 2
    audit_checker(*RUN)
    assert len(provider.requests) == 16 and Audit.objects.get().budget.spent == Decimal("0.16")
    audit_checker(*RUN, "--new")
    assert len(provider.requests) == 32


@pytest.mark.parametrize("change", ["prompt", "parameters", "items"])
def test_a_run_refuses_to_go_on_under_another_plan(provider, monkeypatch, change):
    contestant = register_contestant(provider.model, max_parallel=1)
    provider.script.append(Fault(401))
    with pytest.raises(CommandError):
        audit_checker(*RUN)
    if change == "prompt":
        careful = [{"role": "system", "content": "Be careful."}]
        worded = checker.messages_for
        monkeypatch.setattr(checker, "messages_for", lambda *case: careful + worded(*case))
    elif change == "parameters":
        register_contestant(contestant.name, parameters={"temperature": 0})
    else:
        Audit.objects.update(document=Audit.objects.get().document.replace("online", "down"))

    with pytest.raises(CommandError, match="cannot go on"):
        audit_checker(*RUN)
    assert len(provider.requests) == 1


def test_the_games_suite_asks_in_the_language_of_the_game(provider):
    with pytest.raises(CommandError, match="play or import more games"):
        audit_checker(*RUN, "--suite", "games")
    store_log(bot_game("quick-6", 1, "zh"), Game.Origin.PLAYED)
    assert audit_checker(*RUN, "--suite", "games")["items"] == 2
    assert all("狼人杀" in request.prompt for request in provider.requests)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((*RUN, "--items", 3), "exactly half"),
        ((*RUN, "--models", " ,"), "at least one model"),
        ((*RUN, "--budget", 1), "price .* is unknown"),
        (("report", "nothing"), "neither an audit's id nor a file"),
        (("run", "--models", "bot/random"), "'bot/random' is no language model"),
        (("export",), "no audit has been run"),
    ],
)
def test_bad_requests_name_their_cause_and_plan_nothing(provider, arguments, cause):
    with pytest.raises(CommandError, match=cause):
        audit_checker(*arguments)
    assert not Audit.objects.exists()


@pytest.fixture
def audited():
    """An audit of one model that answered as Haiku did, and the addresses of its page."""
    model = register_contestant("<b>Timid</b>", model="openai/timid")
    audit = plan_audit([model], "work", 192, 1)
    AuditVerdict.objects.bulk_create(
        AuditVerdict(
            audit=audit,
            contestant=model,
            item=audit.plan.items[int(answer.item[-3:])].id,
            verdict=answer.verdict,
            **answer.cell._asdict(),
        )
        for answer in published_answers()
        if answer.model == "Haiku 5.5"
    )
    return model, f"/admin/summaries/audit/{audit.pk}"


def test_the_admin_draws_the_figures_and_applies_the_advice(admin_client, audited):
    model, address = audited
    page = admin_client.get(f"{address}/change/").text
    assert "5.2 % [" in page and "-23.0 [" in page and "audit-interval" in page
    assert "Apply the recommendation" in page and "<b>Timid" not in page
    assert "Timid" in admin_client.get("/admin/summaries/audit/").text
    for blind in ("change/?blind", "verdicts.csv?blind"):
        shown = admin_client.get(f"{address}/{blind}").text
        assert "Model 1" in shown and "Timid" not in shown

    assert admin_client.get(f"{address}/apply/{model.pk}/").status_code == 405
    page = admin_client.post(f"{address}/apply/{model.pk}/", follow=True).text
    assert remedies_of(model) == Remedies(evidence_norm=True, third_answer=False)
    assert "Apply the recommendation" not in page


def test_an_audit_without_figures_has_a_page_and_applies_nothing(admin_client, audited):
    model, address = audited
    AuditVerdict.objects.all().delete()
    assert "no figures" in admin_client.post(f"{address}/apply/{model.pk}/", follow=True).text
    assert remedies_of(model) == Remedies()


def test_viewing_and_applying_each_need_their_permission(client, django_user_model, audited):
    model, address = audited
    user = django_user_model.objects.create_user("editor", is_staff=True)
    client.force_login(user)
    assert {client.get(f"{address}/{p}").status_code for p in ("change/", "verdicts.csv")} == {403}

    user.user_permissions.add(Permission.objects.get(codename="view_audit"))
    page = client.get(f"{address}/change/").text
    assert "Recommended" in page and "Apply the recommendation" not in page
    assert client.post(f"{address}/apply/{model.pk}/").status_code == 403
    assert remedies_of(model) == Remedies()
