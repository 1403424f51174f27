import pytest
from django.contrib.auth.models import Permission, User
from django.template import Context, Template
from django.urls import reverse

from arena.pipeline.jobs.dispatch import submit
from arena.pipeline.jobs.stopping import stop
from arena.pipeline.registry import plan
from arena.publishing.models import Match
from arena.publishing.queries import everyone_agreed
from arena.seats.actions import admit_spectators, sit_down, table_of
from arena.seats.models import Seat
from games.actions.playing import advance_game, start_game
from games.models import Game
from games.werewolf.rules.board import builtin_boards
from games.work import Work
from tests.support.forms import form_at
from tests.support.live import begin, next_turns, set_table, work

pytestmark = pytest.mark.django_db


def agree(client, seat, agreed):
    client.post(f"{seat.get_absolute_url()}agreement/", {"agreed": str(agreed).lower()})
    work()


def offers():
    return Template("{% load live %}{% live_offers %}").render(Context())


def test_a_game_is_not_published_unless_everyone_agreed(clock, finish):
    seats = set_table("seer", "witch", stages=plan(play=True, publish=True))
    begin(seats[0])
    begin(seats[1], agreed=False)
    game = finish(*seats)

    assert not everyone_agreed(game)
    assert game.match.status == Match.Status.DRAFT


def test_taking_the_agreement_back_takes_down_the_match_and_the_name(client, clock, finish):
    (seat,) = set_table("seer", stages=plan(play=True, publish=True))
    sit_down(seat, "Ada Lovelace", True)
    match = finish(seat).match
    people = reverse("leaderboard") + "?pool=people"
    assert client.get(match.get_absolute_url()).status_code == 200
    assert "Ada Lovelace" in client.get(people).text

    clock.advance(1)
    agree(client, seat, False)
    assert client.get(match.get_absolute_url()).status_code in (404, 410)
    assert "Ada" not in client.get(people).text
    assert "Guest" in client.get(people).text


def test_spectators_need_the_operator_and_every_person(client, clock):
    (seat,) = set_table("seer")
    begin(seat, agreed=False)
    url = seat.table.spectators_path()

    def on_air():
        clock.advance(1)
        seen = {client.get(url).status_code, client.get(f"{url}state/").status_code}
        assert (url in offers()) == (seen == {200})
        return seen == {200}

    admit_spectators(seat.table)
    assert not on_air()
    agree(client, seat, True)
    assert on_air()
    admit_spectators(seat.table, False)
    assert not on_air()


def test_a_further_spectator_costs_no_query_and_no_body(client, clock, django_assert_num_queries):
    (seat,) = set_table("seer")
    admit_spectators(seat.table)
    begin(seat)
    next_turns(clock, seat)
    url = f"{seat.table.spectators_path()}state/"
    tag = client.get(url)["ETag"]

    with django_assert_num_queries(0):
        assert client.get(url, headers={"If-None-Match": tag}).status_code == 304


def test_a_game_of_models_is_watched_by_name_and_followed_with_its_cost(
    client, admin_client, clock, provider
):
    game = start_game(builtin_boards()["quick-6"], [provider.model, "bot"], language="en", seed=1)
    form = admin_client.get(reverse("admin:live_table", args=[game.pk])).url
    admin_client.post(form, {"open_to_spectators": "on"})
    url = table_of(game).spectators_path()
    assert "stand-in" in client.get(url).text
    advance_game(game, Work())
    clock.advance(1)

    public = [event.type for event in game.log.events if event.seen_by == "all"]
    assert [event["type"] for event in client.get(f"{url}state/").json()["events"]] == public
    followed = admin_client.get(reverse("admin:follow_state", args=[game.pk])).json()
    assert len(followed["events"]) == len(game.log.events)
    assert followed["desk"]["count"] == len(provider.requests)
    assert followed["desk"]["cost"] == "unknown"
    clock.advance(601)
    assert client.get(url).status_code == client.get(f"{url}state/").status_code == 404


def test_the_gods_view_and_the_links_need_their_permissions(client, clock):
    (seat,) = set_table("seer")
    follow = reverse("admin:follow_state", args=[seat.table_id])
    form = reverse("admin:arena_livetable_change", args=[seat.table_id])
    assert client.get(follow).status_code == 302
    user = User.objects.create_user("someone", is_staff=True)
    client.force_login(user)

    def grant(name):
        user.user_permissions.add(Permission.objects.get(codename=name))

    assert client.get(follow).status_code == 403
    grant("view_game")
    assert client.get(follow).status_code == 200
    grant("view_livetable")
    assert seat.token not in client.get(form).text
    grant("change_livetable")
    assert seat.token in client.get(form).text


def test_a_link_that_got_out_can_be_replaced(admin_client, clock):
    (seat,) = set_table("seer")
    action = {"action": "replace_links", "_selected_action": seat.table_id}
    admin_client.post(reverse("admin:arena_livetable_changelist"), action)

    assert admin_client.get(seat.get_absolute_url()).status_code == 404
    assert admin_client.get(Seat.objects.get().get_absolute_url()).status_code == 200


def test_open_seats_are_off_until_switched_on(client, settings):
    assert client.post("/play/", {"board": "quick-6"}).status_code == 404
    assert not offers().strip()
    settings.WOLFCAST_OPEN_SEATS = 1
    assert "/play/" in offers()


def test_open_seats_are_limited_in_all_and_by_visitor(client, settings, clock, finish):
    def take(address, board="quick-6"):
        return client.post("/play/", {"board": board}, REMOTE_ADDR=address)

    settings.WOLFCAST_OPEN_SEATS = 3
    assert [take("192.0.2.1").status_code for _ in range(3)] == [302, 302, 429]
    assert take("192.0.2.2", board="../boards/quick-6.toml").status_code == 200
    assert take("192.0.2.2").status_code == 302
    assert "Every table is taken" in take("192.0.2.3").text
    assert Game.objects.count() == 3

    finish(Seat.objects.first())
    assert take("192.0.2.3").status_code == 302


def test_an_open_seats_form_starts_one_game_however_often_it_is_sent(client, settings, clock):
    settings.WOLFCAST_OPEN_SEATS = 1
    form = form_at(client, "/play/")
    first, second = (client.post("/play/", form) for _ in range(2))

    assert first.url == second.url == Seat.objects.get().get_absolute_url()
    assert Game.objects.get().jobs.count() == 1
    settings.WOLFCAST_OPEN_SEATS = 2
    assert client.post("/play/", form_at(client, "/play/")).url != first.url


def test_an_invitation_is_taken_once(client, clock):
    (seat,) = set_table("seer")
    url = seat.get_absolute_url()
    client.post(url, {"name": "Ada", "agreed": "on"})
    taken = list(Seat.objects.values_list("name", "agreed", "table__starts_at"))
    clock.advance(5)

    assert client.post(url, {"name": "Bo"}).url == url
    assert list(Seat.objects.values_list("name", "agreed", "table__starts_at")) == taken


def test_the_table_and_its_spectators_are_told_of_a_stop_at_once(client, clock, move):
    (seat,) = set_table("seer")
    admit_spectators(seat.table)
    begin(seat)
    turn = next_turns(clock, seat)[0][1]

    def told():
        clock.advance(1)
        pages = (seat.get_absolute_url(), seat.table.spectators_path())
        return {client.get(f"{page}state/").json()["halt"] for page in pages}

    assert told() == {None}
    stop(seat.table.game.jobs.all(), "someone")
    assert told() == {"stopped"}
    assert move(seat, turn).json()["counted"]
    work()
    assert told() == {"stopped"}
    submit(["play"], seat.table.game)
    assert told() == {None}


def test_a_turn_that_is_open_at_a_stop_has_all_its_time_on_resuming(client, clock, move):
    (seat,) = set_table("seer")
    begin(seat)
    ((_, missed),) = next_turns(clock, seat)
    clock.advance(missed.deadline - clock.now + 1)
    ((_, turn),) = next_turns(clock, seat)
    stop(seat.table.game.jobs.all(), "someone")
    clock.advance(3600)
    submit(["play"], seat.table.game)
    work()

    state = client.get(f"{seat.get_absolute_url()}state/").json()
    assert state["turn"]["number"] == turn.number
    assert state["turn"]["deadline"] == clock.now + turn.limit
    past = move(seat, turn, text="I waited.").json()["past"]
    assert [(each["missed"], each["text"]) for each in past] == [(True, ""), (False, "I waited.")]
