"""Run the server until it is interrupted."""

import asyncio
import errno
import gc
import signal
import socket
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass

import uvicorn

from icetable.core.errors import Error
from icetable.server.http.addresses import AddressBook, checked_public_url
from icetable.server.http.app import PAGE, create_app
from icetable.server.http.lobby import cards
from icetable.server.jobs.scheduler import LoopScheduler, run_loop
from icetable.server.limits import LARGEST_MESSAGE_BYTES
from icetable.server.sockets.room_registry import RoomRegistry
from icetable.server.storage.data_folder import HOST, DataFolder
from icetable.server.storage.store import Store

USUAL_PORT = 4230
SHUTDOWN_SECONDS = 2
STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")  # no system has all four
# A collection holds every table up. So the young ones are kept small, and a full one is rare.
COLLECTION_THRESHOLDS = (200, 1, 4_000)
OPEN_FILES = 65_536  # a socket is one, and the usual limit is 1,024


@dataclass(frozen=True)
class Settings:
    folder: DataFolder
    port: int = USUAL_PORT
    lan: bool = False
    public_url: str | None = None
    agents: Sequence[str] = ()


def serve(settings: Settings, announce: Callable[[int, AddressBook], None]) -> None:
    """`announce` is called with the port, once the server answers."""
    if not (PAGE / "index.html").exists():
        raise Error("the page is not built: run 'make play', or install icetable again")
    public_url = None if settings.public_url is None else checked_public_url(settings.public_url)
    allow_many_sockets()
    gc.set_threshold(*COLLECTION_THRESHOLDS)
    with ExitStack() as stack:
        scheduler = LoopScheduler()
        store = stack.enter_context(closing(Store(settings.folder, scheduler)))
        stack.callback(scheduler.close)  # before the store, as a commit may be under way
        listener = stack.enter_context(listen(HOST, settings.port))
        port = listener.getsockname()[1]
        settings.folder.set_port(port)

        async def run() -> None:
            with closing(RoomRegistry(store, scheduler, settings.agents)) as rooms:
                await Server(rooms, settings, port, public_url, announce).serve([listener])

        run_loop(run())


class Server(uvicorn.Server):
    """One that can take on more addresses while it runs."""

    def __init__(
        self,
        rooms: RoomRegistry,
        settings: Settings,
        port: int,
        public_url: str | None,
        announce: Callable[[int, AddressBook], None],
    ) -> None:
        self._rooms, self._port, self._lan, self._announce = rooms, port, settings.lan, announce
        self._addresses = AddressBook(port, public_url, self._listen_on, settings.folder.owner_key)
        super().__init__(
            uvicorn.Config(
                create_app(rooms, self._addresses),
                log_level="warning",
                lifespan="off",
                proxy_headers=False,
                ws="websockets-sansio",
                ws_per_message_deflate=False,
                ws_max_size=LARGEST_MESSAGE_BYTES,
                timeout_graceful_shutdown=SHUTDOWN_SECONDS,
            )
        )

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Uvicorn's own would raise the signal again, and so skip the closing of the database."""
        for name in STOP_SIGNALS:
            number = getattr(signal, name, None)
            if number and not (name == "SIGHUP" and signal.getsignal(number) == signal.SIG_IGN):
                signal.signal(number, self.handle_exit)
        yield

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if self._lan:
            await self._addresses.open_lan(self._addresses.owner_key())
        self._preparing = asyncio.create_task(self._prepare_games())
        self._announce(self._port, self._addresses)

    async def _listen_on(self, host: str) -> None:
        earlier = self.servers
        await super().startup([listen(host, self._port)])
        self.servers = earlier + self.servers

    async def _prepare_games(self) -> None:
        """Compile while people read the lobby. A game that someone starts jumps the queue."""
        for card in cards():
            await asyncio.shield(self._rooms.prepare(card.name))
        gc.freeze()  # or each full collection would hold every table up, to walk through Numba
        await self._rooms.settle_migrated()


def listen(host: str, port: int) -> socket.socket:
    """Never on another port: to a browser that is another site, at which it has no seats."""
    try:
        listener = socket.create_server((host, port))
    except OSError as error:
        cause = "is in use" if error.errno == errno.EADDRINUSE else "cannot be opened"
        place = "" if host == HOST else f" on {host}"
        raise Error(
            f"port {port} {cause}{place}: free it, or choose another with 'icetable serve "
            "--port N', at which browsers will not have the seats that they hold at this one"
        ) from None
    # Connections inherit this. Without it, the second of two quick updates waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, OPEN_FILES)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
