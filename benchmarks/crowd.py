"""A real server on loopback, and tables of two people who play random moves on it."""

import json
import random
import re
import subprocess
import sys
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import httpx
import orjson
from websockets.asyncio.client import ClientConnection, connect

from icetable.server.tokens import new_token

Update = dict[str, Any]

PROGRAM = (sys.executable, "-m", "icetable")


@dataclass(frozen=True)
class Server:
    process: subprocess.Popen[str]
    port: int


@dataclass(frozen=True)
class Table:
    id: str
    tokens: tuple[str, str]


@contextmanager
def running(data: Path, program: Sequence[str | Path] = PROGRAM, **how: Any) -> Iterator[Server]:
    """It ends by `kill -9`."""
    command = ["serve", "--no-browser", "--port", "0", "--data", str(data)]
    with subprocess.Popen(
        [*program, *command], stdout=subprocess.PIPE, text=True, **how
    ) as process:
        try:
            assert process.stdout
            [port] = re.findall(r"127\.0\.0\.1:(\d+)", process.stdout.readline())
            yield Server(process, int(port))
        finally:
            process.kill()


def new_tables(server: Server, setups: list[dict[str, Any]]) -> list[Table]:
    address = f"http://127.0.0.1:{server.port}/api"
    with httpx.Client(base_url=address, trust_env=False, timeout=60) as web:
        answers = [web.post("/tables", json=setup).raise_for_status().json() for setup in setups]
    return [Table(ticket["table"], (ticket["token"], new_token())) for ticket in answers]


def setup_of(game: str, opponent: str | None = None, **options: str) -> dict[str, Any]:
    players = [{"name": "Host"}, {"bot": opponent} if opponent else {"open": True}]
    return {"game": game, "players": players, "first": 0, "pace": "instant", "options": options}


class Page:
    def __init__(self, socket: ClientConnection) -> None:
        self.socket = socket
        self.last: Update = {}

    async def send(self, **request: object) -> None:
        await self.socket.send(json.dumps(request))

    async def hear(self) -> Update:
        while (message := orjson.loads(await self.socket.recv()))["type"] != "update":
            if message["type"] in ("failed", "missing"):
                raise RuntimeError(message["text"])
        self.last = dict(message)
        return self.last

    async def play_any(self) -> str:
        move: str = random.choice(self.last["moves"])
        await self.send(type="move", revision=self.last["revision"], move=move)
        return move


@asynccontextmanager
async def seated(server: Server, table: Table, people: int = 2) -> AsyncIterator[list[Page]]:
    """Each page has heard one update."""
    address = f"ws://127.0.0.1:{server.port}/api/tables/{table.id}/socket"
    async with AsyncExitStack() as stack:
        pages = []
        for token in table.tokens[:people]:
            opening = connect(address, proxy=None, open_timeout=None, ping_interval=None)
            pages.append(page := Page(await stack.enter_async_context(opening)))
            await page.send(type="hello", token=token)
            if not (await page.hear())["own"]:
                await page.send(type="sit", name="Friend")
        yield pages
