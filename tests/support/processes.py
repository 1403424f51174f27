"""Helpers for tests that run Wolfcast's servers as real processes."""

import os
import signal
import socket
import subprocess
import threading
import time
from contextlib import contextmanager, suppress
from http.server import ThreadingHTTPServer
from urllib.error import HTTPError
from urllib.request import Request, urlopen


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def eventually(condition, what, seconds=180):
    """The condition's first true value. The limit only keeps a broken run from hanging."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.1)
    return value


@contextmanager
def running(wolfcast, *arguments, **options):
    """A command in a process group of its own, which is gone afterwards."""
    process = wolfcast.start(*arguments, stdout=subprocess.PIPE, start_new_session=True, **options)
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        process.stdout.close()


@contextmanager
def answering(handler):
    """The port of an HTTP server on loopback."""
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()


def fetch(url, **headers):
    """The status and the body, whatever the status."""
    try:
        response = urlopen(Request(url, headers=headers), timeout=60)
    except HTTPError as error:
        response = error
    with response:
        return response.status, response.read()
