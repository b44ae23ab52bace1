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
from icetable.server.forms import Addresses, Attempt, Link, Lobby, OwnerKey, PlayOn, Setup, Ticket
from icetable.server.guard import Guard
from icetable.server.hall import Hall, NoSuchTable
from icetable.server.lessons import Lesson, script_of
from icetable.server.limits import LimitReached
from icetable.server.lobby import cards
from icetable.server.reach import NotTheOwner, Reach
from icetable.server.reviews import Reviews
from icetable.server.sockets import visit
from icetable.server.tokens import hashed

PAGE = Path(__file__).with_name("page")
STATUSES: dict[type[Exception], int] = {NotTheOwner: 403, NoSuchTable: 404, LimitReached: 429}


def create_app(hall: Hall, reach: Reach) -> FastAPI:
    # The page names its scripts by their hashes, so it changes whenever they do.
    version = hashed((PAGE / "index.html").read_text(encoding="utf-8"))[:12]
    app = FastAPI(openapi_url=None)  # FastAPI's documentation loads scripts from another host
    app.add_middleware(Guard, reach=reach)
    for refusal in (Error, RequestValidationError, ValidationError):
        app.add_exception_handler(refusal, refuse)
    for routes in (table_routes(hall, version), learning_routes(hall), invitation_routes(reach)):
        app.include_router(routes, prefix="/api")
    app.mount("/", GZipMiddleware(StaticFiles(directory=PAGE, html=True), compresslevel=5))
    return app


def table_routes(hall: Hall, version: str) -> APIRouter:
    api = APIRouter()

    @api.get("/lobby")
    async def get_lobby() -> Lobby:
        return Lobby(version=version, games=cards(), bots=hall.bots)

    @api.post("/tables")
    async def create_table(setup: Setup) -> Ticket:
        return hall.create(setup)

    @api.get("/tables/{table}/evening")
    async def get_evening(table: str) -> list[str]:
        return hall.evening_from(table)

    @api.get("/tables/{table}/record")
    async def get_record(table: str) -> PlainTextResponse:
        room = await hall.room(table)
        name = f"{room.header.game}-{room.header.day}-{room.id[:4]}.txt"
        disposition = f'attachment; filename="{name}"'
        return PlainTextResponse(room.record(), headers={"Content-Disposition": disposition})

    @api.websocket("/tables/{table}/socket")
    async def visit_table(socket: WebSocket, table: str) -> None:
        await visit(socket, hall, table, version)

    return api


def learning_routes(hall: Hall) -> APIRouter:
    api, reviews = APIRouter(), Reviews()

    @api.get("/games/{game}/lesson")
    async def get_lesson(game: str) -> Lesson:
        return await hall.aside(game, lambda: script_of(load_game(game).name).lesson())

    @api.post("/games/{game}/lesson")
    async def check_move(game: str, attempt: Attempt) -> None:
        await hall.aside(game, lambda: script_of(load_game(game).name).check(attempt))

    @api.post("/games/{game}/practice")
    async def practise(game: str, question: dict[str, Any]) -> JSONResponse:
        if (practice := load_game(game).practice) is None:
            raise Error("that game has no practice")
        checked: Any = TypeAdapter(practice.question_type).validate_python(question)
        return JSONResponse(await hall.aside(game, partial(practice.answer, checked)))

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
    async def play_on(wish: PlayOn) -> Ticket:
        return await hall.play_on(wish)

    return api


async def close(lines: AsyncGenerator[bytes, None]) -> None:
    """Starlette leaves a stream as it is when its reader goes."""
    await lines.aclose()


def invitation_routes(reach: Reach) -> APIRouter:
    api = APIRouter()

    @api.get("/addresses")
    async def get_addresses(request: Request) -> Addresses:
        return reach.addresses(request.headers["host"])

    @api.post("/lan")
    async def open_lan(owner: OwnerKey) -> Addresses:
        await reach.open_lan(owner.key)
        return reach.addresses()

    @api.post("/qr")  # not GET: a private link must stay out of every log
    def draw_qr_code(wanted: Link) -> list[str]:
        try:
            rows = segno.make_qr(wanted.link).matrix
        except segno.DataOverflowError:
            raise Error("that link is too long for a QR code") from None
        return ["".join(map(str, row)) for row in rows]

    return api


async def refuse(request: Request, error: Exception) -> JSONResponse:
    reason = str(error)
    if isinstance(error, RequestValidationError | ValidationError):
        first = error.errors()[0]
        reason = f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
    # A lone surrogate is valid in JSON, and cannot be sent back as UTF-8.
    reason = reason.encode(errors="replace").decode()
    return JSONResponse({"error": reason}, STATUSES.get(type(error), 400))
