"""A partner's webhook receiver, on loopback."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import standardwebhooks

from arena.partners.models import Partner, Webhook
from arena.pipeline.jobs.models import Job
from arena.pipeline.jobs.running import run_job
from games.work import Work


class Receiver(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/hook"
        self.requests = []  # Of (path, headers, body).
        self.answers = []  # A status, or a function of the handler. After these, 204.

    def subscribe(self, **fields):
        partner, _ = Partner.objects.get_or_create(name="Receiver")
        self.webhook = Webhook.objects.create(partner=partner, **{"url": self.url} | fields)
        return self.webhook

    def events(self):
        """Runs the queued deliveries, and returns every body so far, verified by the library."""
        for job in Job.objects.filter(stage="webhook", status=Job.Status.QUEUED).order_by("pk"):
            run_job(job.pk, Work())
        verifier = standardwebhooks.Webhook(self.webhook.secret)
        return [verifier.verify(body, headers) for _, headers, body in self.requests]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.requests.append((self.path, dict(self.headers), body))
        answer = self.server.answers.pop(0) if self.server.answers else 204
        if callable(answer):
            answer(self)
            return
        self.send_response(answer)
        self.send_header("Location", f"{self.server.url}/elsewhere")
        self.end_headers()

    def log_message(self, *arguments):
        pass


@pytest.fixture
def receiver(settings):
    settings.WOLFCAST_WEBHOOKS_ALLOW_INTERNAL = True
    with Receiver() as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield server
        server.shutdown()
