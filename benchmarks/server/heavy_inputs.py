"""The load benchmark's tables, while one visitor keeps sending one kind of heavy input.

The visitor is a process of its own, at one loopback address. The first row has no such visitor.
"""

import asyncio
import multiprocessing
import socket
import sys
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import cycle
from multiprocessing.synchronize import Barrier
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import orjson
from websockets.exceptions import WebSocketException

import icetable
from benchmarks.server import load
from benchmarks.server.clients import (
    Page,
    Server,
    Table,
    new_tables,
    request,
    running,
    seated,
    setup_of,
    socket_to,
)
from icetable.core.views import Json
from icetable.server.jobs.scheduler import run_loop
from icetable.server.serve import allow_many_sockets
from icetable.server.storage import queries
from icetable.server.storage.database import open_for_writing
from icetable.server.tokens import hashed
from icetable.table import transitions
from icetable.table.caller import Caller
from icetable.table.requests import Setup
from icetable.table.setup import config_for

VISITOR = "127.2.0.1"
TOKEN = "t" * 32
SECONDS = 6
AT_ONCE = 8  # of the visitor's requests
RETURNS = "\r" * 30_000  # as JSON, 60,000 bytes


@dataclass(frozen=True)
class Target:
    server: Server
    stored: dict[str, list[Table]]


def keep_posting(target: Target, path: str, body: object) -> None:
    content = body if isinstance(body, bytes) else orjson.dumps(body)
    keep_asking(lambda: request(target.server, VISITOR, path, content))


def keep_asking(ask: Callable[[], object]) -> None:
    def again_and_again(_: int) -> None:
        while True:
            with suppress(OSError):
                ask()

    list(ThreadPoolExecutor(AT_ONCE).map(again_and_again, range(AT_ONCE)))


def keep_visiting(target: Target, kind: str, visit: Callable[[Page], Awaitable[object]]) -> None:
    async def again_and_again() -> None:
        for table in tables:
            with suppress(OSError, WebSocketException):
                async with seated(target.server, table, people=1) as [page]:
                    await visit(page)

    async def all_at_once() -> None:
        await asyncio.gather(*(again_and_again() for _ in range(AT_ONCE)))

    tables = cycle(target.stored[kind])
    run_loop(all_at_once())


def play_on(steps: list[str], **options: str) -> dict[str, Json]:
    who = {"names": ["A", "B"], "name": "A", "seat": 0, "is_own_seat": True}
    return {"game": "icecool", "options": options, "steps": steps, "pace": "instant", **who}


async def send_accents(page: Page) -> None:
    while True:
        await page.send(
            type="move", revision=page.last["revision"], move="a" + "\u0301\u0316" * 16_000
        )
        await page.hear()


def stall_uploads(target: Target) -> None:
    head = b"POST /api/reviews HTTP/1.1\r\nHost: localhost\r\nContent-Length: 5000000\r\n\r\n"
    with ExitStack() as stack:
        for sent in [head + b"x" * 4_999_999] * 100 + [b""] * 2_000:
            with suppress(OSError):
                address = ("127.0.0.1", target.server.port)
                stack.enter_context(socket.create_connection(address, 1, (VISITOR, 0))).sendall(
                    sent
                )
        time.sleep(SECONDS)


def resign_and_rematch(target: Target) -> None:
    async def again_and_again(table: Table) -> None:
        while True:
            async with seated(target.server, table, people=1) as [page]:
                await page.send(type="resign", seat=0)
                await page.send(type="again")
                while not ((await page.hear())["next_table"] or page.last["refusal"]):
                    pass
            table = replace(table, id=page.last["next_table"] or table.id)
            request(target.server, VISITOR, f"/api/tables/{table.id}/latest")

    run_loop(again_and_again(target.stored["short"][-1]))


def ask_for_records(target: Target) -> None:
    tables = cycle(target.stored["short"])
    keep_asking(lambda: request(target.server, VISITOR, f"/api/tables/{next(tables).id}/record"))


def flood_spectators(target: Target) -> None:
    async def flood(table: Table) -> None:
        tokens = [TOKEN if number < AT_ONCE else None for number in range(100)]
        pages = [Page(await socket_to(target.server, table, token)) for token in tokens]
        for page in pages:
            await page.send(type="hello")
        while True:
            for page in pages[:AT_ONCE]:
                with suppress(WebSocketException):
                    await page.send(type="pace", pace="slow")
            await asyncio.sleep(1 / 25)

    run_loop(flood(target.stored["short"][0]))


def ask_for_reviews(target: Target) -> None:
    steps = history("blackice", 100, locks=6, colors=8)
    record = "\n".join(["game: blackice", "locks: 6", "colors: 8", *steps]).encode()
    keep_posting(target, "/api/reviews", record)


def hear_nothing(page: Page) -> Awaitable[None]:
    return asyncio.sleep(0)


INPUTS: dict[str, Callable[[Target], None]] = {
    "nothing": lambda _: None,
    "a board of carriage returns": partial(
        keep_posting, path="/api/tables", body=setup_of("icecool", board=RETURNS)
    ),
    "a record of 5 MB of them": partial(
        keep_posting, path="/api/reviews", body=b"game: icecool\nboard: " + b"\r" * 4_900_000
    ),
    "a move of combining accents": partial(keep_visiting, kind="short", visit=send_accents),
    "play on from a step of 1 MB": partial(
        keep_posting, path="/api/reviews/play-on", body=play_on(["landed " + "2 wall, " * 120_000])
    ),
    "stalled uploads and silent connections": stall_uploads,
    "resign and rematch": resign_and_rematch,
    "the records of 5,000 tables": ask_for_records,
    "opening games of 40,000 steps": partial(keep_visiting, kind="long", visit=hear_nothing),
    "rejoining ICECOOL2 at 3,000 steps": partial(keep_visiting, kind="films", visit=hear_nothing),
    "changes that 100 pages are shown": flood_spectators,
    "reviews of Black ICE at its largest": ask_for_reviews,
}


def history(game: str, steps: int, **options: object) -> list[str]:
    match, random = icetable.Match(game, seed=1, **options), Random(1)
    while match.state.steps < steps and match.state.to_move is not None:
        moves = [
            move for move in match.state.legal_moves() if not move.startswith(("mark", "guess"))
        ]
        continuous = (
            match.state.view(match.state.to_move)["board"].get("open")
            if game == "icecool"
            else None
        )
        unlisted = {"place": "place 365 445", "flick": f"flick {random.randrange(360)} 3"}
        match.play(
            unlisted[continuous]
            if continuous
            else random.choice(moves or match.state.legal_moves())
        )
    return match.state.history


def store_tables(data: Path) -> dict[str, list[Table]]:
    """Straight into the database, as playing them would take hours."""
    endless = {"turns": "0", "goals": "12-6-4,12-6-4"}
    games = {
        "short": (5_000, "icedice", {}, ["rolled wild small"]),
        "long": (20, "icepack", endless, history("icepack", 40_000, players=2, **endless)),
        "films": (1, "icecool", {}, history("icecool", 3_000, max_flicks=1_000)),
    }
    stored, caller = dict[str, list[Table]](), Caller(hashed(TOKEN))
    with closing(open_for_writing(data / "tables.sqlite")) as database, database:
        database.execute("BEGIN")
        for kind, (count, game, options, steps) in games.items():
            print(f"{count:,} stored tables of {game}, with {len(steps):,} steps")
            form = {"game": game, "players": [{}, {}], "first": 0, "options": options}
            config = config_for(Setup.model_validate(form), caller)
            for table in (
                transitions.new_table(config, caller.random, steps) for _ in range(count)
            ):
                queries.add_table(database, table)
                stored.setdefault(kind, []).append(Table(table.id, (TOKEN, TOKEN), VISITOR))
    return stored


def send(name: str, target: Target, ready: Barrier) -> None:
    allow_many_sockets()
    ready.wait()
    INPUTS[name](target)


async def measure(target: Target, name: str) -> load.Run:
    server, spawn = target.server, multiprocessing.get_context("spawn")
    tables, ready = new_tables(server, [setup_of("snowman")] * load.TABLES), spawn.Barrier(2)
    visitor = spawn.Process(target=send, args=[name, target, ready], daemon=True)
    visitor.start()
    async with load.crowd(server, tables) as pages:
        ready.wait()
        run = await load.play(server, pages, SECONDS)
    if visitor.exitcode:
        raise RuntimeError(f"the visitor failed to send {name}")
    visitor.kill()
    return run


def main(wanted: list[str]) -> None:
    allow_many_sockets()
    with TemporaryDirectory() as folder:
        stored = store_tables(Path(folder))
        print("| Input | Moves a second | Median, ms | 99th percentile, ms | MB |")
        for name in (name for name in INPUTS if not wanted or any(word in name for word in wanted)):
            with running(Path(folder)) as server:
                server.wait_until_idle()
                run = run_loop(measure(Target(server, stored), name))
            figures = run.moves_a_second, run.median_ms, run.p99_ms, run.server_mb
            print("|", name, *(f"| {figure:.0f}" for figure in figures), "|", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
