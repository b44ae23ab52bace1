"""One page's messages to its room and back. It knows nothing of frames or of TCP."""

import asyncio
import logging
from collections.abc import Callable

from pydantic import ValidationError

from icetable.core.errors import Error
from icetable.server.limits import LimitReached
from icetable.server.refusals import NotFound
from icetable.server.sockets.presence import Page
from icetable.server.sockets.protocol import (
    REQUESTS,
    Hello,
    Notice,
    Pong,
    Preparing,
    Reply,
    Welcome,
)
from icetable.server.sockets.room import Room
from icetable.server.sockets.room_registry import RoomRegistry
from icetable.server.views.frames import as_sentence
from icetable.table.rows import RulesChanged

PROGRESS_SECONDS = 0.4  # between reports, while a game is being compiled
NO_HELLO = "the first message must be a hello"


class Connection:
    def __init__(
        self,
        rooms: RoomRegistry,
        table: str,
        player: str,
        visitor: str,
        version: str,
        send: Callable[[Reply], None],
        close: Callable[[Error], None],
    ) -> None:
        """`version` is the page's. `close` tells the page why, and then calls `end`."""
        self._rooms, self._table, self._visitor, self._version = rooms, table, visitor, version
        self._player, self._send, self._close = player, send, close
        self._joining: asyncio.Task[None] | None = None
        self._joined: tuple[Room, Page] | None = None

    @property
    def has_greeted(self) -> bool:
        return self._joining is not None

    def receive(self, message: bytes) -> None:
        if self._joined:
            room, page = self._joined
            try:
                request = REQUESTS.validate_json(message)
            except ValidationError:
                room.refuse(page, Error("the server did not understand that message"))
            else:
                room.handle(page, request)
        elif self._joining:
            self._send(Pong(type="pong"))  # until it has a table, a page only pings
        else:
            self._greet(message)

    def end(self) -> None:
        if self._joining:
            self._joining.cancel()
        if self._joined:
            room, page = self._joined
            self._joined = None
            room.leave(page)

    def _greet(self, message: bytes) -> None:
        try:
            hello = Hello.model_validate_json(message)
        except ValidationError:
            self._close(Error(NO_HELLO))
            return
        self._send(Welcome(type="welcome", version=self._version))
        self._joining = asyncio.create_task(self._join(self._player, hello.key))

    async def _join(self, holder: str, key: str | None) -> None:
        reporting = asyncio.create_task(self._report_progress())
        try:
            room = await self._rooms.room(self._table, self._visitor)
            page = Page(
                holder, table=room.id, visitor=self._visitor, send=self._send, close=self._close
            )
            room.join(page, key)
            self._joined = room, page
        except Error as error:
            self._close(error)
        except Exception:  # in the code of a game from outside, as a rule
            logging.getLogger("icetable").exception("A table could not be opened.")
            self._close(Error("this table could not be opened: the server's log says why"))
        finally:
            reporting.cancel()

    async def _report_progress(self) -> None:
        while True:
            await asyncio.sleep(PROGRESS_SECONDS)
            if (share := self._rooms.progress(self._table)) is not None:
                self._send(Preparing(type="preparing", share=share))


def notice_of(error: Error) -> Notice:
    text = as_sentence(error.message)
    match error:
        case RulesChanged() if error.result:
            return Notice(type="archived", text=text)
        case NotFound():
            return Notice(type="missing", text=text)
        case LimitReached():
            return Notice(type="busy", text=text)
        case _:
            return Notice(type="failed", text=text)
