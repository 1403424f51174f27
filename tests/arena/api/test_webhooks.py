import socket
import time
from contextlib import suppress
from datetime import timedelta

import pytest
from django.utils import timezone

from arena.partners import sending
from arena.partners.addresses import RefusedAddress, allowed_addresses, parse_url
from arena.partners.changes import record_change
from arena.partners.deliveries import RETRY_DELAYS, resend
from arena.partners.models import Delivery, DeliveryAttempt
from arena.pipeline.jobs.models import Job
from arena.publishing.actions import touch_match, withdraw_match
from tests.support.matches import published
from tests.support.proxy import Proxy

pytestmark = pytest.mark.django_db


@pytest.fixture
def network(monkeypatch, receiver):
    """A resolver that knows only `network.names`, and no way out but to the receiver."""

    class Network:
        names, dialled = {}, []

    def resolve(host, port, *arguments, **options):
        if host not in Network.names:
            raise socket.gaierror("Name or service not known")
        return [(0, socket.SOCK_STREAM, 0, "", (address, port)) for address in Network.names[host]]

    def connect(place, *arguments, **options):
        Network.dialled.append(place[0])
        if place != receiver.server_address:
            raise ConnectionRefusedError
        line = socket.socket()
        line.connect(receiver.server_address)
        return line

    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    monkeypatch.setattr(socket, "create_connection", connect)
    return Network


def time_passes():
    Job.objects.filter(status="waiting").update(status="queued")


def test_the_library_verifies_what_the_feed_also_tells(api, receiver, game_log):
    receiver.subscribe()
    match = published(game_log())
    touch_match(match.pk)
    withdraw_match(match)

    events = receiver.events()
    assert [e["type"] for e in events] == ["match.published", "match.updated", "match.withdrawn"]
    assert events == api.all("changes/")
    assert [headers["webhook-id"] for _, headers, _ in receiver.requests] == [
        event["id"] for event in events
    ]
    assert set(Delivery.objects.values_list("status", flat=True)) == {"delivered"}


def test_a_webhook_hears_only_what_it_asked_for(receiver):
    receiver.subscribe(enabled=False)
    receiver.subscribe(on_published=False)
    record_change("a", "published")
    record_change("a", "withdrawn")
    assert [event["type"] for event in receiver.events()] == ["match.withdrawn"]


def test_retries_back_off_and_end_and_a_resend_starts_anew(receiver):
    receiver.subscribe()
    receiver.answers = [307, 404, *[500] * 8]
    record_change("a", "withdrawn")
    for delay in RETRY_DELAYS:
        receiver.events()
        waiting = Job.objects.get(status="waiting").due_at - timezone.now()
        assert delay - timedelta(seconds=30) < waiting <= delay
        time_passes()
    assert len(receiver.events()) == 10
    failed = Delivery.objects.get(status="failed", next_attempt_at=None)
    assert [attempt.status_code for attempt in failed.attempts.all()] == [307, 404, *[500] * 8]

    resend(failed)
    assert len(receiver.events()) == 11
    assert len({(path, h["webhook-id"], body) for path, h, body in receiver.requests}) == 1
    assert [delivery.status for delivery in Delivery.objects.order_by("pk")] == [
        "failed",
        "delivered",
    ]


def test_a_resend_wakes_a_waiting_delivery(receiver):
    receiver.subscribe()
    receiver.answers = [503]
    record_change("a", "withdrawn")
    receiver.events()
    resend(Delivery.objects.get())
    assert len(receiver.events()) == 2
    assert Delivery.objects.get().status == "delivered"


def test_410_switches_the_webhook_off(receiver):
    webhook = receiver.subscribe()
    receiver.answers = [410]
    record_change("a", "withdrawn")
    record_change("b", "withdrawn")
    assert len(receiver.events()) == 1
    webhook.refresh_from_db()
    assert not webhook.enabled
    assert [delivery.status for delivery in Delivery.objects.all()] == ["failed", "failed"]


def test_a_receiver_that_never_ends_its_answer_is_cut_off(receiver, monkeypatch):
    def dawdle(handler):
        with suppress(OSError):
            handler.wfile.write(b"HTTP/1.1 200 OK\r\n")
            for _ in range(200):
                handler.wfile.write(b"X-Wait: 1\r\n")
                time.sleep(0.05)

    monkeypatch.setattr(sending, "ANSWER_SECONDS", 0.4)
    receiver.subscribe()
    receiver.answers = [dawdle]
    record_change("a", "withdrawn")
    receiver.events()
    assert DeliveryAttempt.objects.get().error.startswith("ReadTimeout")


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.7.7"),
        *("100.64.0.1", "192.0.0.100", "224.0.0.1", "::1", "::", "fe80::1", "fd00::1", "fec0::1"),
        *("::ffff:10.1.2.3", "::10.1.2.3", "64:ff9b::10.1.2.3", "2002:a01:203::", "ff0e::1"),
    ],
)
def test_internal_addresses_are_refused(network, settings, address):
    settings.WOLFCAST_WEBHOOKS_ALLOW_INTERNAL = False
    public = ["93.184.215.14", "2606:2800:21f:cb07::1"]
    network.names = {"public.test": public, "mixed.test": [*public, address]}
    assert allowed_addresses(parse_url("https://public.test/")) == public
    with pytest.raises(RefusedAddress, match="internal"):
        allowed_addresses(parse_url("https://mixed.test/"))


@pytest.mark.parametrize(
    "url",
    [
        "hook",
        "ftp://a.test/",
        "http://",
        "http://a..test/",
        "http://a.test:99999/",
        "http://u:p@a.test/",
    ],
)
def test_what_is_no_webhook_url(url):
    with pytest.raises(RefusedAddress):
        parse_url(url)


def test_the_rule_holds_at_each_delivery(receiver, network, settings):
    settings.WOLFCAST_WEBHOOKS_ALLOW_INTERNAL = False
    receiver.subscribe(url=f"http://partner.test:{receiver.server_port}/hook")
    record_change("a", "withdrawn")
    receiver.events()
    network.names = {"partner.test": ["127.0.0.1"]}
    time_passes()

    assert receiver.events() == network.dialled == []
    unknown, internal = DeliveryAttempt.objects.all()
    assert "not known" in unknown.error
    assert "internal address" in internal.error


def test_it_connects_to_the_address_that_it_checked(receiver, network):
    host = f"partner.test:{receiver.server_port}"
    network.names = {"partner.test": ["192.0.2.1", "127.0.0.1"]}
    receiver.subscribe(url=f"http://{host}/hook?x=1")
    record_change("a", "withdrawn")

    assert len(receiver.events()) == 1
    assert network.dialled == ["192.0.2.1", "127.0.0.1"]
    [(path, headers, _)] = receiver.requests
    assert (path, headers["Host"]) == ("/hook?x=1", host)


@pytest.mark.parametrize("scheme", ["http", "socks5"])
def test_a_proxy_variable_neither_breaks_nor_diverts_a_delivery(
    receiver, game_log, monkeypatch, scheme
):
    receiver.subscribe()
    with Proxy() as proxy:
        monkeypatch.setenv("all_proxy", proxy.url(scheme))
        monkeypatch.setenv("no_proxy", "")
        published(game_log())
    assert (len(receiver.events()), proxy.asked) == (1, [])
