"""Run the table until it is interrupted."""

import asyncio
import errno
import gc
import socket
import sys
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

import uvicorn

from icetable.core.errors import Error
from icetable.server.app import PAGE, create_app
from icetable.server.hall import Hall
from icetable.server.limits import LARGEST_MESSAGE_BYTES
from icetable.server.lobby import cards
from icetable.server.reach import Reach, checked_public_url
from icetable.server.scheduler import LoopScheduler, run_loop
from icetable.server.store import Store

HOST = "127.0.0.1"
USUAL_PORTS = range(4230, 4240)
SHUTDOWN_SECONDS = 2
# A collection holds every table up. So the young ones are kept small, and a full one is rare.
COLLECTION_THRESHOLDS = (200, 1, 4_000)
OPEN_FILES = 65_536  # a socket is one, and the usual limit is 1,024


@dataclass(frozen=True)
class Plan:
    data: Path
    port: int | None = None  # None is the first free usual one
    lan: bool = False
    public_url: str | None = None
    agents: Sequence[str] = ()


def serve(plan: Plan, announce: Callable[[str, Reach], None]) -> None:
    """`announce` is called once the server answers, with its address on this machine."""
    if not (PAGE / "index.html").exists():
        raise Error("the page is not built: run 'make play', or install icetable again")
    public_url = None if plan.public_url is None else checked_public_url(plan.public_url)
    allow_many_sockets()
    gc.set_threshold(*COLLECTION_THRESHOLDS)
    with (
        listen(HOST, USUAL_PORTS if plan.port is None else [plan.port]) as listener,
        closing(Store(plan.data)) as store,
        closing(LoopScheduler()) as scheduler,
        suppress(KeyboardInterrupt),
    ):
        port = listener.getsockname()[1]

        async def run() -> None:
            with closing(Hall(store, scheduler, plan.agents)) as hall:
                server = Server(hall, port, public_url, plan.lan, announce)
                await server.serve([listener])

        run_loop(run())


class Server(uvicorn.Server):
    """One that can take on more addresses while it runs."""

    def __init__(
        self,
        hall: Hall,
        port: int,
        public_url: str | None,
        lan: bool,
        announce: Callable[[str, Reach], None],
    ) -> None:
        self._hall, self._port, self._lan, self._announce = hall, port, lan, announce
        self._reach = Reach(port, public_url, self._listen_on)
        super().__init__(
            uvicorn.Config(
                create_app(hall, self._reach),
                log_level="warning",
                lifespan="off",
                proxy_headers=False,
                ws="websockets-sansio",
                ws_per_message_deflate=False,
                ws_max_size=LARGEST_MESSAGE_BYTES,
                timeout_graceful_shutdown=SHUTDOWN_SECONDS,
            )
        )

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if self._lan:
            await self._reach.open_lan(self._reach.owner_key)
        self._preparing = asyncio.create_task(self._prepare_games())
        self._announce(f"http://{HOST}:{self._port}/", self._reach)

    async def _listen_on(self, host: str) -> None:
        earlier = self.servers
        await super().startup([listen(host, [self._port])])
        self.servers = earlier + self.servers

    async def _prepare_games(self) -> None:
        """Compile while people read the lobby. A game that someone starts jumps the queue."""
        for card in cards():
            await asyncio.shield(self._hall.prepare(card.name))
        gc.freeze()  # or each full collection would hold every table up, to walk through Numba


def listen(host: str, ports: Sequence[int]) -> socket.socket:
    """Bound here and not by uvicorn, which answers a busy port by ending the process."""
    for port in ports:
        try:
            listener = socket.create_server((host, port))
        except OSError as error:
            cause = "is in use" if error.errno == errno.EADDRINUSE else "cannot be opened"
        else:
            # Connections inherit this. Without it, the second of two quick updates waits 40 ms.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    place = "" if host == HOST else f" on {host}"
    raise Error(f"port {port} {cause}{place}: choose another with 'icetable serve --port N'")


def allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, OPEN_FILES)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
