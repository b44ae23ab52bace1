"""The names at which a server is found, and the addresses of its visitors."""

import ipaddress
import logging
from collections.abc import Sequence
from functools import lru_cache
from urllib.parse import unquote, urlsplit

import idna

from icetable.core.errors import Error
from icetable.core.text.words import quoted
from icetable.server.refusals import Forbidden

LOOPBACK_NAMES = ("127.0.0.1", "localhost", "::1")
USUAL_PORTS = {"http": 80, "https": 443}
IPV6_VISITOR_BITS = 64  # a home has all the addresses below such a prefix
MOST_WARNINGS = 20


class AddressBook:
    def __init__(self, public_url: str | None = None, proxies: Sequence[str] = ()) -> None:
        self.public_url = public_url
        self.tunnel_url: str | None = None
        self.lan: list[str] = []
        """This computer's addresses at which it listens for the Wi-Fi."""
        self._proxies = list(map(checked_network, proxies))
        self._prefix = unquote(urlsplit(public_url or "").path).rstrip("/")
        self._warned: set[str] = set()

    @property
    def public_urls(self) -> list[str]:
        return [url for url in (self.tunnel_url, self.public_url) if url]

    def is_public(self, host: str) -> bool:
        return self.public_url_at(host) is not None

    def public_url_at(self, host: str) -> str | None:
        named = (url for url in self.public_urls if urlsplit(url).hostname == hostname(host))
        return next(named, None)

    def without_prefix(self, path: str) -> str:
        """A proxy may pass on the path of the public address, or take it off itself."""
        has_prefix = self._prefix and f"{path}/".startswith(f"{self._prefix}/")
        return path.removeprefix(self._prefix) if has_prefix else path

    def check_names(self, host: str, origin: str) -> None:
        """A request must name this server, and come from its own page or from none."""
        is_near = hostname(host) in (*LOOPBACK_NAMES, *self.lan)
        if not (is_near or self.is_public(host)):
            self._refuse(f"this server is not known as {quoted(host)}")
        origins = ["", *("{}://{}".format(*urlsplit(url)) for url in self.public_urls)]
        if origin not in origins and not (is_near and origin == f"http://{host}"):
            self._refuse(f"this server answers only its own page, and not one at {quoted(origin)}")

    def is_proxy(self, peer: str) -> bool:
        """Loopback is one only if the owner has set up a public address."""
        address = parsed_address(peer)
        if address is None:
            return False
        is_named = any(address in network for network in self._proxies)
        return is_named or (address.is_loopback and bool(self.public_urls))

    def visitor(self, peer: str, forwarded_for: str = "") -> str:
        """Whose share a request counts against. A proxy adds the last of the forwarded ones."""
        forwarded = forwarded_for.rpartition(",")[2].strip() if self.is_proxy(peer) else ""
        address = parsed_address(forwarded[:64]) or parsed_address(peer)
        if isinstance(address, ipaddress.IPv6Address):
            network = ipaddress.ip_network((address, IPV6_VISITOR_BITS), strict=False)
            return str(address.ipv4_mapped or network)
        return str(address)

    def _refuse(self, cause: str) -> None:
        advice = "behind a tunnel or a proxy, start it with just that address as --public-url"
        if cause not in self._warned and len(self._warned) < MOST_WARNINGS:
            self._warned.add(cause)
            logging.getLogger("icetable").warning("Refused a request: %s: %s.", cause, advice)
        raise Forbidden(f"{cause}: {advice}")


@lru_cache(maxsize=4_096)
def parsed_address(text: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(text)
    except ValueError:
        return None


def hostname(host: str) -> str | None:
    try:
        return urlsplit(f"//{host}").hostname
    except ValueError:
        return None


def checked_network(typed: str) -> ipaddress.IPv4Network | ipaddress.IPv6Network:
    try:
        return ipaddress.ip_network(typed.strip(), strict=False)
    except ValueError:
        raise Error(f"--proxy is like 10.0.0.5 or 10.0.0.0/24, and not {quoted(typed)}") from None


def checked_public_url(typed: str) -> str:
    """As a browser would write it, and ending in a slash."""
    try:
        url = urlsplit(typed.strip())
        name, port = url.hostname or "", url.port
        name = name if name.isascii() else idna.encode(name, uts46=True).decode()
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
    if address := parsed_address(name):
        return address.is_loopback or address.is_unspecified
    return name.rstrip(".").rpartition(".")[2] == "localhost"
