"""A proxy on loopback that speaks SOCKS 5 and HTTP on one port.

    with Proxy() as proxy:
        ...call http://models.invalid:PORT/ with ALL_PROXY=proxy.url("socks5")...
        assert ("models.invalid", PORT) in proxy.asked

Whatever host is named, it connects to that port on loopback. So a name that does not resolve is
reached only through it.
"""

import selectors
import socket
import struct
import threading
from contextlib import suppress
from socketserver import StreamRequestHandler, ThreadingTCPServer
from urllib.parse import urlsplit


class Proxy(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.asked = []

    def url(self, scheme):
        return f"{scheme}://127.0.0.1:{self.server_address[1]}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(StreamRequestHandler):
    rbufsize = 0

    def handle(self):
        first = self.rfile.read(1)
        host, port, granted, passed_on = self._socks() if first == b"\5" else self._http(first)
        self.server.asked.append((host, port))
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)) as server:
            self.wfile.write(granted)
            server.sendall(passed_on)
            # Not select(), which fails once the process has a thousand files open.
            waiting = selectors.PollSelector()
            waiting.register(self.connection, selectors.EVENT_READ, server)
            waiting.register(server, selectors.EVENT_READ, self.connection)
            while ready := waiting.select(60):
                source = ready[0][0]
                if not (data := source.fileobj.recv(65536)):
                    return
                source.data.sendall(data)

    def _socks(self):
        read = self.rfile.read
        read(read(1)[0])
        self.wfile.write(b"\5\0")
        by_name = read(4)[3] == 3
        host = read(read(1)[0]).decode() if by_name else socket.inet_ntoa(read(4))
        return host, struct.unpack(">H", read(2))[0], b"\5\0\0\1" + bytes(6), b""

    def _http(self, first):
        line = first + self.rfile.readline()
        method, target, _ = line.decode().split()
        if method != "CONNECT":
            return urlsplit(target).hostname, urlsplit(target).port or 80, b"", line
        while self.rfile.readline().strip():
            pass
        host, _, port = target.rpartition(":")
        return host, int(port), b"HTTP/1.1 200 OK\r\n\r\n", b""
