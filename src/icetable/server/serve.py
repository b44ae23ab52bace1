"""Run the server until it is interrupted."""

import asyncio
import errno
import gc
import logging
import signal
import socket
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import uvicorn

from icetable.core.errors import Error
from icetable.server import limits
from icetable.server.http.addresses import AddressBook, checked_public_url
from icetable.server.http.app import PAGE, create_app, page_version
from icetable.server.http.connections import CountedConnection
from icetable.server.http.lobby import cards
from icetable.server.http.schema import Links
from icetable.server.http.sharing import Sharing
from icetable.server.http.websocket import TableSocket
from icetable.server.jobs.bots import Bots
from icetable.server.jobs.compiler import Compiler
from icetable.server.jobs.review_queue import ReviewQueue
from icetable.server.jobs.scheduler import LoopScheduler, run_loop
from icetable.server.puzzles.library import Library
from icetable.server.sharing.tunnel import find_program
from icetable.server.sockets.forfeits import Forfeits
from icetable.server.sockets.room_registry import RoomRegistry
from icetable.server.sockets.services import Services
from icetable.server.storage.data_folder import HOST, USUAL_PORT, DataFolder
from icetable.server.storage.store import Store

SHUTDOWN_SECONDS = 2
UPKEEP_SECONDS = 2  # between looks at the listeners and the network
STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")  # no system has all four
# A collection holds every table up. So the young ones are kept small, and a full one is rare.
COLLECTION_THRESHOLDS = (5_000, 3, 200)
GIL_SWITCH_SECONDS = 0.001  # the longest that a job's thread keeps the loop waiting
OPEN_FILES = 65_536  # a socket is one, and the usual limit is 1,024


@dataclass(frozen=True)
class Settings:
    folder: DataFolder
    port: int = USUAL_PORT
    listen: str = HOST
    lan: bool = False
    share: bool = False
    public_url: str | None = None
    proxies: Sequence[str] = ()
    agents: Sequence[str] = ()
    agent_seconds: float = limits.AGENT_SECONDS
    puzzle_files: Sequence[Path] = ()


def serve(settings: Settings, announce: Callable[[int, Links], None]) -> None:
    """`announce` is called with the port, once the server answers."""
    if not (PAGE / "index.html").exists():
        raise Error("the page is not built: run 'make play', or install icetable again")
    public_url = None if settings.public_url is None else checked_public_url(settings.public_url)
    addresses = AddressBook(public_url, settings.proxies)
    if settings.share:
        find_program()
    library = Library(settings.puzzle_files)
    allow_many_sockets()
    gc.set_threshold(*COLLECTION_THRESHOLDS)
    sys.setswitchinterval(GIL_SWITCH_SECONDS)
    with ExitStack() as stack:
        scheduler = LoopScheduler()
        store = stack.enter_context(closing(Store(settings.folder, scheduler)))
        stack.callback(scheduler.close)  # before the store, as a commit may be under way
        listener = stack.enter_context(listen(settings.listen, settings.port))
        settings.folder.set_port(listener.getsockname()[1])
        bots = Bots(settings.agents, settings.agent_seconds)
        services = Services(store, scheduler, limits.Usage(scheduler.now), bots)

        async def run() -> None:
            with closing(RoomRegistry(services, Compiler(scheduler))) as rooms:
                server = Server(rooms, addresses, settings, library, listener, announce)
                await server.serve([listener])

        run_loop(run())


class Server(uvicorn.Server):
    """One that can take on more addresses while it runs."""

    def __init__(
        self,
        rooms: RoomRegistry,
        addresses: AddressBook,
        settings: Settings,
        library: Library,
        listener: socket.socket,
        announce: Callable[[int, Links], None],
    ) -> None:
        self._rooms, self._settings, self._announce = rooms, settings, announce
        self._listeners, self._port = {settings.listen: listener}, listener.getsockname()[1]
        self._sharing = Sharing(addresses, self._port, self._listen_on, settings.folder.owner_key)
        self._reviews = ReviewQueue(rooms.services.usage.reviews)
        self._chores: list[asyncio.Task[None]] = []
        http = partial(CountedConnection, rooms.services.usage.http_connections, addresses)
        app = create_app(rooms, self._reviews, addresses, self._sharing, settings.folder, library)
        sockets = partial(TableSocket, rooms, addresses, app.state.identifier, page_version())
        super().__init__(
            uvicorn.Config(
                app,
                http=http,  # type: ignore[arg-type]
                ws=sockets,  # type: ignore[arg-type]
                log_config=None,
                log_level="error",  # its warnings are of visitors' bad requests, without limit
                access_log=False,  # a path holds a table's id, which is an invitation
                lifespan="off",
                proxy_headers=False,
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
        chores = self._prepare_games(), self._keep_listening(), Forfeits(self._rooms).watch()
        self._chores += map(asyncio.create_task, chores)
        if self._settings.lan:
            await self._sharing.open_lan()
        if self._settings.share:
            with suppress(Error):  # it has been logged, and the table works without it
                await self._sharing.tunnel.open()
        self._announce(self._port, self._sharing.links())

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Requests are cut off, since a review or a compile would outlast any wait."""
        for task in self._chores:
            task.cancel()
        self._rooms.compiler.close()
        self._reviews.close()
        for connection in list(self.server_state.connections):
            if isinstance(connection, CountedConnection):
                connection.transport.abort()
        logging.getLogger("uvicorn.error").disabled = True
        for task in self.server_state.tasks:
            task.cancel()
        await self._sharing.tunnel.close()
        await super().shutdown(sockets)

    async def _listen_on(self, host: str) -> None:
        earlier, self._listeners[host] = self.servers, listen(host, self._port)
        await super().startup([self._listeners[host]])
        self.servers = earlier + self.servers

    async def _keep_listening(self) -> None:
        """On Windows, asyncio closes a listener after one failed accept."""
        while True:
            await asyncio.sleep(UPKEEP_SECONDS)
            for host, listener in list(self._listeners.items()):
                if listener.fileno() < 0:
                    with suppress(Error):
                        await self._listen_on(host)
            await self._sharing.follow_network()

    async def _prepare_games(self) -> None:
        """Compile while people read the lobby."""
        await self._rooms.compiler.prepare_all([card.name for card in cards()])
        gc.freeze()  # or each full collection would hold every table up, to walk through Numba
        logging.getLogger("icetable").info("Every game is ready.")
        await self._rooms.settle_migrated()


def listen(host: str, port: int) -> socket.socket:
    """Never on another port: to a browser that is another site, at which it has no seats."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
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
