"""The application: the guard, the routes and the page's files."""

import mimetypes
from contextlib import suppress
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import PlainTextResponse
from fastapi.staticfiles import StaticFiles
from pydantic import ValidationError
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import Scope

from icetable.core.errors import Error
from icetable.core.text.words import LONGEST_QUOTE
from icetable.server.events.club_nights import ClubNights
from icetable.server.http.addresses import AddressBook
from icetable.server.http.askers import Identifier
from icetable.server.http.cookie import PlayerCookie
from icetable.server.http.guard import Guard, refusal
from icetable.server.http.routes.events import event_routes
from icetable.server.http.routes.learning import learning_routes
from icetable.server.http.routes.owner import owner_routes
from icetable.server.http.routes.players import player_routes
from icetable.server.http.routes.puzzles import puzzle_routes
from icetable.server.http.routes.reviews import review_routes
from icetable.server.http.routes.tables import table_routes
from icetable.server.http.sharing import Sharing
from icetable.server.jobs.review_queue import ReviewQueue
from icetable.server.players.accounts import Accounts
from icetable.server.puzzles.library import Library
from icetable.server.sockets.room_registry import RoomRegistry
from icetable.server.storage.data_folder import DataFolder
from icetable.server.tokens import hashed

PAGE = Path(__file__).parents[1] / "page"
# Windows takes these from its registry, which often has them wrong.
MEDIA_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}


def page_version() -> str:
    """The page names its scripts by their hashes, so it changes whenever they do."""
    return hashed((PAGE / "index.html").read_text(encoding="utf-8"))[:12]


def create_app(
    rooms: RoomRegistry,
    reviews: ReviewQueue,
    addresses: AddressBook,
    sharing: Sharing,
    folder: DataFolder,
    library: Library,
) -> FastAPI:
    for ending, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, ending)
    app = FastAPI(openapi_url=None)  # FastAPI's documentation loads scripts from another host
    app.add_middleware(Guard, addresses=addresses, usage=rooms.services.usage)
    for kind in (Error, RequestValidationError, ValidationError):
        app.add_exception_handler(kind, refuse)
    accounts, nights = Accounts(rooms), ClubNights(rooms)
    cookie = PlayerCookie(rooms.services.store.server_id, addresses)
    app.state.identifier = Identifier(cookie, accounts)
    for routes in (
        table_routes(rooms, page_version()),
        player_routes(rooms, accounts, nights, cookie),
        event_routes(nights),
        puzzle_routes(rooms, accounts, library),
        learning_routes(rooms),
        review_routes(rooms, reviews),
        owner_routes(rooms, accounts, nights, sharing, folder),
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


async def refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError | ValidationError):
        first = error.errors()[0]
        error = Error(f"{'.'.join(map(str, first['loc']))[:LONGEST_QUOTE]}: {first['msg']}")
    assert isinstance(error, Error)
    return refusal(error)
