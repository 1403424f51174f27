"""An OpenAI-compatible provider on loopback, for tests and benchmarks.

    def test_it(provider):                       # the fixture; it sets OPENAI_API_BASE and the key
        provider.script += [Fault(429), "not JSON", {"verdict": "supported"}]   # used in order
        provider.respond = lambda request: ...   # for every request after those
        ...call provider.model...
        assert "..." in provider.requests[0].prompt

A reply is a string, a dict (sent as JSON), a Reply, a Fault, a Body or HANG_UP. By default each
request gets a seeded instance of its own schema, which plays a legal game.

PYTEST_DONT_REWRITE: it is imported before it is loaded as a plugin.
"""

import json
import random
import re
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

KEY = "stand-in-key-5f1c9a7e3b2d"


@dataclass
class Reply:
    content: str | dict | None
    # None breaks a stream off.
    finish_reason: str | None = "stop"
    # Further fields of the message, such as `refusal` or `reasoning_content`.
    message: dict = field(default_factory=dict)
    # Tokens in and out; None for a provider that counts nothing.
    usage: tuple[int, int] | None = (1000, 100)


@dataclass
class Fault:
    status: int
    message: str = "something went wrong"
    headers: dict = field(default_factory=dict)
    code: str | None = None


@dataclass
class Body:
    """A response as it stands, for errors and replies in other providers' shapes."""

    document: dict | list | str
    status: int = 200


# Closes the connection without a response.
HANG_UP = Body("", 0)


@dataclass
class Request:
    body: dict
    key: str
    at: float

    @property
    def model(self):
        return self.body["model"]

    @property
    def prompt(self):
        return "\n".join(message["content"] for message in self.body["messages"])

    @property
    def schema(self):
        return self.body.get("response_format", {}).get("json_schema", {}).get("schema")


def instance_of(schema, rng):
    """Some value that fits a schema."""
    if "enum" in schema:
        return rng.choice(schema["enum"])
    if "anyOf" in schema:
        return instance_of(rng.choice(schema["anyOf"]), rng)
    match schema["type"]:
        case "object":
            return {name: instance_of(part, rng) for name, part in schema["properties"].items()}
        case "array":
            return [instance_of(schema["items"], rng) for _ in range(schema.get("minItems", 0))]
        case "string":
            return f"Remark {rng.randrange(10**6)}."
        case kind:
            return {"number": 0.5, "integer": 1, "boolean": True, "null": None}[kind]


def offered(request, field):
    """The values that a turn's prompt allows in a field, in its order."""
    line = re.findall(rf'^- "{field}"[:：](.*)$', request.prompt, re.M)[-1]
    return re.findall(r'"(\w+)"', line) or re.findall(r"\d+", line)


def by_schema(request):
    """Fills in the schema. As a player it names a seat where it can, and has whole beliefs."""
    rng = random.Random(request.prompt)
    reply = instance_of(request.schema, rng)
    if "player_beliefs" in reply:
        seats = offered(request, "player_beliefs")
        for belief, seat in zip(reply["player_beliefs"], seats, strict=True):
            belief["seat"] = seat
        if "choice" in reply:
            reply["choice"] = rng.choice(offered(request, "choice"))
        if reply.get("choice") in ("self_destruct", "challenge") and rng.random() < 0.9:
            reply["choice"] = "speak"
        if "target" in reply:
            aims = reply.get("choice", "poison") in ("poison", "challenge")
            reply["target"] = offered(request, "target")[0] if aims else "none"
    return reply


class Provider:
    model = "openai/stand-in"

    def __init__(self):
        self.script = []
        self.respond = by_schema
        self.delay = 0
        self.requests = []
        self.in_flight = self.most_in_flight = 0
        self._lock = threading.Lock()
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.provider = self
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"
        self.env = {"OPENAI_API_BASE": self.url, "OPENAI_BASE_URL": self.url, "OPENAI_API_KEY": KEY}

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def answer(self, request):
        with self._lock:
            self.requests.append(request)
            self.in_flight += 1
            self.most_in_flight = max(self.most_in_flight, self.in_flight)
            scripted = [self.script.pop(0)] if self.script else []
        try:
            outcome = scripted[0] if scripted else self.respond(request)
            time.sleep(max(0, request.at + self.delay - time.monotonic()))
            return outcome if isinstance(outcome, Reply | Fault | Body) else Reply(outcome)
        finally:
            with self._lock:
                self.in_flight -= 1


class _Server(ThreadingHTTPServer):
    request_queue_size = 256


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):  # The client timed out, or was killed.
            super().handle()

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.path.endswith("/api/show"):  # LiteLLM asks Ollama about its model.
            self._send(200, {}, {})
            return
        key = self.headers.get("Authorization", "").removeprefix("Bearer ")
        outcome = self.server.provider.answer(Request(body, key, time.monotonic()))
        if isinstance(outcome, Fault):
            error = {"message": outcome.message, "type": "error", "code": outcome.code}
            self._send(outcome.status, {"error": error}, outcome.headers)
        elif outcome is HANG_UP:
            self.close_connection = True
        elif isinstance(outcome, Body):
            self._send(outcome.status, outcome.document, {})
        elif body.get("stream"):
            self._send(200, _stream(outcome, body), {"Content-Type": "text/event-stream"})
        else:
            self._send(200, _completion(outcome, body.get("model")), {})

    def _send(self, status, document, headers):
        data = (document if isinstance(document, str) else json.dumps(document)).encode()
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **headers}.items():
            self.send_header(name, value)
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


def _completion(reply, model):
    content = reply.content
    if isinstance(content, dict):
        content = json.dumps(content, ensure_ascii=False)
    message = {"role": "assistant", "content": content, **reply.message}
    document = {
        "id": "chatcmpl-1",
        "object": "chat.completion",
        "created": 0,
        "model": model,
        "choices": [{"index": 0, "message": message, "finish_reason": reply.finish_reason}],
    }
    if reply.usage:
        counts = (*reply.usage, sum(reply.usage))
        names = ("prompt_tokens", "completion_tokens", "total_tokens")
        document["usage"] = dict(zip(names, counts, strict=True))
    return document


def _stream(reply, request):
    whole = _completion(reply, request["model"])
    usage, message = whole.pop("usage", None), whole["choices"][0]["message"]
    text = message.pop("content") or ""
    deltas = [message, *({"content": text[at : at + 40]} for at in range(0, len(text), 40))]
    choices = [{"index": 0, "delta": delta, "finish_reason": None} for delta in deltas]
    if reply.finish_reason:
        choices.append({"index": 0, "delta": {}, "finish_reason": reply.finish_reason})
    whole["object"] = "chat.completion.chunk"
    chunks = [json.dumps(whole | {"choices": [choice]}) for choice in choices]
    if reply.finish_reason:
        if usage and request.get("stream_options", {}).get("include_usage"):
            chunks.append(json.dumps(whole | {"choices": [], "usage": usage}))
        chunks.append("[DONE]")
    return "".join(f"data: {chunk}\n\n" for chunk in chunks)


@pytest.fixture
def provider(monkeypatch):
    """A running stand-in that bare `openai/...` names reach. For a process, pass `provider.env`."""
    monkeypatch.setattr("games.llm.client.FIRST_WAIT", 0.01)
    monkeypatch.setattr("games.llm.manners._known", {})
    with Provider() as running:
        for name, value in running.env.items():
            monkeypatch.setenv(name, value)
        yield running
    # Or its clients keep their connections to every stand-in of the run.
    if litellm := sys.modules.get("litellm"):
        litellm.in_memory_llm_clients_cache.flush_cache()
