"""The lobby, and what is asked of a table outside its socket."""

from functools import partial

from fastapi import APIRouter
from fastapi.responses import JSONResponse, PlainTextResponse

from icetable.bots.ladder import LEVELS
from icetable.server.http.askers import PlayerId, Reader, Visitor
from icetable.server.http.lobby import cards, ladder
from icetable.server.http.schema import Hiding, Lobby, Made
from icetable.server.refusals import NotFound
from icetable.server.sockets.room_registry import RoomRegistry
from icetable.server.storage import players, queries
from icetable.server.views.profile import OwnSeats, own_seats
from icetable.server.views.table_view import whole_cue
from icetable.table.daily import check_may_see
from icetable.table.record import file_name
from icetable.table.requests import Setup


def download(name: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{name}"'}


def table_routes(rooms: RoomRegistry, page_version: str) -> APIRouter:
    api, services = APIRouter(), rooms.services
    others = [name for name in services.bots.names if not LEVELS.get(name)]
    lobby = Lobby(version=page_version, games=cards(), ladder=ladder(), other_bots=others)

    @api.get("/lobby")
    async def get_lobby() -> Lobby:
        return lobby

    @api.post("/tables")
    async def create_table(setup: Setup, player: PlayerId, visitor: Visitor) -> Made:
        return Made(id=await rooms.create(setup, player, visitor))

    @api.get("/tables/{table}/latest")
    async def get_latest_of_series(table: str) -> Made:
        if latest := services.store.read(queries.latest_of_series, table):
            return Made(id=latest)
        raise NotFound("table")

    @api.get("/tables/{table}/seats")
    async def get_own_seats(table: str, reader: Reader) -> OwnSeats:
        return own_seats(rooms.outline(table).config, reader)

    @api.post("/tables/{table}/hide")
    async def hide(table: str, hiding: Hiding, player: PlayerId) -> None:
        await services.write(players.hide, player, table, hiding.is_hidden)

    @api.get("/tables/{table}/record")
    async def get_record(table: str, reader: Reader, visitor: Visitor) -> PlainTextResponse:
        check_may_see(rooms.outline(table).config, reader)
        config, record = await rooms.record(table, visitor)
        return PlainTextResponse(record, headers=download(file_name(config, table)))

    @api.get("/tables/{table}/cues/{step}")
    async def get_cue(table: str, step: int, reader: Reader, visitor: Visitor) -> JSONResponse:
        check_may_see(rooms.outline(table).config, reader)
        played = (await rooms.room(table, visitor)).table
        work = partial(whole_cue, played, step)
        return JSONResponse(await rooms.with_rules(played.config.game, visitor, "cue", work))

    return api
