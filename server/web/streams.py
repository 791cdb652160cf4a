"""Server-sent events: every open page gets its table's newest state, and no thread."""

import asyncio
import json
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager

from .. import limits
from ..errors import Refusal
from ..tables.state import State
from ..tables.venue import Venue

SUBSCRIPTION = "mexico.subscription"  # set in the WSGI environment, it keeps the answer open
HEARTBEAT_S = 10
HEARTBEAT = b": still here\n\n"


class Listener:
    def __init__(self, table: str) -> None:
        self.table, self.woken, self.ended = table, asyncio.Event(), False

    def end(self) -> None:
        self.ended = True
        self.woken.set()


class Streams:
    """Lives on the event loop. Only the news that a table has changed comes from outside."""

    def __init__(self, venue: Venue) -> None:
        self._venue, self._loop = venue, asyncio.get_running_loop()
        self._listeners: set[Listener] = set()
        self._by_address = Counter[str]()
        self._encoded: dict[str, tuple[State, bytes]] = {}
        venue.on_change = self._announce

    @contextmanager
    def listener(self, table: str, address: str) -> Iterator[Listener]:
        crowded = self._by_address[address] >= limits.STREAMS_FROM_ONE_ADDRESS
        if crowded or len(self._listeners) >= limits.STREAMS:
            raise Refusal("too_many_streams")
        listener = Listener(table)
        self._listeners.add(listener)
        self._by_address[address] += 1
        try:
            yield listener
        finally:
            self._listeners.remove(listener)
            self._by_address -= Counter([address])

    async def messages(self, listener: Listener) -> AsyncIterator[bytes]:
        """A page that reads slowly skips states; none are queued for it."""
        sent = None
        while not listener.ended and (table := self._venue.tables.get(listener.table)):
            listener.woken.clear()
            if table.state is not sent:
                sent = table.state
                yield self._encode(sent)
            try:
                await asyncio.wait_for(listener.woken.wait(), HEARTBEAT_S)
            except TimeoutError:
                yield HEARTBEAT

    def close(self) -> None:
        self._venue.on_change = lambda name: None
        for listener in self._listeners:
            listener.end()

    def _encode(self, state: State) -> bytes:
        known = self._encoded.get(state["table"])
        if known is None or known[0] is not state:
            data = json.dumps(state, separators=(",", ":"))
            known = self._encoded[state["table"]] = (
                state,
                f"event: state\ndata: {data}\n\n".encode(),
            )
        return known[1]

    def _announce(self, table: str) -> None:
        self._loop.call_soon_threadsafe(self._wake, table)

    def _wake(self, table: str) -> None:
        for listener in self._listeners:
            if listener.table == table:
                listener.woken.set()
