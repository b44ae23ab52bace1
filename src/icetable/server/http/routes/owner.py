"""What takes the owner's key, and the links that sharing leads to."""

from dataclasses import replace
from functools import partial

from fastapi import APIRouter, Request

from icetable.server.events.club_nights import ClubNights
from icetable.server.http.askers import PlayerId, Visitor
from icetable.server.http.schema import Key, Links, NewPassword, Search, Target
from icetable.server.http.sharing import Sharing
from icetable.server.players.accounts import Accounts
from icetable.server.players.overview import Overview, holders_on, overview, people
from icetable.server.refusals import NotFound
from icetable.server.sockets.room_registry import RoomRegistry
from icetable.server.storage import players
from icetable.server.storage.data_folder import DataFolder


def owner_routes(
    rooms: RoomRegistry,
    accounts: Accounts,
    nights: ClubNights,
    sharing: Sharing,
    folder: DataFolder,
) -> APIRouter:
    api = APIRouter()

    @api.get("/links")
    async def get_links(request: Request) -> Links:
        return sharing.links(request.headers["host"])

    @api.post("/lan")
    async def open_lan(owner: Key) -> Links:
        sharing.check_owner(owner.key)
        await sharing.open_lan()
        return sharing.links()

    @api.post("/tunnel")
    async def open_tunnel(owner: Key) -> Links:
        sharing.check_owner(owner.key)
        await sharing.tunnel.open()
        return sharing.links()

    @api.post("/owner/overview")
    async def get_overview(asked: Search, visitor: Visitor) -> Overview:
        sharing.check_owner(asked.key)
        work = partial(people, rooms, holders_on(rooms), asked.name)
        return overview(rooms, folder, await rooms.services.run_for(visitor, "owner", work))

    @api.post("/owner/close-table")
    async def close_table(asked: Target) -> None:
        sharing.check_owner(asked.key)
        await rooms.amend(asked.id, lambda config: replace(config, is_closed=True))

    @api.post("/owner/remove-player")
    async def remove_player(asked: Target) -> None:
        sharing.check_owner(asked.key)
        if (row := rooms.services.store.read(players.by_handle, asked.id)) is None:
            raise NotFound("player")
        await nights.forget(row.id)
        await accounts.delete(row.id)

    @api.post("/owner/password")
    async def set_password(asked: NewPassword, player: PlayerId, visitor: Visitor) -> None:
        sharing.check_owner(asked.key)
        await accounts.set_password(player, asked.password, visitor)

    return api
