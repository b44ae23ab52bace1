"""A table's WebSocket: frames, back-pressure and timeouts.

Uvicorn hands the connection over at the upgrade. ASGI would cost two tasks and a queue for each
page, and would hide how much waits unsent.
"""

import asyncio
import re

from uvicorn.server import ServerState
from websockets.frames import Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import OPEN
from websockets.server import ServerProtocol

from icetable.core.errors import Error
from icetable.server import limits
from icetable.server.http.addresses import AddressBook
from icetable.server.http.askers import Identifier
from icetable.server.refusals import NotFound
from icetable.server.sockets.connection import NO_HELLO, Connection, notice_of
from icetable.server.sockets.protocol import Reply, encoded
from icetable.server.sockets.room_registry import RoomRegistry
from icetable.server.tokens import hashed, new_token

PATH = re.compile(r"/api/tables/([\w-]{1,64})/socket")
SLICE_BYTES = 1_024  # that are parsed at a time, each as a unit of the visitor's work
LARGE_REPLY_BYTES = 16_384  # beyond which one is more than a unit of work
CHECK_EVERY_SECONDS = 5
HEADERS = ("host", "origin", "x-forwarded-for")
DATA = (Opcode.TEXT, Opcode.BINARY, Opcode.CONT)
TOO_FAST = f"more than {limits.MESSAGES.a_second} messages a second came from this page"


class TableSocket(asyncio.Protocol):
    def __init__(
        self,
        rooms: RoomRegistry,
        addresses: AddressBook,
        identifier: Identifier,
        version: str,
        server_state: ServerState,
        **_: object,
    ) -> None:
        self._rooms, self._addresses, self._version = rooms, addresses, version
        self._identifier = identifier
        self._usage, self._scheduler = rooms.services.usage, rooms.services.scheduler
        self._open_connections: set[object] = server_state.connections  # type: ignore[assignment]
        self._wire = ServerProtocol(max_size=limits.LARGEST_MESSAGE_BYTES)
        self._rate = limits.TokenBucket(limits.MESSAGES, self._scheduler.now)
        self._connection: Connection | None = None
        self._visitor: str | None = None  # once it counts against their share
        self._unread = self._message = b""
        self._buffered = 0  # bytes, as counted against that share
        self._began = self._heard = self._scheduler.now()
        self._has_ended = False

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        self._transport = transport
        self._open_connections.add(self)
        self._checking = self._scheduler.later(CHECK_EVERY_SECONDS, self._check)

    def connection_lost(self, error: Exception | None) -> None:
        self._open_connections.discard(self)
        self._checking.cancel()
        self._end()
        if self._visitor:
            self._usage.sockets.give_back(self._visitor)
            self._usage.buffered_bytes.give_back(self._visitor, self._buffered)
            self._visitor = None

    def shutdown(self) -> None:
        """Uvicorn calls this. The page comes back by itself."""
        self._transport.abort()

    def data_received(self, data: bytes) -> None:
        self._heard = self._scheduler.now()
        if self._has_ended:
            return
        if self._wire.state is not OPEN:  # the upgrade request, which uvicorn has already measured
            self._parse(data)
        elif self._unread:
            self._unread += data
        else:
            self._unread = data
            self._read()

    def _read(self, is_paid_for: bool = False) -> None:
        """A slice at a time, and only as fast as the visitor's share allows."""
        while self._unread and self._visitor and not self._has_ended:
            if not is_paid_for and (wait := self._usage.charge(self._visitor, work=1)):
                self._transport.pause_reading()
                self._scheduler.later(wait, self._resume)
                self._count_buffered()
                return
            is_paid_for = False
            piece, self._unread = self._unread[:SLICE_BYTES], self._unread[SLICE_BYTES:]
            self._parse(piece)

    def _resume(self) -> None:
        self._heard = self._scheduler.now()
        if not self._transport.is_closing():
            self._transport.resume_reading()
            self._read(is_paid_for=True)

    def _parse(self, data: bytes) -> None:
        self._wire.receive_data(data)
        try:
            for event in self._wire.events_received():
                if isinstance(event, Request):
                    self._accept(event)
                elif isinstance(event, Frame):
                    self._receive(event)
        except Error as error:
            self._close(error)
        self._flush()

    def _accept(self, request: Request) -> None:
        """Even to refuse: only then does a browser learn the reason."""
        self._wire.send_response(self._wire.accept(request))
        host, origin, forwarded = (",".join(request.headers.get_all(name)) for name in HEADERS)
        self._addresses.check_names(host, origin)
        peer = self._transport.get_extra_info("peername") or [""]
        visitor = self._addresses.visitor(peer[0], forwarded)
        self._usage.sockets.take(visitor)
        self._visitor = visitor
        self._usage.charge(visitor, limits.REQUEST_WORK)
        if not (path := PATH.fullmatch(self._addresses.without_prefix(request.path))):
            raise NotFound("table")
        # Without a cookie, a page is a player for as long as its socket lasts.
        cookies = "; ".join(request.headers.get_all("cookie"))
        player = self._identifier.player_in(cookies) or hashed(new_token())
        self._connection = Connection(
            self._rooms, path[1], player, visitor, self._version, self._send, self._close
        )

    def _receive(self, frame: Frame) -> None:
        self._rate.spend(TOO_FAST)
        if frame.opcode in DATA and self._connection:
            self._message += frame.data
            if frame.fin:
                message, self._message = self._message, b""
                self._connection.receive(message)

    def _send(self, reply: Reply) -> None:
        if self._wire.state is OPEN and not self._transport.is_closing():
            self._wire.send_text(text := encoded(reply))
            self._flush()
            if len(text) > LARGE_REPLY_BYTES and self._visitor:
                self._usage.charge(self._visitor, limits.work_of_bytes(len(text)))

    def _close(self, error: Error) -> None:
        self._send(notice_of(error))
        if self._wire.state is OPEN:
            self._wire.send_close()
        self._flush()
        self._end()
        if not self._transport.is_closing():
            self._transport.write_eof()  # closing at once could lose the reason, to a reset

    def _flush(self) -> None:
        for data in self._wire.data_to_send():
            if self._transport.is_closing():
                return
            self._transport.write(data) if data else self._transport.close()
        if self._transport.get_write_buffer_size():
            self._count_buffered()

    def _count_buffered(self) -> None:
        """A page that lets too much pile up is dropped. It comes back, and is sent all anew."""
        if not self._visitor:
            return
        held, quota = (
            self._transport.get_write_buffer_size() + len(self._unread),
            self._usage.buffered_bytes,
        )
        quota.give_back(self._visitor, self._buffered)
        self._buffered = 0
        try:
            quota.take(self._visitor, held)
            self._buffered = held
        except limits.LimitReached:
            self._transport.abort()
        if held > limits.MOST_UNSENT_BYTES:
            self._transport.abort()

    def _check(self) -> None:
        now = self._scheduler.now()
        self._checking = self._scheduler.later(CHECK_EVERY_SECONDS, self._check)
        is_done = self._has_ended or self._transport.is_closing()
        if is_done or now - self._heard >= limits.SILENT_SECONDS:
            self._transport.abort()  # closing would wait for a reader that may never read
        elif not (self._connection and self._connection.has_greeted):
            if now - self._began >= limits.REQUEST_SECONDS:
                self._close(Error(NO_HELLO))
        elif self._buffered:
            self._count_buffered()

    def _end(self) -> None:
        self._has_ended, self._unread = True, b""
        if connection := self._connection:
            self._connection = None
            connection.end()
