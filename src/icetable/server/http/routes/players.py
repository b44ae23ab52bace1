"""A player's cookie, private link, home and profile."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import StreamingResponse
from starlette.background import BackgroundTask

from icetable.server.events.club_nights import ClubNights
from icetable.server.http.askers import PlayerId, Reader, Visitor
from icetable.server.http.cookie import PlayerCookie
from icetable.server.http.routes.reviews import close
from icetable.server.http.routes.tables import download
from icetable.server.http.schema import Choices, History, Home, Key, OldTokens, Password
from icetable.server.players.accounts import Accounts, Me
from icetable.server.players.export import all_games
from icetable.server.players.profiles import AFTER_ALL, history, profile_for
from icetable.server.sockets.room_registry import RoomRegistry
from icetable.server.storage import profiles
from icetable.server.tokens import new_token
from icetable.server.views.profile import Profile, under_way


def player_routes(
    rooms: RoomRegistry, accounts: Accounts, nights: ClubNights, cookie: PlayerCookie
) -> APIRouter:
    api = APIRouter()
    api.include_router(link_routes(accounts, cookie))
    api.include_router(profile_routes(rooms, nights))

    @api.post("/me/old-seats")
    async def claim_old_seats(old: OldTokens, player: PlayerId) -> OldTokens:
        return OldTokens(tokens=await accounts.claim(player, old.tokens))

    @api.post("/me/choices")
    async def choose(choices: Choices, player: PlayerId, visitor: Visitor) -> Me:
        await accounts.edit(player, choices.name, choices.is_public, visitor)
        return accounts.me(player)

    @api.post("/me/password")
    async def give_password(given: Password, player: PlayerId, visitor: Visitor) -> Me:
        await accounts.give_password(player, given.password, visitor)
        return accounts.me(player)

    @api.post("/me/delete")
    async def delete(player: PlayerId, request: Request, response: Response) -> None:
        await nights.forget(player)
        await accounts.delete(player)
        cookie.set(response, new_token(), request.headers["host"])

    return api


def link_routes(accounts: Accounts, cookie: PlayerCookie) -> APIRouter:
    """The key in a private link is the token in its player's cookie."""
    api = APIRouter()

    def token_of(request: Request) -> str:
        return cookie.token_in(request.headers.get("cookie", "")) or ""

    @api.post("/me")
    async def greet(reader: Reader, request: Request, response: Response) -> Me:
        """It renews the cookie, or sets one. Nothing is stored until that is needed."""
        token = token_of(request) if reader else new_token()
        cookie.set(response, token, request.headers["host"])
        return accounts.me(accounts.player_with(token) or "")

    @api.post("/me/link")
    async def get_link(player: PlayerId, visitor: Visitor, request: Request) -> Key:
        await accounts.make(player, visitor)
        return Key(key=token_of(request))

    @api.post("/me/link/new")
    async def begin_new_link(
        player: PlayerId, visitor: Visitor, request: Request, response: Response
    ) -> None:
        cookie.set(response, await accounts.offer_token(player, visitor), request.headers["host"])

    @api.post("/me/link/confirm")
    async def confirm_new_link(player: PlayerId, request: Request) -> Key:
        await accounts.confirm_token(player, token_of(request))
        return Key(key=token_of(request))

    @api.post("/me/link/whose")
    async def look_at_link(link: Key) -> Me:
        return accounts.linked(link.key)

    @api.post("/me/link/open")
    async def open_link(link: Key, request: Request, response: Response) -> Me:
        linked = accounts.linked(link.key)
        cookie.set(response, link.key, request.headers["host"])
        return linked

    return api


def profile_routes(rooms: RoomRegistry, nights: ClubNights) -> APIRouter:
    api, services, store = APIRouter(), rooms.services, rooms.services.store

    @api.get("/me/home")
    async def get_home(reader: Reader, visitor: Visitor) -> Home:
        def home() -> Home:
            tables = store.read(profiles.under_way, reader)
            games = under_way(tables, reader, services.scheduler.unix_time())
            return Home(games=games, events=nights.of_player(reader))

        return await services.run_for(visitor, "profile", home)

    @api.get("/profile")
    async def get_profile(reader: Reader, visitor: Visitor, handle: str | None = None) -> Profile:
        work = partial(profile_for, store, reader, handle)
        return await services.run_for(visitor, "profile", work)

    @api.get("/me/history/{game}")
    async def get_history(
        game: str,
        before: Annotated[int, Query(ge=0, le=AFTER_ALL)],
        reader: Reader,
        visitor: Visitor,
    ) -> History:
        work = partial(history, store, reader, game, before)
        return History(games=await services.run_for(visitor, "profile", work))

    @api.get("/me/games")
    async def get_all_games(player: PlayerId, visitor: Visitor) -> StreamingResponse:
        parts = all_games(rooms, player, visitor)
        return StreamingResponse(
            parts,
            media_type="application/zip",
            headers=download("icetable-games.zip"),
            background=BackgroundTask(close, parts),
        )

    return api
