"""The routes."""

import mimetypes
from collections.abc import AsyncGenerator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, PlainTextResponse, StreamingResponse
from fastapi.staticfiles import StaticFiles
from pydantic import TypeAdapter, ValidationError
from starlette.background import BackgroundTask
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import Scope

from icetable.bots.ladder import LEVELS
from icetable.core.errors import Error
from icetable.core.registry import load_game
from icetable.core.text.words import LONGEST_QUOTE
from icetable.server.http.addresses import AddressBook
from icetable.server.http.guard import Guard, refusal
from icetable.server.http.lessons import lesson_json, script_of
from icetable.server.http.lobby import cards, ladder
from icetable.server.http.schema import (
    Attempt,
    Compiling,
    Endings,
    KnownTables,
    Links,
    Lobby,
    OwnerKey,
    Preparation,
    Series,
    Ticket,
)
from icetable.server.http.sharing import Sharing
from icetable.server.jobs.review_queue import ReviewQueue
from icetable.server.sockets.room_registry import RoomRegistry
from icetable.server.tokens import hashed, new_token
from icetable.server.views.review_view import Trial, Tried, outcome_of
from icetable.server.views.table_view import whole_cue
from icetable.table.from_review import PlayOn
from icetable.table.requests import Setup

PAGE = Path(__file__).parents[1] / "page"
# Windows takes these from its registry, which often has them wrong.
MEDIA_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}


async def visitor_of(request: Request) -> str:
    return str(request.scope["visitor"])


Visitor = Annotated[str, Depends(visitor_of)]


def page_version() -> str:
    """The page names its scripts by their hashes, so it changes whenever they do."""
    return hashed((PAGE / "index.html").read_text(encoding="utf-8"))[:12]


def create_app(
    rooms: RoomRegistry, reviews: ReviewQueue, addresses: AddressBook, sharing: Sharing
) -> FastAPI:
    for ending, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, ending)
    app = FastAPI(openapi_url=None)  # FastAPI's documentation loads scripts from another host
    app.add_middleware(Guard, addresses=addresses, usage=rooms.services.usage)
    for kind in (Error, RequestValidationError, ValidationError):
        app.add_exception_handler(kind, refuse)
    for routes in (
        table_routes(rooms),
        learning_routes(rooms),
        review_routes(rooms, reviews),
        sharing_routes(sharing),
    ):
        app.include_router(routes, prefix="/api")

    @app.get("/health")
    async def health() -> PlainTextResponse:
        if trouble := rooms.services.store.trouble:
            return PlainTextResponse(f"games cannot be saved: {trouble}\n", 503)
        return PlainTextResponse("ok\n")

    app.mount("/", PageFiles(directory=PAGE, html=True))
    return app


class PageFiles(StaticFiles):
    """The build leaves a gzipped copy beside each large file, so that none is compressed here."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        if "gzip" in Headers(scope=scope).get("accept-encoding", ""):
            with suppress(HTTPException):
                response = await super().get_response(f"{path}.gz", scope)
                response.headers.update({"Content-Encoding": "gzip", "Vary": "Accept-Encoding"})
                return response
        return await super().get_response(path, scope)


def table_routes(rooms: RoomRegistry) -> APIRouter:
    api = APIRouter()
    others = [name for name in rooms.services.bots.names if not LEVELS.get(name)]
    lobby = Lobby(version=page_version(), games=cards(), ladder=ladder(), other_bots=others)

    @api.get("/lobby")
    async def get_lobby() -> Lobby:
        return lobby

    @api.post("/tables")
    async def create_table(setup: Setup, visitor: Visitor) -> Ticket:
        token = new_token()
        return Ticket(table=await rooms.create(setup, hashed(token), visitor), token=token)

    @api.post("/tables/endings")
    async def find_endings(known: KnownTables, visitor: Visitor) -> Endings:
        work = partial(rooms.services.store.endings, known.tables)
        return Endings(by_table=await rooms.services.run_for(visitor, "endings", work))

    @api.post("/tables/{table}/series")
    async def find_in_series(table: str, known: KnownTables, visitor: Visitor) -> Series:
        """An id is an invitation, so a browser learns of no earlier table that it did not know."""
        series, named = await rooms.series_of(table, visitor), set(known.tables)
        return Series(latest=series[-1], known=[each for each in series if each in named])

    @api.get("/tables/{table}/record")
    async def get_record(table: str, visitor: Visitor) -> PlainTextResponse:
        config, record = await rooms.record(table, visitor)
        disposition = f'attachment; filename="{config.game}-{config.day}-{table[:4]}.txt"'
        return PlainTextResponse(record, headers={"Content-Disposition": disposition})

    @api.get("/tables/{table}/cues/{step}")
    async def get_cue(table: str, step: int, visitor: Visitor) -> JSONResponse:
        played = (await rooms.room(table, visitor)).table
        work = partial(whole_cue, played, step)
        return JSONResponse(await rooms.with_rules(played.config.game, visitor, "cue", work))

    return api


def learning_routes(rooms: RoomRegistry) -> APIRouter:
    api = APIRouter()

    @api.get("/games/{game}/compiling")
    async def get_progress(game: str) -> Compiling:
        return Compiling(share=rooms.compiler.progress(load_game(game).name, ["rules"]))

    @api.get("/games/{game}/lesson")
    async def get_lesson(game: str, visitor: Visitor) -> Response:
        work = partial(lesson_json, load_game(game).name)
        lesson = await rooms.with_rules(game, visitor, "lesson", work)
        return Response(lesson, media_type="application/json")

    @api.post("/games/{game}/lesson")
    async def check_move(game: str, attempt: Attempt, visitor: Visitor) -> None:
        name = load_game(game).name
        await rooms.with_rules(game, visitor, "lesson", lambda: script_of(name).check(attempt))

    @api.post("/games/{game}/practice")
    async def practise(game: str, question: dict[str, object], visitor: Visitor) -> JSONResponse:
        if (practice := load_game(game).practice) is None:
            raise Error("that game has no practice")

        def answer() -> object:
            return practice.answer(TypeAdapter(practice.question_type).validate_python(question))

        return JSONResponse(await rooms.with_rules(game, visitor, "practice", answer))

    return api


def review_routes(rooms: RoomRegistry, reviews: ReviewQueue) -> APIRouter:
    api = APIRouter()

    @api.post("/reviews/prepare")
    async def prepare(coming: Preparation) -> None:
        reviews.prepare(*([load_game(coming.game).name] if coming.game else []))

    @api.post("/reviews/try")
    async def try_move(trial: Trial, visitor: Visitor) -> Tried:
        game = load_game(trial.played.game).name
        await rooms.compiler.ready(game)
        return await rooms.services.run_for(visitor, ("try", game), partial(outcome_of, trial))

    @api.post("/reviews")
    async def review(
        request: Request, visitor: Visitor, you: int | None = None
    ) -> StreamingResponse:
        lines = reviews.lines(await request.body(), visitor, you)
        return StreamingResponse(
            lines,
            media_type="application/x-ndjson",
            headers={"X-Accel-Buffering": "no"},  # or nginx would hold the progress back
            background=BackgroundTask(close, lines),
        )

    @api.post("/reviews/play-on")
    async def play_on(request: PlayOn, visitor: Visitor) -> Ticket:
        token = new_token()
        return Ticket(table=await rooms.play_on(request, hashed(token), visitor), token=token)

    return api


async def close(lines: AsyncGenerator[bytes, None]) -> None:
    """Starlette leaves a stream as it is when its reader goes."""
    await lines.aclose()


def sharing_routes(sharing: Sharing) -> APIRouter:
    api = APIRouter()

    @api.get("/links")
    async def get_links(request: Request) -> Links:
        return sharing.links(request.headers["host"])

    @api.post("/lan")
    async def open_lan(owner: OwnerKey) -> Links:
        sharing.check_owner(owner.key)
        await sharing.open_lan()
        return sharing.links()

    @api.post("/tunnel")
    async def open_tunnel(owner: OwnerKey) -> Links:
        sharing.check_owner(owner.key)
        await sharing.tunnel.open()
        return sharing.links()

    return api


async def refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError | ValidationError):
        first = error.errors()[0]
        error = Error(f"{'.'.join(map(str, first['loc']))[:LONGEST_QUOTE]}: {first['msg']}")
    assert isinstance(error, Error)
    return refusal(error)
