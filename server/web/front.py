"""Tornado in front of Flask.

Handshakes, uploads and event streams wait on the event loop, where a slow or silent client
costs a socket and nothing more. Only a whole request gets a thread, from one of three pools, so
that neither strangers nor pictures can take the threads that players need.
"""

import asyncio
import json
import logging
import socket
import ssl
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from flask import Flask
from tornado.iostream import StreamClosedError
from tornado.web import Application, RequestHandler, stream_request_body
from tornado.wsgi import WSGIContainer
from werkzeug.test import run_wsgi_app

from .. import limits
from ..errors import Refusal
from ..venue import Venue
from .access import Caller, Gate, bearer
from .app import HEADERS
from .connections import Crowd, CrowdedServer
from .play_routes import STREAM_HEADER
from .streams import Listener, Streams

THREADS = {"players": 4, "pictures": 4, "strangers": 4}
UPLOADS = ("/frames", "/photo")
HEAVY = (*UPLOADS, ".jpg", "/export.csv", "/export.json")
DRAINED_BYTES = 64_000_000  # a refused body is read and dropped, so that its sender sees why


class Front:
    def __init__(self, app: Flask, venue: Venue, gate: Gate) -> None:
        self.app, self.gate, self.wsgi = app, gate, WSGIContainer(app)
        self.streams, self.crowd = Streams(venue), Crowd()
        self.pools = {name: ThreadPoolExecutor(count, name) for name, count in THREADS.items()}
        self.uploading = Counter[Caller]()  # bytes
        self._servers: list[CrowdedServer] = []
        # Every phone that has not yet accepted the certificate would be logged as a fault.
        logging.getLogger("tornado.general").setLevel(logging.CRITICAL)

    def accept(self, sockets: list[socket.socket], tls: ssl.SSLContext | None = None) -> None:
        routes = Application([(r".*", Exchange, {"front": self})], log_function=lambda _: None)
        server = CrowdedServer(
            routes,
            ssl_options=tls,
            idle_connection_timeout=limits.HEADER_S,
            body_timeout=limits.BODY_S,
            max_header_size=limits.HEADER_BYTES,
            max_buffer_size=4 * limits.HEADER_BYTES + 2**18,
            max_body_size=DRAINED_BYTES,
        )
        server.crowd = self.crowd
        server.add_sockets(sockets)
        self._servers.append(server)

    async def as_a_player(self, work: Callable[[], None]) -> None:
        await asyncio.get_running_loop().run_in_executor(self.pools["players"], work)

    async def close(self) -> None:
        self.streams.close()
        for server in self._servers:
            server.stop()
            await server.close_all_connections()
        for pool in self.pools.values():
            await asyncio.to_thread(pool.shutdown)


@stream_request_body
class Exchange(RequestHandler):
    """One request, from its headers to the end of its answer."""

    def initialize(self, front: Front) -> None:
        self._front, self._body = front, bytearray()
        self._caller, self._counted = Caller(), 0
        self._refusal: Refusal | None = None
        self._listener: Listener | None = None

    def set_default_headers(self) -> None:
        self.clear_header("Server")

    def prepare(self) -> None:
        headers, is_upload = self.request.headers, self.request.path.endswith(UPLOADS)
        self._caller = self._front.gate.recognise(bearer(headers.get("Authorization", "")))
        self._room = limits.PICTURE_BYTES if is_upload else limits.JSON_BYTES
        declared = headers.get("Content-Length", "")
        if declared.isascii() and declared.isdigit() and int(declared[:18]) > self._room:
            self._refusal = Refusal("too_large", most=self._room)
            self._send_refusal(self._refusal, early=True)

    def data_received(self, chunk: bytes) -> None:
        if self._refusal or not self._caller.role:  # nothing that needs no key takes a body
            return
        uploading = self._front.uploading[self._caller]
        if len(self._body) + len(chunk) > self._room:
            self._refusal = Refusal("too_large", most=self._room)
        elif self._room > limits.JSON_BYTES and uploading > limits.UPLOADING_BYTES:
            self._refusal = Refusal("too_fast")
        else:
            self._body += chunk
            self._front.uploading[self._caller] += len(chunk)
            self._counted += len(chunk)

    async def _answer(self, *_: str) -> None:
        stream = self.request.connection.stream  # type: ignore[union-attr]
        self._front.crowd.busy.add(stream)
        try:
            if self._refusal:
                raise self._refusal
            await self._relay()
        except Refusal as refusal:
            self._send_refusal(refusal)
        finally:
            self._front.crowd.busy.discard(stream)

    get = head = post = put = patch = delete = options = _answer

    async def _relay(self) -> None:
        request, front = self.request, self._front
        request.body, self._body = bytes(self._body), bytearray()
        request.host = "box"  # Flask reads the header; Tornado's bridge would fail on an odd one
        request.headers.pop("Transfer-Encoding", None)
        request.headers["Content-Length"] = str(len(request.body))
        pool = "pictures" if request.path.endswith(HEAVY) else "players"
        chunks, status, headers = await asyncio.get_running_loop().run_in_executor(
            front.pools[pool if self._caller.role else "strangers"],
            lambda environ: run_wsgi_app(front.app, environ, buffered=True),
            front.wsgi.environ(request),
        )
        table = headers.pop(STREAM_HEADER, None)
        self.set_status(int(status[:3]))
        for name, value in headers.items():
            self.set_header(name, value)
        if table and request.method == "GET":
            await self._stream(bytes.fromhex(table).decode())
        elif content := b"".join(chunks):
            self.write(content)

    async def _stream(self, table: str) -> None:
        streams = self._front.streams
        self.clear_header("Content-Length")
        with streams.listener(table, self.request.remote_ip or "") as self._listener:
            with suppress(StreamClosedError, TimeoutError):
                async for message in streams.messages(self._listener):
                    self.write(message)
                    await asyncio.wait_for(self.flush(), limits.BODY_S)
            self.request.connection.close()  # type: ignore[union-attr]

    def _send_refusal(self, refusal: Refusal, early: bool = False) -> None:
        if self._headers_written:
            return
        for name, value in HEADERS.items():
            self.set_header(name, value)
        self.set_status(refusal.status)
        answer = json.dumps(refusal.as_json()).encode()
        self.set_header("Content-Type", "application/json")
        self.set_header("Content-Length", len(answer))
        self.write(answer)
        if early:
            self.flush()

    def write_error(self, status_code: int, **_: Any) -> None:
        self.finish({"error": self._reason.lower(), "code": "http", "details": {}})

    def compute_etag(self) -> None:
        return None

    def on_finish(self) -> None:
        self._front.uploading[self._caller] -= self._counted
        self._counted = 0

    def on_connection_close(self) -> None:
        super().on_connection_close()
        self.on_finish()
        if self._listener:
            self._listener.end()
