"""Carry one page's messages to its room and back."""

import asyncio
from contextlib import suppress

from pydantic import ValidationError
from starlette.websockets import WebSocket, WebSocketDisconnect

from icetable.core.errors import Error
from icetable.server import limits
from icetable.server.sockets.presence import Page
from icetable.server.sockets.protocol import REQUESTS, Hello, Notice, Reply, Welcome, encoded
from icetable.server.sockets.room import Room
from icetable.server.sockets.room_registry import NoSuchTable, RoomRegistry
from icetable.server.tokens import SHORTEST_TOKEN, hashed, new_token
from icetable.server.views.frames import as_sentence
from icetable.table.rows import RulesChanged

QUIET_WAIT_SECONDS = 0.3
PREPARING = "Compiling the rules. It takes a few seconds, and only the first time."
TOO_FAST = f"more than {limits.MESSAGES_A_SECOND} messages a second came from this page"


async def serve_socket(socket: WebSocket, rooms: RoomRegistry, table: str, version: str) -> None:
    await socket.accept()  # even to refuse: only then does a browser learn the reason
    with suppress(WebSocketDisconnect):
        try:
            hello = await receive_hello(socket)
            known = hello.token if len(hello.token or "") >= SHORTEST_TOKEN else None
            token = known or new_token()
            await send(
                socket, Welcome(type="welcome", version=version, token=None if known else token)
            )
            await exchange(socket, rooms, await open_room(socket, rooms, table), token, hello.key)
        except Error as error:
            await send(socket, notice_of(error))
            await socket.close()


def notice_of(error: Error) -> Notice:
    text = as_sentence(error.message)
    if isinstance(error, RulesChanged) and error.result:
        return Notice(type="archived", text=text)
    return Notice(type="missing" if isinstance(error, NoSuchTable) else "failed", text=text)


async def receive_hello(socket: WebSocket) -> Hello:
    try:
        async with asyncio.timeout(limits.HELLO_SECONDS):
            return Hello.model_validate_json(await receive(socket))
    except (ValidationError, TimeoutError):
        raise Error("the first message must be a hello") from None


async def receive(socket: WebSocket) -> str | bytes:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    content: str | bytes = message.get("text") or message.get("bytes") or ""
    return content


async def send(socket: WebSocket, message: Reply) -> None:
    await socket.send_text(encoded(message))


async def open_room(socket: WebSocket, rooms: RoomRegistry, table: str) -> Room:
    """A page that waits is still heard, so that it can ping, and leave."""
    opening = asyncio.create_task(rooms.room(table))
    try:
        await asyncio.wait([opening], timeout=QUIET_WAIT_SECONDS)
        while not opening.done():
            await send(socket, Notice(type="preparing", text=PREPARING))
            receiving = asyncio.create_task(receive(socket))
            await asyncio.wait([opening, receiving], return_when=asyncio.FIRST_COMPLETED)
            if not receiving.cancel():
                receiving.result()
        return opening.result()
    finally:
        opening.cancel()


async def exchange(
    socket: WebSocket, rooms: RoomRegistry, room: Room, token: str, key: str | None
) -> None:
    outbox: asyncio.Queue[str] = asyncio.Queue()

    def post(message: Reply) -> None:
        # A reader that has stalled is dropped. Its page reconnects, and is sent everything anew.
        if outbox.qsize() < limits.MOST_WAITING_MESSAGES:
            outbox.put_nowait(encoded(message))
        else:
            writer.cancel()

    async def write() -> None:
        while True:
            await socket.send_text(await outbox.get())

    page = Page(hashed(token), table=room.id, send=post)
    room.join(page, key)
    writer = asyncio.create_task(write())
    reader = asyncio.create_task(read(socket, rooms, room, page))
    try:
        done, _ = await asyncio.wait([writer, reader], return_when=asyncio.FIRST_COMPLETED)
    finally:
        room.leave(page)
        writer.cancel()
        reader.cancel()
    for failure in [task.exception() for task in done if not task.cancelled()]:
        if failure:
            raise failure


async def read(socket: WebSocket, rooms: RoomRegistry, room: Room, page: Page) -> None:
    rate_limit = limits.RateLimit(
        limits.MESSAGES_AT_ONCE, limits.MESSAGES_A_SECOND, rooms.scheduler.now
    )
    while True:
        text = await receive(socket)
        rate_limit.spend(TOO_FAST)
        try:
            request = REQUESTS.validate_json(text)
        except ValidationError:
            room.refuse(page, Error("the server did not understand that message"))
        else:
            room.handle(page, request)
