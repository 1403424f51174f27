"""One signed POST to a webhook, as the Standard Webhooks specification has it."""

import socket
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

import httpx
from django.utils import timezone
from standardwebhooks import Webhook as Signer

from arena.partners.addresses import RefusedAddress, allowed_addresses, parse_url
from arena.partners.models import DeliveryAttempt, Webhook
from games.core.records import printable

CONNECT_SECONDS, ANSWER_SECONDS = 5.0, 15.0
_ADDRESSES_TRIED = 4


def attempt_delivery(webhook: Webhook, message_id: str, body: str) -> DeliveryAttempt:
    """What came of it, not yet saved."""
    now, started, attempt = timezone.now(), time.monotonic(), DeliveryAttempt()
    headers = {
        "Content-Type": "application/json",
        "User-Agent": "Wolfcast-Webhooks/1",
        "webhook-id": message_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Signer(webhook.secret).sign(message_id, now, body),
    }
    try:
        attempt.status_code = _post(parse_url(webhook.url), headers, body)
    except RefusedAddress as error:
        attempt.error = f"not sent: {error}"
    except (httpx.HTTPError, OSError) as error:
        attempt.error = printable(f"{type(error).__name__}: {error}")[:300]
    attempt.milliseconds = round(1000 * (time.monotonic() - started))
    return attempt


def _post(url: httpx.URL, headers: dict[str, str], body: str) -> int:
    *first, last = allowed_addresses(url)[:_ADDRESSES_TRIED]
    for address in first:
        with suppress(httpx.ConnectError, httpx.ConnectTimeout):
            return _post_to(address, url, headers, body)
    return _post_to(last, url, headers, body)


def _post_to(address: str, url: httpx.URL, headers: dict[str, str], body: str) -> int:
    """The answer's body is never read, and a redirect never followed."""
    timeout = httpx.Timeout(ANSWER_SECONDS, connect=CONNECT_SECONDS)
    # A transport of its own keeps out the environment's proxies, but not its certificates.
    with (
        httpx.Client(transport=httpx.HTTPTransport(), timeout=timeout) as client,
        _deadline() as trace,
        client.stream(
            "POST",
            url.copy_with(host=address),
            content=body,
            headers={**headers, "Host": url.netloc.decode()},
            extensions={"sni_hostname": url.raw_host.decode(), "trace": trace},
        ) as response,
    ):
        return response.status_code


@contextmanager
def _deadline() -> Iterator[Callable[[str, dict[str, Any]], None]]:
    """httpx times each read, so a receiver that answers byte by byte could hold a worker."""
    expired = threading.Event()

    def hang_up(line: socket.socket) -> None:
        expired.set()
        with suppress(OSError):
            line.shutdown(socket.SHUT_RDWR)

    def trace(event: str, details: dict[str, Any]) -> None:
        if event == "connection.connect_tcp.complete":
            line = cleanup.enter_context(details["return_value"].get_extra_info("socket").dup())
            timer = threading.Timer(ANSWER_SECONDS, hang_up, [line])
            timer.start()
            cleanup.callback(timer.cancel)

    with ExitStack() as cleanup:
        try:
            yield trace
        except httpx.HTTPError as error:
            if expired.is_set():
                raise httpx.ReadTimeout(f"no answer in {ANSWER_SECONDS:g} s") from error
            raise
