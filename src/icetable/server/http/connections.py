"""HTTP connections, counted and timed out before a request is even whole."""

import asyncio
from typing import Any

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

from icetable.server import limits
from icetable.server.http.addresses import AddressBook


class CountedConnection(H11Protocol):
    def __init__(self, quota: limits.Quota, addresses: AddressBook, **uvicorns: Any) -> None:
        super().__init__(**uvicorns)
        self._quota, self._addresses = quota, addresses
        self._deadline: asyncio.TimerHandle | None = None  # while it is counted
        self._unsent = 0  # bytes, at the last check

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        peer = self.client[0] if self.client else ""
        self._visitor = None if self._addresses.is_proxy(peer) else self._addresses.visitor(peer)
        try:
            self._quota.take(self._visitor)
        except limits.LimitReached:
            transport.abort()
        else:
            self._wait()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_counting()
        super().connection_lost(exc)

    def handle_websocket_upgrade(self, event: h11.Request) -> None:
        self._stop_counting()
        super().handle_websocket_upgrade(event)

    def on_response_complete(self) -> None:
        if self._deadline:
            self._deadline.cancel()
            self._wait()
        super().on_response_complete()

    def _wait(self) -> None:
        self._deadline = self.loop.call_later(limits.REQUEST_SECONDS, self._check)

    def _check(self) -> None:
        """It lives on only while we work on its request, or while it reads our answer."""
        before, self._unsent = self._unsent, self.transport.get_write_buffer_size()
        is_served = self.cycle is not None and not self.cycle.response_complete
        if self._unsent != before if self._unsent else is_served:
            self._wait()
        else:
            self.transport.abort()

    def _stop_counting(self) -> None:
        if self._deadline:
            self._deadline.cancel()
            self._deadline = None
            self._quota.give_back(self._visitor)
