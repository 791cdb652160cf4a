"""Server-sent events: every open page gets its table's newest state, and no thread."""

import asyncio
import json
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from .. import limits
from ..errors import Refusal
from ..tables.state import State
from ..tables.venue import Venue

SUBSCRIPTION = "mexico.subscription"  # set in the WSGI environment, it keeps the answer open
HEARTBEAT_S = 10
HEARTBEAT = b": still here\n\n"


class Subscription(NamedTuple):
    table: str
    split: bool  # the camera's changes come alone, and so do the ranking's


class Listener:
    def __init__(self, subscription: Subscription) -> None:
        self.table, self.split = subscription
        self.woken, self.ended, self.ranking_changed = asyncio.Event(), False, False

    def end(self) -> None:
        self.ended = True
        self.woken.set()


class Streams:
    """Lives on the event loop. Only the news that something has changed comes from outside."""

    def __init__(self, venue: Venue) -> None:
        self._venue, soon = venue, asyncio.get_running_loop().call_soon_threadsafe
        self._listeners: set[Listener] = set()
        self._by_address = Counter[str]()
        self._encoded: dict[str, tuple[State, bytes]] = {}
        venue.news.table_changed = lambda table: soon(self._wake, table)
        venue.news.ranking_changed = lambda: soon(self._wake_for_ranking)

    @contextmanager
    def listener(self, subscription: Subscription, address: str) -> Iterator[Listener]:
        crowded = self._by_address[address] >= limits.STREAMS_FROM_ONE_ADDRESS
        if crowded or len(self._listeners) >= limits.STREAMS:
            raise Refusal("too_many_streams")
        listener = Listener(subscription)
        self._listeners.add(listener)
        self._by_address[address] += 1
        try:
            yield listener
        finally:
            self._listeners.remove(listener)
            self._by_address -= Counter([address])

    async def messages(self, listener: Listener) -> AsyncIterator[bytes]:
        """A page that reads slowly skips states; none are queued for it."""
        sent: State | None = None
        while not listener.ended and (table := self._venue.tables.get(listener.table)):
            listener.woken.clear()
            if (state := table.state) is not sent:
                if listener.split and sent and {**sent, "camera": state["camera"]} == state:
                    yield _event("camera", state["camera"])
                else:
                    yield self._encode(state)
                sent = state
            if listener.ranking_changed:
                listener.ranking_changed = False
                yield _event("ranking", {})
            try:
                await asyncio.wait_for(listener.woken.wait(), HEARTBEAT_S)
            except TimeoutError:
                yield _event("ping", {}) if listener.split else HEARTBEAT

    def close(self) -> None:
        self._venue.news.mute()
        for listener in self._listeners:
            listener.end()

    def _encode(self, state: State) -> bytes:
        known = self._encoded.get(state["table"])
        if known is None or known[0] is not state:
            known = self._encoded[state["table"]] = state, _event("state", state)
        return known[1]

    def _wake(self, table: str) -> None:
        for listener in self._listeners:
            if listener.table == table:
                listener.woken.set()

    def _wake_for_ranking(self) -> None:
        for listener in self._listeners:
            if listener.split:
                listener.ranking_changed = True
                listener.woken.set()


def _event(name: str, data: object) -> bytes:
    return f"event: {name}\ndata: {json.dumps(data, separators=(',', ':'))}\n\n".encode()
