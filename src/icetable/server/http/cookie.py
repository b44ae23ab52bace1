"""The cookie that holds a player's token."""

from urllib.parse import urlsplit

from starlette.requests import cookie_parser
from starlette.responses import Response

from icetable.server.http.addresses import AddressBook

LIFE_SECONDS = 400 * 24 * 60 * 60  # the most that browsers allow. Each visit renews it


class PlayerCookie:
    def __init__(self, server_id: str, addresses: AddressBook) -> None:
        """Cookies ignore the port, so each server has a name of its own for it."""
        self._name, self._addresses = f"icetable-{server_id}", addresses

    def token_in(self, header: str) -> str | None:
        return cookie_parser(header).get(self._name)

    def set(self, response: Response, token: str, host: str) -> None:
        """Only in answer to a POST, which no other site can have a browser send here."""
        url = urlsplit(self._addresses.public_url_at(host) or "/")
        response.set_cookie(
            self._name,
            token,
            max_age=LIFE_SECONDS,
            path=url.path,
            secure=url.scheme == "https",
            httponly=True,
            samesite="strict",
        )
