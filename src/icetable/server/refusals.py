"""Refusals that HTTP and the sockets both have to tell apart."""

from icetable.core.errors import Error


class Forbidden(Error):
    """Not for whoever asks."""


class NotFound(Error):
    def __init__(self, thing: str) -> None:
        super().__init__(f"there is no such {thing} on this server")
