"""What is typed at the desk outlasts an ended login, a fault, and a second person on the form."""

import errno

import pytest
from django.contrib import admin
from django.contrib.auth.models import Group, User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client, RequestFactory

from arena.admin.joining import JoiningAdmin
from arena.admin.review import views
from arena.partners.models import ApiKey, Partner
from arena.publishing.models import Collection
from games.models import Contestant
from tests.support.desk import PASSWORD, Form, Screen, client_of

TYPED = 'Mine, <b>"all" of it</b>'


@pytest.fixture
def browser(db):
    """It checks tokens and names its origin, as a real one does."""
    User.objects.create_superuser("root", password=PASSWORD)
    headers = {"Origin": "http://testserver"}
    client = Client(enforce_csrf_checks=True, raise_request_exception=False, headers=headers)
    log_in(client)
    return client


@pytest.fixture
def root(db):
    return client_of(User.objects.create_superuser("root"))


def log_in(client):
    client.cookies.pop("sessionid", None)
    Form(client, "/admin/login/").press(username="root", password=PASSWORD)


def title_of(match):
    match.refresh_from_db()
    return match.latest.title


def test_a_review_that_is_sent_after_the_login_ended_is_held_until_it_is_saved(browser, draft):
    screen = Screen(browser, draft)
    del browser.cookies["sessionid"]
    held = screen.press(title_text=TYPED)
    assert (held.status_code, "Your login has ended" in held.text) == (403, True)
    assert "<b>" not in held.text
    log_in(browser)
    assert "under an earlier login" in screen.press().text
    assert title_of(draft) != TYPED
    screen.press()
    assert title_of(draft) == TYPED


def test_a_fault_of_the_server_holds_the_form(browser, draft, monkeypatch):
    def full_disk(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    screen = Screen(browser, draft)
    with monkeypatch.context() as broken:
        broken.setattr(views, "save_draft", full_disk)
        assert screen.press(title_text=TYPED).status_code == 503
    screen.press()
    assert title_of(draft) == TYPED


def test_djangos_own_forms_are_held_too_but_no_password_and_no_file(browser):
    form = Form(browser, "/admin/auth/user/add/")
    log_in(browser)
    held = form.press(username="bo", password1=PASSWORD, file=SimpleUploadedFile("a.log", b"x"))
    assert form.fields["username"] == "bo"
    assert PASSWORD not in held.text
    assert "Choose again: a.log" in held.text


@pytest.mark.parametrize("origin", ["https://elsewhere.example", "null"])
def test_another_sites_form_is_not_held(browser, origin):
    refused = browser.post("/admin/arena/partner/add/", {"name": "Eve"}, headers={"Origin": origin})
    assert (refused.status_code, "Eve" in refused.text) == (403, False)


def test_every_form_that_changes_a_row_joins_two_peoples_changes(db):
    request = RequestFactory().get("/")
    request.user = User(is_superuser=True)
    editable = [s for s in admin.site._registry.values() if s.has_change_permission(request)]
    assert len(editable) > 8
    assert [screen for screen in editable if not isinstance(screen, JoiningAdmin)] == []


def test_two_people_on_one_collection(root, draft):
    collection = Collection.objects.create(slug="best", title="Best", description="One\ntwo\n")
    collection.entries.create(match=draft)
    url = f"/admin/arena/collection/{collection.pk}/change/"
    first, second, third = (Form(root, url) for _person in range(3))
    first.press(title="Hers", **{"entries-0-DELETE": "on"})
    second.press(description="His")
    collection.refresh_from_db()
    assert (collection.title, collection.description) == ("Hers", "His")
    assert not collection.entries.exists()

    assert "someone else changed this to “Hers”" in third.press(title="Theirs").text
    assert (third.fields["title"], Collection.objects.get().title) == ("Theirs", "Hers")
    third.press()
    collection.refresh_from_db()
    assert (collection.title, collection.description) == ("Theirs", "His")


def test_a_list_that_is_saved_later_does_not_undo_another_rows_position(root):
    for slug in "ab":
        Collection.objects.create(slug=slug, title=slug)
    first, second = (Form(root, "/admin/arena/collection/") for _person in range(2))
    first.press(_save="", **{"form-0-position": 5})
    second.press(_save="", **{"form-1-position": 7})
    assert [each.position for each in Collection.objects.all()] == [5, 7]


def test_a_stale_form_does_not_give_back_a_right_that_was_taken_away(root):
    key = ApiKey.objects.create(partner=Partner.objects.create(name="P"), name="K", can_write=True)
    first, second = (Form(root, f"/admin/arena/apikey/{key.pk}/change/") for _person in range(2))
    first.press(can_write=[])
    second.press(name="Renamed")
    key.refresh_from_db()
    assert (key.name, key.can_write) == ("Renamed", False)


def test_groups_outlast_a_fault_in_the_form_and_another_persons_save(root):
    user, editors = User.objects.create_user("bo"), Group.objects.get(name="editor")
    first, second = (Form(root, f"/admin/auth/user/{user.pk}/change/") for _person in range(2))
    first.press(groups=[editors.pk], email="no address")
    first.press(email="")
    second.press(first_name="Bo")
    user.refresh_from_db()
    assert (user.first_name, list(user.groups.all())) == ("Bo", [editors])


def test_two_people_on_one_models_parameters(root):
    model = Contestant.objects.create(name="M", model="openai/m", parameters={"top_p": 1})
    url = f"/admin/games/contestant/{model.pk}/change/"
    first, second, third = (Form(root, url) for _person in range(3))
    first.press(parameters='{"top_p": 0.5}')
    second.press(name="N")
    model.refresh_from_db()
    assert (model.name, model.parameters) == ("N", {"top_p": 0.5})
    assert "someone else changed" in third.press(parameters='{"top_p": 0.1}').text
    third.press()
    model.refresh_from_db()
    assert (model.name, model.parameters) == ("N", {"top_p": 0.1})
