"""The real server, and visitors who read or send slowly: here, not at all until they are told."""

import json
import resource
import sys
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from http.client import IncompleteRead
from pathlib import Path

import psycopg
import pytest

from arena.operations.handler import BODY_BYTES, VIEW_THREADS
from tests.conftest import ROOT
from tests.support.downloads import (
    EPISODE_BYTES,
    download,
    episode,
    megabytes_of,
    publish_episode,
    slow_line,
    web_process,
)
from tests.support.processes import eventually, fetch, free_port, running
from tests.support.services import server as program

CROWD = 200
WITHDRAW = """
from arena.publishing.actions import withdraw_match
from arena.publishing.models import Match
withdraw_match(Match.objects.get())
"""

pytestmark = pytest.mark.skipif(not Path("/proc/self").exists(), reason="needs Linux's /proc")


class Site:
    def __init__(self, port, match, process):
        self.port, self.process = port, process
        self.page = f"/matches/{match}/"
        self.audio = f"{self.page}audio.mp3"
        self.enclosure = f"/podcast/episodes/{match}/any.mp3"

    def fetch(self, path, **headers):
        return fetch(f"http://127.0.0.1:{self.port}{path}", **headers)

    def answers(self):
        paths = ("/healthz", "/readyz", "/", self.page, "/static/css/base.css")
        return {self.fetch(path)[0] for path in paths} == {200}

    def open_episodes(self):
        count = 0
        for link in (self.process / "fd").iterdir():
            with suppress(FileNotFoundError):
                count += link.readlink().suffix == ".mp3"
        return count

    def bytes_read(self):
        return int((self.process / "io").read_text().split()[1])


def with_episode(wolfcast):
    name = publish_episode.__name__
    return wolfcast.python(f"from {publish_episode.__module__} import {name}; print({name}())")


@contextmanager
def serving(wolfcast):
    match, port = with_episode(wolfcast), free_port()
    limits = 256, resource.getrlimit(resource.RLIMIT_NOFILE)[1]  # As on macOS.
    limit = partial(resource.setrlimit, resource.RLIMIT_NOFILE, limits)
    with running(wolfcast, "serve", "--no-worker", "--port", port, preexec_fn=limit) as server:
        server.stdout.readline()
        assert fetch(f"http://127.0.0.1:{port}/")[0] == 200
        yield Site(port, match, web_process(server))


@contextmanager
def crowd_at(site):
    """A third each ask for the page's file, the podcast's, and the rest of a begun download."""
    kinds = [(site.audio, {}), (site.enclosure, {}), (site.audio, {"Range": "bytes=1000-"})]
    with ExitStack() as stack:
        yield [
            stack.enter_context(download(site.port, path, **headers))
            for path, headers in (kinds * CROWD)[:CROWD]
        ]


def test_slow_downloads_hold_no_thread_and_little_memory(wolfcast, capfd):
    with serving(wolfcast) as site:
        assert site.answers()
        memory, read = megabytes_of(site.process), site.bytes_read()
        with crowd_at(site) as crowd:
            assert site.answers()
            assert [response.status for response in crowd[:3]] == [200, 200, 206]
            assert crowd[0].read() == crowd[1].read() == episode()
            assert crowd[2].read() == episode()[1000:]
            assert megabytes_of(site.process) - memory < 2 * CROWD  # Each file has 28.
            assert len(list((site.process / "task").iterdir())) < CROWD / 4

            wolfcast.python(WITHDRAW)
            assert {site.fetch(path)[0] for path in (site.audio, site.enclosure)} == {404}

        eventually(lambda: not site.open_episodes(), "the files to be closed")
        # The rest of a file is not read for someone who has left.
        assert site.bytes_read() - read < CROWD * EPISODE_BYTES / 10
    assert capfd.readouterr().err == ""


def test_slow_downloads_from_a_bucket_hold_no_database_connection(wolfcast, postgres, bucket_env):
    wolfcast.env |= bucket_env | {"DATABASE_URL": postgres.url}
    wolfcast("migrate")
    with serving(wolfcast) as site, crowd_at(site) as crowd:
        assert site.answers()
        assert crowd[2].read() == episode()[1000:]
        with psycopg.connect(postgres.url) as database:
            clients = "SELECT count(*) FROM pg_stat_activity WHERE backend_type = 'client backend'"
            assert database.execute(clients).fetchone()[0] <= VIEW_THREADS + 1


def test_slow_uploads_hold_no_thread_and_arrive_whole(wolfcast):
    token = "t" * 32
    form = f"next=/&language=zh-hans&filler={'x' * 100_000}&csrfmiddlewaretoken={token}".encode()
    headers = {"Content-Type": "application/x-www-form-urlencoded", "Cookie": f"csrftoken={token}"}
    with serving(wolfcast) as site, ExitStack() as stack:
        links = [stack.enter_context(slow_line(site.port)) for _ in range(3 * VIEW_THREADS)]
        for link in links:
            link.request("POST", "/admin/login/", form[:9], headers | {"Content-Length": len(form)})
        assert site.answers()
        links[0].send(form[9:])
        assert links[0].getresponse().status == 200  # Without the token at its end, 403.

        with slow_line(site.port) as link:
            link.request("POST", "/admin/login/", iter([form[:9], form[9:]]), headers)
            assert link.getresponse().status == 200

        with slow_line(site.port) as link:
            link.request("POST", "/api/v1/submissions/", None, {"Content-Length": BODY_BYTES + 1})
            refusal = link.getresponse()
            assert (refusal.status, json.load(refusal)["code"]) == (413, "too_large")


def test_head_ranges_and_conditions_reach_the_visitor(wolfcast):
    with serving(wolfcast) as site, slow_line(site.port) as link:

        def ask(method, path, **headers):
            link.request(method, path, headers=headers)
            response = link.getresponse()
            return response.status, response.headers, response.read()

        style = (ROOT / "static/css/base.css").read_bytes()
        for path, content in ((site.audio, episode()), ("/static/css/base.css", style)):
            status, headers, body = ask("HEAD", path)
            assert (status, int(headers["Content-Length"]), body) == (200, len(content), b"")
            assert ask("GET", path, **{"If-None-Match": headers["ETag"]})[::2] == (304, b"")
            assert ask("GET", path, Range="bytes=7-2000000")[::2] == (206, content[7:2000001])


def test_a_download_whose_file_is_cut_short_does_not_look_whole(wolfcast):
    with serving(wolfcast) as site, download(site.port, site.audio) as response:
        [file] = wolfcast.home.rglob("*.mp3")
        file.write_bytes(b"")
        with pytest.raises((IncompleteRead, ConnectionError)):
            response.read()
        assert site.answers()


def test_a_wsgi_server_still_serves_the_site(wolfcast):
    match, port = with_episode(wolfcast), free_port()
    command = [sys.executable, "-m", "granian", "--interface", "wsgi", "--port", port]
    with program([*command, "arena.wsgi:application"], port, env=wolfcast.env, cwd=ROOT) as server:
        try:
            assert fetch(f"http://127.0.0.1:{port}/matches/{match}/audio.mp3") == (200, episode())
        finally:
            server.terminate()
            server.wait()
