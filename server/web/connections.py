"""Open connections, and which to drop when there are too many."""

import sys
from collections import Counter
from contextlib import suppress
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.iostream import IOStream

from .. import limits

SPARE_FILES = 124


class Crowd:
    """When it is full, the address with most idle connections loses its oldest."""

    def __init__(self) -> None:
        self._open: dict[IOStream, str] = {}
        self.busy: set[IOStream] = set()  # being answered, or streaming
        _allow_open_files(limits.CONNECTIONS + SPARE_FILES)

    def add(self, stream: IOStream, address: str) -> None:
        self._open[stream] = address
        if len(self._open) > limits.CONNECTIONS:
            idle = {other: at for other, at in self._open.items() if other not in self.busy}
            greediest = Counter(idle.values()).most_common(1)[0][0]
            oldest = next(other for other, at in idle.items() if at == greediest)
            self.remove(oldest)
            oldest.close()

    def remove(self, stream: IOStream) -> None:
        self._open.pop(stream, None)


class CrowdedServer(HTTPServer):
    crowd: Crowd

    def handle_stream(self, stream: IOStream, address: tuple[Any, ...]) -> None:
        super().handle_stream(stream, address)
        self.crowd.add(stream, address[0] if address else "")

    def on_close(self, server_conn: Any) -> None:
        super().on_close(server_conn)
        self.crowd.remove(server_conn.stream)


def _allow_open_files(count: int) -> None:
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, 2 * count), most))
