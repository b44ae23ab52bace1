"""Carry one page's messages to its room and back."""

import asyncio
from contextlib import suppress

from pydantic import ValidationError
from starlette.websockets import WebSocket, WebSocketDisconnect

from icetable.core.errors import Error
from icetable.server.hall import Hall
from icetable.server.protocol import REQUESTS, Hello, Notice, Update
from icetable.server.room import Room

MOST_WAITING_UPDATES = 1_000
QUIET_WAIT_SECONDS = 0.3
PREPARING = "Compiling the rules. It takes a few seconds, and only the first time."


async def visit(socket: WebSocket, hall: Hall, table: str) -> None:
    await socket.accept()
    with suppress(WebSocketDisconnect):
        try:
            hello = Hello.model_validate_json(await receive(socket))
            room = await open_room(socket, hall, table)
        except ValidationError:
            await fail(socket, "the first message must be a hello")
        except Error as error:
            await fail(socket, str(error))
        else:
            await converse(socket, room, hello.token)


async def receive(socket: WebSocket) -> str | bytes:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    content: str | bytes = message.get("text") or message.get("bytes") or ""
    return content


async def fail(socket: WebSocket, reason: str) -> None:
    await socket.send_text(Notice(type="failed", text=reason).model_dump_json())
    await socket.close()


async def open_room(socket: WebSocket, hall: Hall, table: str) -> Room:
    opening = asyncio.ensure_future(hall.room(table))
    await asyncio.wait([opening], timeout=QUIET_WAIT_SECONDS)
    if not opening.done():
        await socket.send_text(Notice(type="preparing", text=PREPARING).model_dump_json())
    return await opening


async def converse(socket: WebSocket, room: Room, token: str | None) -> None:
    outbox: asyncio.Queue[Update] = asyncio.Queue()

    def post(update: Update) -> None:
        # A reader that has stalled is dropped. Its page reconnects, and is sent everything anew.
        if outbox.qsize() < MOST_WAITING_UPDATES:
            outbox.put_nowait(update)
        else:
            writer.cancel()

    async def write() -> None:
        with suppress(WebSocketDisconnect):
            while True:
                await socket.send_text((await outbox.get()).model_dump_json())

    async def read() -> None:
        with suppress(WebSocketDisconnect):
            while True:
                try:
                    room.handle(visitor, REQUESTS.validate_json(await receive(socket)))
                except ValidationError:
                    room.show(visitor, refusal="the server did not understand that message")

    visitor = room.join(token, post)
    writer, reader = asyncio.create_task(write()), asyncio.create_task(read())
    try:
        await asyncio.wait([writer, reader], return_when=asyncio.FIRST_COMPLETED)
    finally:
        room.leave(visitor)
        writer.cancel()
        reader.cancel()
