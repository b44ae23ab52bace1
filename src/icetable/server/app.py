"""The routes of the table."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from fastapi import APIRouter, FastAPI, Request, WebSocket
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, PlainTextResponse
from fastapi.staticfiles import StaticFiles
from pydantic import ValidationError

from icetable.core.errors import Error
from icetable.server.guard import Guard
from icetable.server.hall import Hall, NoSuchTable
from icetable.server.lobby import lobby
from icetable.server.protocol import Lobby, Setup, Ticket
from icetable.server.sockets import visit

PAGE = Path(__file__).with_name("page")


def create_app(hall: Hall) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        preparing = asyncio.create_task(prepare_games(hall))
        yield
        preparing.cancel()
        hall.close()

    # FastAPI's own documentation pages load scripts from another host.
    app = FastAPI(lifespan=lifespan, openapi_url=None)
    app.add_middleware(Guard)
    app.add_exception_handler(Error, refuse)
    app.add_exception_handler(RequestValidationError, refuse)
    app.add_exception_handler(ValidationError, refuse)
    app.include_router(routes(hall))
    app.mount("/", StaticFiles(directory=PAGE, html=True))
    return app


def routes(hall: Hall) -> APIRouter:
    api = APIRouter(prefix="/api")

    @api.get("/lobby")
    async def get_lobby() -> Lobby:
        return lobby()

    @api.post("/tables")
    async def create_table(setup: Setup) -> Ticket:
        return hall.create(setup)

    @api.post("/games/{game}/practice")
    async def practise(game: str, question: dict[str, Any]) -> JSONResponse:
        return JSONResponse(await hall.practise(game, question))

    @api.get("/tables/{table}/record")
    async def get_record(table: str) -> PlainTextResponse:
        room = await hall.room(table)
        name = f"{room.header.game}-{room.header.day}-{room.id[:4]}.txt"
        disposition = f'attachment; filename="{name}"'
        return PlainTextResponse(room.record(), headers={"Content-Disposition": disposition})

    @api.websocket("/tables/{table}/socket")
    async def visit_table(socket: WebSocket, table: str) -> None:
        await visit(socket, hall, table)

    return api


async def prepare_games(hall: Hall) -> None:
    """Compile while people read the lobby. A game that someone starts does not wait its turn."""
    for card in lobby().games:
        await asyncio.shield(hall.prepare(card.name))


async def refuse(request: Request, error: Exception) -> JSONResponse:
    reason = str(error)
    if isinstance(error, RequestValidationError | ValidationError):
        first = error.errors()[0]
        reason = f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
    return JSONResponse({"error": reason}, 404 if isinstance(error, NoSuchTable) else 400)
