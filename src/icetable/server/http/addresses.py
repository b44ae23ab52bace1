"""The addresses at which a server is found, and its owner's power to add the Wi-Fi's."""

import ipaddress
import secrets
from collections.abc import Awaitable, Callable
from urllib.parse import urlsplit

import ifaddr

from icetable.core.errors import Error
from icetable.core.text.words import quoted
from icetable.server.http.schema import Addresses

LOOPBACK_NAMES = ("127.0.0.1", "localhost", "::1")
# Homes use the first most, and containers and virtual machines the last.
HOME_NETWORKS = tuple(map(ipaddress.ip_network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
USUAL_PORTS = {"http": 80, "https": 443}


class NotTheOwner(Error):
    pass


class AddressBook:
    """Loopback proves nothing, as a proxy's visitors come from there. The owner has a key."""

    def __init__(
        self,
        port: int,
        public_url: str | None,
        listen_on: Callable[[str], Awaitable[None]],
        owner_key: Callable[[], str],
    ) -> None:
        self.owner_key = owner_key
        self._port, self._public, self._listen_on = port, public_url, listen_on
        self._lan: list[str] = []

    def for_visitor(self, host: str | None = None) -> Addresses:
        """A visitor from afar, known by the Host that they ask for, is not told of the Wi-Fi."""
        is_afar = self._public and host and hostname(host) == urlsplit(self._public).hostname
        lan = [] if is_afar else [f"http://{name}:{self._port}/" for name in self._lan]
        return Addresses(public=self._public, lan=lan)

    async def open_lan(self, key: str) -> None:
        if not secrets.compare_digest(key.encode(errors="replace"), self.owner_key().encode()):
            raise NotTheOwner("only the server's owner can do that, from the link that it printed")
        found = lan_addresses()
        if not found:
            raise Error("this computer is on no home network: join the Wi-Fi, and try again")
        for name in found:
            if name not in self._lan:
                await self._listen_on(name)
                self._lan.append(name)
        self._lan.sort(key=lambda name: found.index(name) if name in found else len(found))

    def is_ours(self, host: str, origin: str | None) -> bool:
        """Whether a request names this server, and comes from its own page or from none."""
        public = urlsplit(self._public or "")
        public_origin = f"{public.scheme}://{public.netloc}"
        if hostname(host) in (*LOOPBACK_NAMES, *self._lan) and origin == f"http://{host}":
            return True
        names = (*LOOPBACK_NAMES, *self._lan, *([public.hostname] if self._public else []))
        origins = (None, public_origin) if self._public else (None,)
        return hostname(host) in names and origin in origins


def hostname(host: str) -> str | None:
    try:
        return urlsplit(f"//{host}").hostname
    except ValueError:
        return None


def lan_addresses() -> list[str]:
    """This machine's private addresses, with the likeliest to be the Wi-Fi's first."""
    ours = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    return [
        name
        for network in HOME_NETWORKS
        for name in ours
        if isinstance(name, str) and ipaddress.ip_address(name) in network
    ]


def checked_public_url(typed: str) -> str:
    """As a browser would write it, and ending in a slash."""
    try:
        url = urlsplit(typed.strip())
        name, port = (url.hostname or "").encode("idna").decode(), url.port
    except ValueError:
        url, name, port = urlsplit(""), "", None
    if url.scheme not in USUAL_PORTS or not name or url.query or url.fragment or url.username:
        raise Error(f"--public-url is like https://ice.example.org/, and not {quoted(typed)}")
    if is_loopback(name):
        raise Error(f"--public-url is for other devices, and they cannot reach {quoted(name)}")
    host = f"[{name}]" if ":" in name else name
    suffix = "" if port in (None, USUAL_PORTS[url.scheme]) else f":{port}"
    return f"{url.scheme}://{host}{suffix}{url.path.rstrip('/')}/"


def is_loopback(name: str) -> bool:
    try:
        address = ipaddress.ip_address(name)
    except ValueError:
        return name.rstrip(".").rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified
