"""Voices come from a mirror, with or without a proxy. The hub's client reads both at its import."""

import hashlib
from http.server import BaseHTTPRequestHandler

import pytest

from tests.support.processes import answering
from tests.support.proxy import Proxy

MODEL = b"a voice" * 1000
FETCH = """
from media.voices.files import HubFile, VoiceFiles
print(VoiceFiles("").fetch([HubFile("some/voices", "en/voice.onnx")])["voice.onnx"].stat().st_size)
"""


class Mirror(BaseHTTPRequestHandler):
    """It passes on the hub's offer of Xet, and cannot make good on it."""

    def do_HEAD(self):
        found = self.path.endswith("/some/voices/resolve/main/en/voice.onnx")
        digest = hashlib.sha256(MODEL).hexdigest()
        self.send_response(200 if found else 404)
        self.send_header("Content-Length", len(MODEL))
        self.send_header("ETag", f'"{digest}"')
        self.send_header("X-Repo-Commit", "c" * 40)
        self.send_header("X-Xet-Hash", digest)
        self.send_header("X-Xet-Refresh-Route", f"http://{self.headers['Host']}/xet-read-token")
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(MODEL)


@pytest.mark.parametrize("scheme", [None, "socks5", "http"])
def test_voices_come_from_a_mirror(wolfcast, tmp_path, scheme):
    with answering(Mirror) as port, Proxy() as proxy:
        wolfcast.env = {k: v for k, v in wolfcast.env.items() if not k.lower().endswith("_proxy")}
        wolfcast.env = {k: v for k, v in wolfcast.env.items() if not k.startswith("HF_")}
        wolfcast.env |= {"HF_HOME": str(tmp_path), "HF_ENDPOINT": f"http://127.0.0.1:{port}/"}
        if scheme:
            wolfcast.env["ALL_PROXY"] = proxy.url(scheme)
        assert wolfcast.python(FETCH) == str(len(MODEL))
    assert set(proxy.asked) == ({("127.0.0.1", port)} if scheme else set())
