"""A form that is sent twice is acted on once."""

import json
import re
from datetime import timedelta

import pytest
from django.contrib import admin
from django.core import serializers
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from arena.once import receipts
from arena.once.models import Receipt
from arena.partners.models import ApiKey, Partner
from arena.pipeline.jobs.models import Job
from games.models import Contestant, Game
from tests.support.bots import bot_game
from tests.support.desk import PASSWORD, said
from tests.support.forms import form_at, presses
from tests.support.partners import Api
from tests.support.world import World, routes

START, NEW_KEY = "/admin/games/game/add/", "/admin/arena/apikey/add/"
AGAIN = "not done again"


@pytest.fixture
def game_form(operator):
    Contestant.objects.create(name="Ada", model="openai/ada")
    return form_at(operator, START) | {"models": ["Ada"]}


@pytest.fixture
def key_form(operator):
    partner = Partner.objects.create(name="Acme")
    return form_at(operator, NEW_KEY) | {"partner": partner.pk, "name": "site"}


def secrets_in(response):
    return re.findall(r"wolfcast_\w{48}", response.text)


def test_a_double_click_starts_one_game_and_lands_on_it(operator, game_form):
    first, second = operator.post(START, game_form), operator.post(START, game_form, follow=True)
    assert Game.objects.count() == Job.objects.count() == 1
    assert second.redirect_chain == [(first.url, 302)]
    assert AGAIN in said(second)


def test_other_values_or_the_form_opened_anew_start_another(operator, game_form):
    operator.post(START, game_form)
    operator.post(START, game_form | {"board": "quick-6"})
    operator.post(START, form_at(operator, START) | {"models": ["Ada"]})
    assert Game.objects.count() == 3


def test_a_refused_form_can_be_sent_again_as_it_is(operator, game_form):
    form = game_form | {"models": ["Bo"]}
    assert operator.post(START, form).status_code == 200
    Contestant.objects.create(name="Bo", model="openai/bo")
    assert operator.post(START, form).status_code == 302
    assert Game.objects.count() == 1


def test_so_can_one_that_was_refused_with_a_message(operator, game_form):
    operator.post(START, game_form)
    url = reverse("admin:games_contestant_changelist")
    form = form_at(operator, url) | {"action": "remove"}
    form["_selected_action"] = Contestant.objects.get().pk
    operator.post(url, form, follow=True)
    assert Contestant.objects.exists()
    Game.objects.all().delete()
    operator.post(url, form)
    assert not Contestant.objects.exists()


def test_the_repeat_says_what_the_dropped_answer_said_and_tells_files_apart(editor):
    url = reverse("admin:arena_match_add")
    form = form_at(editor, url)

    def upload(seed, **options):
        log = bot_game("quick-6", seed).model_dump_json().encode()
        return editor.post(url, form | {"logs": SimpleUploadedFile("a.json", log)}, **options)

    upload(1)
    del editor.cookies["messages"]
    assert "1 game imported" in said(upload(1, follow=True))
    upload(2)
    assert said(upload(2, follow=True)).count("1 game imported") == 1
    assert Game.objects.count() == 2


def test_a_reload_shows_the_same_key_which_is_stored_nowhere(operator, key_form):
    first, second = operator.post(NEW_KEY, key_form), operator.post(NEW_KEY, key_form)
    [secret] = secrets_in(second)
    assert secrets_in(first) == [secret] and "no-store" in second["Cache-Control"]
    assert Api(secret).get("matches/").status_code == 200
    stored = serializers.serialize("json", [ApiKey.objects.get(), Receipt.objects.get()])
    assert secret[-48:-4] not in stored + json.dumps(dict(operator.session))

    anew = form_at(operator, NEW_KEY) | {name: key_form[name] for name in ("partner", "name")}
    assert secrets_in(operator.post(NEW_KEY, anew)) not in ([], [secret])


@pytest.mark.parametrize("fate", ["old", "revoked", "deleted"])
def test_a_later_reload_shows_no_key_and_issues_none(operator, key_form, fate):
    operator.post(NEW_KEY, key_form)
    if fate == "deleted":
        ApiKey.objects.all().delete()
    else:
        field = "created_at" if fate == "old" else "revoked_at"
        ApiKey.objects.update(**{field: timezone.now() - timedelta(hours=1)})
    response = operator.post(NEW_KEY, key_form, follow=True)
    assert AGAIN in said(response) and not secrets_in(response)
    assert ApiKey.objects.count() == (fate != "deleted")


def test_a_reload_under_a_later_login_issues_no_second_key(operator, key_form):
    browser = Client(enforce_csrf_checks=True, headers={"Origin": "http://testserver"})

    def log_in():
        browser.cookies.pop("sessionid", None)
        login = {"username": "operator", "password": PASSWORD}
        browser.post("/admin/login/", form_at(browser, "/admin/login/") | login)

    log_in()
    form = key_form | {"csrfmiddlewaretoken": form_at(browser, NEW_KEY)["csrfmiddlewaretoken"]}
    first = browser.post(NEW_KEY, form)
    log_in()
    [(address, held)] = presses(NEW_KEY, browser.post(NEW_KEY, form).text)
    assert secrets_in(browser.post(address, held)) == secrets_in(first) != []
    assert ApiKey.objects.count() == 1


def test_a_popup_adds_one_row_and_closes_both_times(operator):
    url = reverse("admin:arena_partner_add") + "?_popup=1"
    form = form_at(operator, url) | {"name": "Acme"}
    first, second = operator.post(url, form), operator.post(url, form)
    assert "popup-response" in first.text and second.text == first.text
    assert Partner.objects.count() == 1


def test_a_form_whose_server_died_waits_before_it_is_taken_again(operator, game_form, monkeypatch):
    monkeypatch.setattr(receipts, "PATIENCE_SECONDS", 0.1)
    operator.post(START, game_form)
    Game.objects.all().delete()
    Receipt.objects.update(answered=False)
    assert operator.post(START, game_form).status_code == 409
    assert not Game.objects.exists()

    Receipt.objects.update(received_at=timezone.now() - receipts.ABANDONED)
    assert operator.post(START, game_form).status_code == 302
    assert Game.objects.count() == 1


def test_old_receipts_are_forgotten(operator, game_form):
    Receipt.objects.create(mark="old", received_at=timezone.now() - receipts.KEPT)
    operator.post(START, game_form)
    assert Receipt.objects.get().mark != "old"


def writes_of(send):
    with CaptureQueriesContext(connection) as queries:
        response = send()
    statements = [query["sql"] for query in queries if "arena_receipt" not in query["sql"]]
    return response, [sql for sql in statements if sql.startswith(("INSERT", "UPDATE", "DELETE"))]


def every_press(world, client):
    """Each button of each screen, each bulk action, and the forms that start things, filled in."""
    models = {"models": ["Ada", "bot"], "name": "New"}
    judge = Contestant.objects.create(name="Judge", model="openai/judge")
    filled = {
        "admin:games_game_add": models,
        "admin:games_tournament_add": models,
        "admin:games_game_debate": {"question": "?", "models": world.model.pk, "judges": judge.pk},
        "admin:summaries_audit_add": {"contestants": world.model.pk, "size": 2},
        "admin:games_contestant_add": {"name": "New", "model": "openai/new"},
        "admin:arena_apikey_add": {"partner": world.partner.pk, "name": "New"},
        "admin:arena_partner_add": {"name": "New"},
        "admin:arena_collection_add": {"title": "New"},
    }
    for name, parameters in routes():
        if not name.startswith("admin:") or not name.removeprefix("admin:").isidentifier():
            continue
        url = world.url(name, parameters)
        page = client.get(url)
        if page.status_code != 200 or "html" not in page["Content-Type"]:
            continue
        for address, values in presses(url, page.text):
            if address == reverse("admin:logout"):
                continue
            if address == url and name.endswith("_changelist"):
                rows = [row.pk for row in page.context["cl"].result_list]
                for action in page.context["cl"].model_admin.get_actions(page.wsgi_request):
                    yield address, values | {"action": action, "_selected_action": rows}
            else:
                yield address, values | (filled.get(name, {}) if address == url else {})


def test_no_button_of_the_desk_acts_twice(admin_client):
    def kind(address, values):
        """The review screen has the same buttons beside each line."""
        return address, str(values.get("action")), str(values.get("command")).partition(":")[0]

    acted = set()
    for address, values in {kind(*p): p for p in every_press(World(), admin_client)}.values():
        assert values.get("csrfmiddlewaretoken"), address
        with transaction.atomic():
            first, written = writes_of(lambda: admin_client.post(address, values))  # noqa: B023
            if written:
                second, again = writes_of(lambda: admin_client.post(address, values))  # noqa: B023
                assert again == [], (address, values)
                assert second.get("Location") == first.get("Location"), (address, values)
                acted.add(address)
            transaction.set_rollback(True)
        admin_client.cookies.pop("messages", None)
    assert {START, NEW_KEY, "/admin/games/game/debate/", "/admin/arena/delivery/"} <= acted
    assert len(acted) > len(admin.site._registry)
