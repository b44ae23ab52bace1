"""The routes of the table."""

from collections.abc import AsyncGenerator
from functools import partial
from pathlib import Path
from typing import Any

import segno
from fastapi import APIRouter, FastAPI, Request, WebSocket
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import JSONResponse, PlainTextResponse, StreamingResponse
from fastapi.staticfiles import StaticFiles
from pydantic import TypeAdapter, ValidationError
from starlette.background import BackgroundTask

from icetable.core.errors import Error
from icetable.core.registry import load_game
from icetable.server.http.addresses import AddressBook, NotTheOwner
from icetable.server.http.guard import Guard
from icetable.server.http.lessons import Lesson, script_of
from icetable.server.http.lobby import cards
from icetable.server.http.schema import (
    Addresses,
    Attempt,
    KnownTables,
    Link,
    Lobby,
    OwnerKey,
    Series,
    Ticket,
)
from icetable.server.jobs.review_queue import ReviewQueue
from icetable.server.limits import LimitReached
from icetable.server.sockets.connection import serve_socket
from icetable.server.sockets.room_registry import NoSuchTable, RoomRegistry
from icetable.server.storage.database import StoreError
from icetable.server.tokens import hashed, new_token
from icetable.server.views.frames import as_sentence
from icetable.table.from_review import PlayOn
from icetable.table.requests import Setup

PAGE = Path(__file__).parents[1] / "page"
STATUSES: dict[type[Exception], int] = {
    NotTheOwner: 403,
    NoSuchTable: 404,
    LimitReached: 429,
    StoreError: 503,
}


def create_app(rooms: RoomRegistry, addresses: AddressBook) -> FastAPI:
    # The page names its scripts by their hashes, so it changes whenever they do.
    version = hashed((PAGE / "index.html").read_text(encoding="utf-8"))[:12]
    app = FastAPI(openapi_url=None)  # FastAPI's documentation loads scripts from another host
    app.add_middleware(Guard, addresses=addresses)
    for refusal in (Error, RequestValidationError, ValidationError):
        app.add_exception_handler(refusal, refuse)
    for routes in (
        table_routes(rooms, version),
        learning_routes(rooms),
        invitation_routes(addresses),
    ):
        app.include_router(routes, prefix="/api")
    app.mount("/", GZipMiddleware(StaticFiles(directory=PAGE, html=True), compresslevel=5))
    return app


def table_routes(rooms: RoomRegistry, version: str) -> APIRouter:
    api = APIRouter()

    @api.get("/lobby")
    async def get_lobby() -> Lobby:
        return Lobby(version=version, games=cards(), bots=rooms.bots)

    @api.post("/tables")
    async def create_table(setup: Setup) -> Ticket:
        token = new_token()
        return Ticket(table=await rooms.create(setup, hashed(token)), token=token)

    @api.post("/tables/{table}/series")
    async def find_in_series(table: str, known: KnownTables) -> Series:
        """An id is an invitation, so a browser learns of no earlier table that it did not know."""
        if not (series := rooms.store.series_of(table)):
            raise NoSuchTable
        named = set(known.tables)
        return Series(latest=series[-1], known=[each for each in series if each in named])

    @api.get("/tables/{table}/record")
    async def get_record(table: str) -> PlainTextResponse:
        stored, record = await rooms.record(table)
        name = f"{stored.config.game}-{stored.config.day}-{table[:4]}.txt"
        disposition = f'attachment; filename="{name}"'
        return PlainTextResponse(record, headers={"Content-Disposition": disposition})

    @api.websocket("/tables/{table}/socket")
    async def visit_table(socket: WebSocket, table: str) -> None:
        await serve_socket(socket, rooms, table, version)

    return api


def learning_routes(rooms: RoomRegistry) -> APIRouter:
    api, reviews = APIRouter(), ReviewQueue()

    @api.get("/games/{game}/lesson")
    async def get_lesson(game: str) -> Lesson:
        return await rooms.off_loop(game, lambda: script_of(load_game(game).name).lesson())

    @api.post("/games/{game}/lesson")
    async def check_move(game: str, attempt: Attempt) -> None:
        await rooms.off_loop(game, lambda: script_of(load_game(game).name).check(attempt))

    @api.post("/games/{game}/practice")
    async def practise(game: str, question: dict[str, Any]) -> JSONResponse:
        if (practice := load_game(game).practice) is None:
            raise Error("that game has no practice")
        checked: Any = TypeAdapter(practice.question_type).validate_python(question)
        return JSONResponse(await rooms.off_loop(game, partial(practice.answer, checked)))

    @api.post("/reviews")
    async def review(request: Request) -> StreamingResponse:
        lines = reviews.lines(await request.body())
        return StreamingResponse(
            lines,
            media_type="application/x-ndjson",
            headers={"X-Accel-Buffering": "no"},  # or nginx would hold the progress back
            background=BackgroundTask(close, lines),
        )

    @api.post("/reviews/play-on")
    async def play_on(request: PlayOn) -> Ticket:
        token = new_token()
        return Ticket(table=await rooms.play_on(request, hashed(token)), token=token)

    return api


async def close(lines: AsyncGenerator[bytes, None]) -> None:
    """Starlette leaves a stream as it is when its reader goes."""
    await lines.aclose()


def invitation_routes(addresses: AddressBook) -> APIRouter:
    api = APIRouter()

    @api.get("/addresses")
    async def get_addresses(request: Request) -> Addresses:
        return addresses.for_visitor(request.headers["host"])

    @api.post("/lan")
    async def open_lan(owner: OwnerKey) -> Addresses:
        await addresses.open_lan(owner.key)
        return addresses.for_visitor()

    @api.post("/qr")  # not GET: a private link must stay out of every log
    def draw_qr_code(wanted: Link) -> list[str]:
        try:
            rows = segno.make_qr(wanted.link).matrix
        except segno.DataOverflowError:
            raise Error("that link is too long for a QR code") from None
        return ["".join(map(str, row)) for row in rows]

    return api


async def refuse(request: Request, error: Exception) -> JSONResponse:
    reason = as_sentence(error.message) if isinstance(error, Error) else ""
    if isinstance(error, RequestValidationError | ValidationError):
        first = error.errors()[0]
        reason = f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
    # A lone surrogate is valid in JSON, and cannot be sent back as UTF-8.
    reason = reason.encode(errors="replace").decode()
    return JSONResponse({"error": reason}, STATUSES.get(type(error), 400))
