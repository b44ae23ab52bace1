"""The owner's ways of letting other devices in, and the links that they lead to."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from icetable.core.errors import Error
from icetable.core.text.messages import Message
from icetable.server.http.addresses import AddressBook
from icetable.server.http.schema import Links
from icetable.server.refusals import Forbidden
from icetable.server.sharing import lan
from icetable.server.sharing.tunnel import Tunnel
from icetable.server.tokens import is_same
from icetable.server.views.frames import as_sentence


class Sharing:
    def __init__(
        self,
        addresses: AddressBook,
        port: int,
        listen_on: Callable[[str], Awaitable[None]],
        owner_key: Callable[[], str],
    ) -> None:
        self._addresses, self._port = addresses, port
        self._listen_on, self._owner_key = listen_on, owner_key
        self._listening: set[str] = set()
        self._refreshing = asyncio.Lock()
        self.tunnel = Tunnel(port, lambda url: setattr(addresses, "tunnel_url", url))

    def check_owner(self, key: str) -> None:
        """Loopback proves nothing, as a proxy's visitors come from there."""
        if not is_same(key, self._owner_key()):
            raise Forbidden(
                "only the server's owner can do that: 'icetable admin link' prints their link"
            )

    def links(self, host: str = "") -> Links:
        """A visitor from afar, known by the Host that they ask for, is not told of the Wi-Fi."""
        near = [] if self._addresses.is_public(host) else self._addresses.lan
        return Links(
            public=self._addresses.public_urls,
            lan=[f"http://{name}:{self._port}/" for name in near],
            problem=as_sentence(Message.verbatim(self.tunnel.problem)),
        )

    async def open_lan(self) -> None:
        """On each of this computer's addresses that will have it."""
        async with self._refreshing:
            found, failure = await asyncio.to_thread(lan.lan_addresses), None
            for name in set(found) - self._listening:
                try:
                    await self._listen_on(name)
                    self._listening.add(name)
                except Error as error:
                    failure = error
            self._addresses.lan = [name for name in found if name in self._listening]
        if not self._addresses.lan:
            raise failure or Error(
                "this computer is on no home network: join the Wi-Fi, and try again"
            )

    async def follow_network(self) -> None:
        """Once it is open to the Wi-Fi, it stays so as the computer changes networks."""
        if self._listening:
            with suppress(Error):
                await self.open_lan()
