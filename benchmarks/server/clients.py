"""A real server on loopback, and tables of two people who play random moves on it."""

import json
import random
import re
import subprocess
import sys
import time
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager
from dataclasses import dataclass
from functools import cached_property
from http.client import HTTPConnection
from itertools import count
from pathlib import Path
from typing import Any

import orjson
import psutil
from websockets.asyncio.client import ClientConnection, connect

from icetable.core.views import Json
from icetable.server.tokens import new_token

Update = dict[str, Json]

PROGRAM = (sys.executable, "-m", "icetable")
HEARTBEAT_SECONDS = 7  # as the page has it

_visitors = count()


@dataclass(frozen=True)
class Server:
    pid: int
    port: int

    @cached_property
    def cookie_name(self) -> str:
        with closing(HTTPConnection("127.0.0.1", self.port, 600)) as connection:
            connection.request("POST", "/api/me")
            return connection.getresponse().getheader("set-cookie", "").partition("=")[0]

    def cookie(self, token: str | None) -> dict[str, str]:
        return {"Cookie": f"{self.cookie_name}={token}"} if token else {}

    def wait_until_idle(self) -> None:
        """Until every game is compiled and loaded."""
        serving = psutil.Process(self.pid)
        while serving.cpu_percent(interval=0.5) > 10 or serving.children():
            pass


@dataclass(frozen=True)
class Table:
    id: str
    tokens: tuple[str, str]
    address: str  # of its two pages


@contextmanager
def running(data: Path, program: Sequence[str | Path] = PROGRAM, **how: Any) -> Iterator[Server]:
    """It ends by `kill -9`."""
    command = ["serve", "--no-browser", "--port", "0", "--data", str(data)]
    with subprocess.Popen(
        [*program, *command], stdout=subprocess.PIPE, text=True, **how
    ) as process:
        try:
            assert process.stdout
            [found] = re.findall(r"127\.0\.0\.1:(\d+)", process.stdout.readline())
            yield Server(process.pid, int(found))
        finally:
            process.kill()


def new_visitor() -> str:
    """A loopback address of its own, as the server's limits count addresses."""
    return "127.1.{}.{}".format(*divmod(256 + next(_visitors) % 60_000, 256))


def request(
    server: Server, address: str, path: str, body: bytes | None = None, token: str | None = None
) -> tuple[int, bytes]:
    with closing(HTTPConnection("127.0.0.1", server.port, 600, (address, 0))) as connection:
        headers = {"Content-Type": "application/json", **server.cookie(token or new_token())}
        connection.request("GET" if body is None else "POST", path, body, headers)
        response = connection.getresponse()
        return response.status, response.read()


def new_table(server: Server, form: dict[str, Json], path: str = "/api/tables") -> Table:
    address, token = new_visitor(), new_token()
    status, answer = request(server, address, path, orjson.dumps(form), token)
    if status != 200:
        raise RuntimeError(answer.decode())
    return Table(json.loads(answer)["id"], (token, new_token()), address)


def new_tables(server: Server, setups: list[dict[str, Json]]) -> list[Table]:
    return [new_table(server, setup) for setup in setups]


def setup_of(game: str, opponent: str | None = None, **options: str) -> dict[str, Json]:
    players = [{"name": "Host"}, {"bot": opponent} if opponent else {"open": True}]
    return {"game": game, "players": players, "first": 0, "pace": "instant", "options": options}


class Page:
    def __init__(self, socket: ClientConnection) -> None:
        self.socket = socket
        self.last: Update = {}
        self.updates = self.update_bytes = 0
        self._sent_at = time.monotonic()

    async def send(self, **request: object) -> None:
        self._sent_at = time.monotonic()
        await self.socket.send(orjson.dumps(request), text=True)

    async def hear(self) -> Update:
        while (message := orjson.loads(text := await self.socket.recv(False)))["type"] != "update":
            if message["type"] in ("busy", "failed", "missing"):
                raise ConnectionError(message["text"])
        self.last, self.updates = dict(message), self.updates + 1
        self.update_bytes += len(text)
        if time.monotonic() - self._sent_at > HEARTBEAT_SECONDS:
            await self.send(type="ping")
        return self.last

    async def play_any(self) -> str:
        move: str = random.choice(self.last["moves"])
        await self.send(type="move", revision=self.last["revision"], move=move)
        return move


def socket_to(server: Server, table: Table, token: str | None = None) -> connect:
    return connect(
        f"ws://127.0.0.1:{server.port}/api/tables/{table.id}/socket",
        additional_headers=server.cookie(token),
        local_addr=(table.address, 0),
        proxy=None,
        open_timeout=None,
        ping_interval=None,
        compression=None,
        max_size=None,
        close_timeout=1,
    )


@asynccontextmanager
async def seated(server: Server, table: Table, people: int = 2) -> AsyncIterator[list[Page]]:
    """Each page has heard one update."""
    async with AsyncExitStack() as stack:
        pages = []
        for token in table.tokens[:people]:
            socket = await stack.enter_async_context(socket_to(server, table, token))
            pages.append(page := Page(socket))
            await page.send(type="hello")
            if not (await page.hear())["own"]:
                await page.send(type="sit", name="Friend")
        yield pages
