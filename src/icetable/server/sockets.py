"""Carry one page's messages to its room and back."""

import asyncio
from contextlib import suppress

from pydantic import ValidationError
from starlette.websockets import WebSocket, WebSocketDisconnect

from icetable.core.errors import Error
from icetable.server import limits
from icetable.server.hall import Hall, NoSuchTable
from icetable.server.protocol import REQUESTS, Hello, Message, Notice, Welcome, encoded
from icetable.server.room import Room
from icetable.server.tokens import SHORTEST_TOKEN, new_token
from icetable.server.visitors import Visitor

QUIET_WAIT_SECONDS = 0.3
PREPARING = "Compiling the rules. It takes a few seconds, and only the first time."
TOO_FAST = f"more than {limits.MESSAGES_A_SECOND} messages a second came from this page"


async def visit(socket: WebSocket, hall: Hall, table: str, version: str) -> None:
    await socket.accept()  # even to refuse: only then does a browser learn the reason
    with suppress(WebSocketDisconnect):
        try:
            hello = await greeting(socket)
            known = hello.token if len(hello.token or "") >= SHORTEST_TOKEN else None
            token = known or new_token()
            await send(socket, Welcome(version=version, token=None if known else token))
            await converse(socket, hall, await open_room(socket, hall, table), token, hello.key)
        except Error as error:
            is_missing = isinstance(error, NoSuchTable)
            await send(socket, Notice(type="missing" if is_missing else "failed", text=str(error)))
            await socket.close()


async def greeting(socket: WebSocket) -> Hello:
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


async def send(socket: WebSocket, message: Message) -> None:
    await socket.send_text(encoded(message))


async def open_room(socket: WebSocket, hall: Hall, table: str) -> Room:
    """A page that waits is still heard, so that it can ping, and leave."""
    opening = asyncio.create_task(hall.room(table))
    try:
        await asyncio.wait([opening], timeout=QUIET_WAIT_SECONDS)
        while not opening.done():
            await send(socket, Notice(type="preparing", text=PREPARING))
            hearing = asyncio.create_task(receive(socket))
            await asyncio.wait([opening, hearing], return_when=asyncio.FIRST_COMPLETED)
            if not hearing.cancel():
                hearing.result()
        return opening.result()
    finally:
        opening.cancel()


async def converse(socket: WebSocket, hall: Hall, room: Room, token: str, key: str | None) -> None:
    outbox: asyncio.Queue[str] = asyncio.Queue()

    def post(message: Message) -> None:
        # A reader that has stalled is dropped. Its page reconnects, and is sent everything anew.
        if outbox.qsize() < limits.MOST_WAITING_MESSAGES:
            outbox.put_nowait(encoded(message))
        else:
            writer.cancel()

    async def write() -> None:
        while True:
            await socket.send_text(await outbox.get())

    visitor = room.join(token, post, key)
    writer = asyncio.create_task(write())
    reader = asyncio.create_task(read(socket, hall, room, visitor))
    try:
        done, _ = await asyncio.wait([writer, reader], return_when=asyncio.FIRST_COMPLETED)
    finally:
        room.leave(visitor)
        writer.cancel()
        reader.cancel()
    for failure in [task.exception() for task in done if not task.cancelled()]:
        if failure:
            raise failure


async def read(socket: WebSocket, hall: Hall, room: Room, visitor: Visitor) -> None:
    allowance = limits.Allowance(
        limits.MESSAGES_AT_ONCE, limits.MESSAGES_A_SECOND, hall.scheduler.now
    )
    while True:
        text = await receive(socket)
        allowance.spend(TOO_FAST)
        try:
            request = REQUESTS.validate_json(text)
        except ValidationError:
            room.show(visitor, refusal="the server did not understand that message")
        else:
            room.handle(visitor, request)
