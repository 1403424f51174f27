"""A store as strict as Aliyun OSS. A proxy on loopback stands in for its name's look-up."""

from http.server import BaseHTTPRequestHandler

import pytest

from tests.support.processes import answering
from tests.support.proxy import Proxy

CHECK = "from arena.operations.health import file_store; print(*file_store()[1:])"


class StrictStore(BaseHTTPRequestHandler):
    def do_PUT(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        host = self.headers["Host"]
        if not host.startswith(("shows.", "127.0.0.1")):
            self.answer(403, "SecondLevelDomainForbidden")
        elif any("checksum" in name.lower() for name in self.headers):
            self.answer(400, "InvalidArgument")
        else:
            self.answer(200)

    def do_DELETE(self):
        self.answer(200)

    def answer(self, status, code=None):
        body = f"<Error><Code>{code}</Code></Error>".encode() if code else b""
        self.send_response(status)
        self.send_header("Content-Length", len(body))
        self.end_headers()
        self.wfile.write(body)


@pytest.fixture
def port(wolfcast):
    wolfcast.env = {
        name: value
        for name, value in wolfcast.env.items()
        if not (name.lower().endswith("_proxy") or name.startswith("AWS_"))
    } | {
        "WOLFCAST_STORAGE_URL": "s3://shows/wolfcast",
        "AWS_ACCESS_KEY_ID": "test",
        "AWS_SECRET_ACCESS_KEY": "test-secret",
        "AWS_DEFAULT_REGION": "cn-hangzhou",
        "AWS_EC2_METADATA_DISABLED": "true",
    }
    with answering(StrictStore) as port:
        yield port


def test_a_bucket_can_be_named_in_the_host_and_gets_no_checksum(wolfcast, port):
    with Proxy() as proxy:
        wolfcast.env["HTTP_PROXY"] = proxy.url("http")
        wolfcast.env["AWS_ENDPOINT_URL"] = f"http://oss.invalid:{port}"
        refusal = wolfcast.python(CHECK)
        assert "SecondLevelDomainForbidden" in refusal and "WOLFCAST_STORAGE_ADDRESSING" in refusal

        wolfcast.env["WOLFCAST_STORAGE_ADDRESSING"] = "virtual"
        assert wolfcast.python(CHECK) == "True the bucket shows"

        wolfcast.env["AWS_REQUEST_CHECKSUM_CALCULATION"] = "when_supported"
        assert "InvalidArgument" in wolfcast.python(CHECK)


def test_a_socks_proxy_does_not_cut_off_the_bucket(wolfcast, port):
    with Proxy() as proxy:
        wolfcast.env["HTTP_PROXY"] = proxy.url("socks5")
        wolfcast.env["AWS_ENDPOINT_URL"] = f"http://127.0.0.1:{port}"
        assert wolfcast.python(CHECK) == "True the bucket shows"
