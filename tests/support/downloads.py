"""A published match with a long episode, and visitors on a slow line."""

import random
import re
import socket
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path

EPISODE_BYTES = 28 * 2**20


def episode():
    """Noise that never repeats at a block's length, so that a misplaced block shows."""
    return random.Random(0).randbytes(EPISODE_BYTES)


def publish_episode():
    """Returns the match's id."""
    from media.script import reading_timeline
    from tests.support.bots import bot_game
    from tests.support.matches import add_audio, published

    match = published(bot_game())
    add_audio(match, episode(), reading_timeline(match.game.log, match.latest.story))
    return match.pk


def web_process(server):
    """The folder in /proc of the process that answers for `serve --no-worker`."""

    def children(pid):
        return [
            child
            for task in Path(f"/proc/{pid}/task").iterdir()
            for child in (task / "children").read_text().split()
        ]

    [granian] = children(server.pid)
    return max((Path("/proc", child) for child in children(granian)), key=megabytes_of)


def megabytes_of(process):
    return int(re.search(r"VmRSS:\s+(\d+)", (process / "status").read_text())[1]) / 1024


@contextmanager
def slow_line(port):
    """A connection that takes little more than it is read, as a phone's does."""
    link = HTTPConnection("127.0.0.1", port)
    with socket.socket() as link.sock:
        link.sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 16 * 1024)
        # Loopback's packets are so large that the sender's kernel would hold megabytes.
        link.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 1400)
        link.sock.settimeout(60)
        link.sock.connect(("127.0.0.1", port))
        yield link


@contextmanager
def download(port, path, **headers):
    """A response whose headers have come, and whose body is left to the caller."""
    with slow_line(port) as link:
        link.request("GET", path, headers=headers)
        with link.getresponse() as response:
            yield response
