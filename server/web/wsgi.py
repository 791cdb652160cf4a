"""Calls a WSGI application for a request that Tornado has read (PEP 3333).

Tornado's own bridge gathers the whole answer before it sends any, and cannot keep one open.
"""

import sys
from collections.abc import Callable
from typing import IO
from urllib.parse import unquote
from wsgiref.types import WSGIApplication, WSGIEnvironment

from tornado.httputil import HTTPServerRequest

ABOUT_THE_BODY = ("Content-Length", "Content-Type", "Transfer-Encoding")


def environment(request: HTTPServerRequest, body: IO[bytes]) -> WSGIEnvironment:
    """`body` stands at its end, as it was written."""
    length = body.tell()
    body.seek(0)
    headers = {
        f"HTTP_{name.upper().replace('-', '_')}": value
        for name, value in request.headers.items()
        if name not in ABOUT_THE_BODY
    }
    return {
        **headers,
        "CONTENT_LENGTH": str(length),
        "CONTENT_TYPE": request.headers.get("Content-Type", ""),
        "PATH_INFO": unquote(request.path, "latin-1"),
        "QUERY_STRING": request.query,
        "REMOTE_ADDR": request.remote_ip,
        "REQUEST_METHOD": request.method,
        "SCRIPT_NAME": "",
        "SERVER_NAME": "localhost",  # used only for a request without a Host header
        "SERVER_PORT": "443" if request.protocol == "https" else "80",
        "SERVER_PROTOCOL": request.version,
        "wsgi.errors": sys.stderr,
        "wsgi.input": body,
        "wsgi.multiprocess": False,
        "wsgi.multithread": True,
        "wsgi.run_once": False,
        "wsgi.url_scheme": request.protocol,
        "wsgi.version": (1, 0),
    }


class Answer:
    """Runs the application. `content` is None if its length is unknown: use `next_piece`."""

    def __init__(self, app: WSGIApplication, environ: WSGIEnvironment) -> None:
        self._body = app(environ, self._start)
        self._pieces = filter(None, self._body)
        is_whole = any(name == "Content-Length" for name, _ in self.headers)
        self.content = b"".join(self._pieces) if is_whole else None

    def next_piece(self) -> bytes:
        """Empty at the end."""
        return next(self._pieces, b"")

    def close(self) -> None:
        if hasattr(self._body, "close"):
            self._body.close()

    def _start(
        self, status: str, headers: list[tuple[str, str]], error: object = None, /
    ) -> Callable[[bytes], object]:
        self.status, self.headers = int(status[:3]), headers
        return _no_writing


def _no_writing(data: bytes) -> None:
    raise OSError("a view must return its body, not write it")
