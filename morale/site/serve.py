"""Serves a built site from memory, compressed as GitHub Pages would."""

import errno
import gzip
import mimetypes
import socket
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

from morale.core.errors import MoraleError

# Python's own table, not the machine's, which on some systems calls a script plain text.
TYPES = mimetypes.MimeTypes()
TYPES.add_type("font/woff2", ".woff2")
COMPRESSED = (".pack", ".woff2", ".png")

compress = cache(gzip.compress)


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: "Server"

    def do_GET(self) -> None:
        with suppress(ConnectionError):
            self.wfile.write(self.do_HEAD())

    def do_HEAD(self) -> bytes:
        name = unquote(urlsplit(self.path).path).removeprefix("/")
        name += "index.html" if name.endswith("/") or not name else ""
        if (body := self.server.files.get(name)) is None:
            self.send_error(404)
            return b""
        self.send_response(200)
        self.send_header("Content-Type", TYPES.guess_type(name)[0] or "application/octet-stream")
        self.send_header("Cache-Control", self.server.cache_control(name))
        if "gzip" in self.headers.get("Accept-Encoding", "") and not name.endswith(COMPRESSED):
            body = compress(body, 6)
            self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        return body

    def log_message(self, format: str, *args: object) -> None:
        """Logs no request, so that the address stays in view in the terminal."""


class Server(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, host: str, port: int, handler: type[Handler] = Handler) -> None:
        self.files: Mapping[str, bytes] = {}
        try:
            super().__init__((host, port), handler)
        except OSError as error:
            why = "is in use" if error.errno == errno.EADDRINUSE else f"cannot be opened ({error.strerror})"
            raise MoraleError(f"Port {port} {why}. Choose another with --port.") from None

    def cache_control(self, name: str) -> str:
        return "max-age=600" if "/" in name else "no-cache"


def lan_address() -> str | None:
    """This machine's address on its network."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe, suppress(OSError):
        # Connecting a UDP socket only picks a route. Nothing is sent.
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    return None
