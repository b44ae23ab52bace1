"""Run the table on this machine until it is interrupted."""

import errno
import socket
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

import uvicorn

from icetable.core.errors import Error
from icetable.server.app import PAGE, create_app
from icetable.server.hall import Hall
from icetable.server.protocol import LARGEST_MESSAGE_BYTES
from icetable.server.scheduler import LoopScheduler
from icetable.server.store import Store

HOST = "127.0.0.1"
USUAL_PORTS = range(4230, 4240)
SHUTDOWN_SECONDS = 2


def serve(port: int | None, data: Path, announce: Callable[[str], None]) -> None:
    """Serve on that port, or the first free usual one, and announce the address."""
    if not (PAGE / "index.html").exists():
        raise Error("the page is not built: run 'make play', or install icetable again")
    with (
        listen(port) as listener,
        closing(Store(data)) as store,
        closing(LoopScheduler()) as scheduler,
    ):
        config = uvicorn.Config(
            create_app(Hall(store, scheduler)),
            log_level="warning",
            ws="websockets-sansio",
            ws_per_message_deflate=False,
            ws_max_size=LARGEST_MESSAGE_BYTES,
            timeout_graceful_shutdown=SHUTDOWN_SECONDS,
        )

        class Server(uvicorn.Server):
            async def startup(self, sockets: list[socket.socket] | None = None) -> None:
                await super().startup(sockets)
                announce(f"http://{HOST}:{listener.getsockname()[1]}/")

        with suppress(KeyboardInterrupt):
            Server(config).run([listener])


def listen(port: int | None) -> socket.socket:
    """Bound here and not by uvicorn, which answers a busy port by ending the process."""
    for candidate in USUAL_PORTS if port is None else [port]:
        try:
            listener = socket.create_server((HOST, candidate))
        except OSError as error:
            cause = "is in use" if error.errno == errno.EADDRINUSE else "cannot be opened"
        else:
            # Connections inherit this. Without it, the second of two quick updates waits 40 ms.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise Error(f"port {candidate} {cause}: choose another with 'icetable serve --port N'")
