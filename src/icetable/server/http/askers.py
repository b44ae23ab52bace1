"""Who sends a request: a visitor, by their address, and a player, by their cookie."""

from typing import Annotated

from fastapi import Depends, Request

from icetable.server.http.cookie import PlayerCookie
from icetable.server.players.accounts import Accounts
from icetable.server.refusals import Forbidden

NO_COOKIE = "the server does not know this browser: allow its cookie, and reload the page"


class Identifier:
    def __init__(self, cookie: PlayerCookie, accounts: Accounts) -> None:
        self.cookie, self._accounts = cookie, accounts

    def player_in(self, cookie_header: str) -> str | None:
        return self._accounts.player_with(self.cookie.token_in(cookie_header))


async def visitor_of(request: Request) -> str:
    return str(request.scope["visitor"])


async def anyone(request: Request) -> str:
    """Their id, or for someone with no cookie one that nobody has."""
    identifier: Identifier = request.app.state.identifier
    return identifier.player_in(request.headers.get("cookie", "")) or ""


async def player_of(request: Request) -> str:
    if player := await anyone(request):
        return player
    raise Forbidden(NO_COOKIE)


Visitor = Annotated[str, Depends(visitor_of)]
Reader = Annotated[str, Depends(anyone)]
PlayerId = Annotated[str, Depends(player_of)]
