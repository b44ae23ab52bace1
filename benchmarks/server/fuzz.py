"""Send a table random and damaged requests: `fuzz [SECONDS [SEED]]`.

Nothing may raise, and the stored rows must rebuild the table. The run has a cap on its memory, and
on the CPU time of each request. The tests run a short one.
"""

import asyncio
import json
import sys
import time
from collections.abc import Sequence
from contextlib import closing
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.fuzz import MOST_BYTES, mutated
from icetable.core.registry import game_names
from icetable.core.views import Json
from icetable.server.jobs.bots import Bots
from icetable.server.jobs.compiler import Compiler
from icetable.server.jobs.scheduler import LoopScheduler
from icetable.server.limits import LARGEST_MESSAGE_BYTES, Usage
from icetable.server.sockets.connection import Connection
from icetable.server.sockets.protocol import Reply, encoded
from icetable.server.sockets.room import Room
from icetable.server.sockets.room_registry import RoomRegistry
from icetable.server.sockets.services import Services
from icetable.server.storage.data_folder import DataFolder
from icetable.server.storage.store import Store
from icetable.server.tokens import hashed
from icetable.table.requests import Player, Setup
from icetable.table.rows import rebuild

TOKENS = [who * 32 for who in "abc"]  # the host's, a friend's and a spectator's
MOST_SECONDS = 0.5  # of the loop's CPU time, for one request
ODD_VALUES: Sequence[object] = (
    None,
    True,
    -1,
    4,
    2**63,
    10**30,
    1.5,
    "",
    "0",
    [],
    {},
    [[[]]],
    "\ud800",
    "a" * 9_000,
)


class Outcome(NamedTuple):
    changes: int
    slowest: float


def fair_request(room: Room, random: Random) -> dict[str, Json]:
    table, seat = room.table, random.randrange(2)
    move = random.choice([*table.state.legal_moves(), "place 365 445", "flick 90 40"])
    setup = {"game": random.choice(game_names()), "players": [{"seat": 0}, {"seat": 1}]}
    fields: dict[str, dict[str, Json]] = {
        "move": {"revision": table.revision, "move": move},
        **{kind: {"revision": table.revision} for kind in ("undo", "hint", "throw")},
        **{kind: {"seat": seat} for kind in ("bot", "key", "resign", "open")},
        **{kind: {} for kind in ("ready", "pause", "ping")},
        "sit": {"name": "Bo"},
        "rename": {"seat": seat, "name": "Cy"},
        "allow_hints": {"seat": seat, "allowed": random.random() < 0.5},
        "seen": {"seat": seat, "step": random.randint(0, table.state.steps)},
        "earlier": {"before": random.randint(0, table.state.steps)},
        "pace": {"pace": "instant"},
        "say": {"text": "Oops."},
        "again": {"setup": setup | {"options": {"board": "school"}}},
    }
    [kind] = random.choices(list(fields), [{"move": 20, "resign": 0.1}.get(k, 1) for k in fields])
    return {"type": kind, **fields[kind]}


def damaged(request: dict[str, Json], random: Random) -> bytes:
    key = random.choice(list(request))
    match random.randrange(6):
        case 0:
            request[key] = random.choice(ODD_VALUES)
        case 1:
            request[key] = mutated(str(request[key]), random)
        case 2:
            return mutated(json.dumps(request), random).encode(errors="surrogatepass")
    return json.dumps(request).encode()


async def send_requests(rooms: RoomRegistry, game: str, seed: int, requests: int) -> Outcome:
    failures, random, slowest = list[dict[str, Json]](), Random(seed), 0.0
    asyncio.get_running_loop().set_exception_handler(lambda _, failure: failures.append(failure))
    setup = Setup(game=game, players=[Player(), Player(open=True)], first=0, pace="instant")
    room = await rooms.room(await rooms.create(setup, hashed(TOKENS[0]), "host"), "host")

    def hear(reply: Reply) -> None:
        encoded(reply)

    def drop(error: Exception) -> None:
        failures.append({"exception": error})

    pages = [Connection(rooms, room.id, hashed(each), each, "", hear, drop) for each in TOKENS]
    for page in pages:
        page.receive(b'{"type": "hello"}')
    await asyncio.sleep(0)
    pages[1].receive(b'{"type": "sit", "name": "Friend"}')
    for _ in range(requests):
        message = damaged(fair_request(room, random), random)[:LARGEST_MESSAGE_BYTES]
        began = time.thread_time()
        random.choice(pages).receive(message)
        slowest = max(slowest, time.thread_time() - began)
        await asyncio.sleep(0)
        await stored(room)
    for page in pages:
        page.end()
    await stored(room)
    for failure in failures:
        raise AssertionError(failure) from failure.get("exception")
    saved = rooms.services.store.load(room.id)
    assert saved
    rebuilt = rebuild(saved)
    assert (rebuilt.config, rebuilt.state.history) == (room.table.config, room.table.state.history)
    return Outcome(room.table.version, slowest)


async def stored(room: Room) -> None:
    while room.runner.is_busy:
        await asyncio.sleep(0.001)


def fuzz(game: str, data: Path, seed: int, requests: int) -> Outcome:
    async def run() -> Outcome:
        services = Services(store, scheduler, Usage(scheduler.now), Bots())
        with closing(RoomRegistry(services, Compiler(scheduler))) as rooms:
            return await send_requests(rooms, game, seed, requests)

    scheduler = LoopScheduler()
    with closing(Store(DataFolder(data), scheduler)) as store, closing(scheduler):
        return asyncio.run(run())


def main(seconds: int = 60, seed: int = 0) -> None:
    import resource  # not on Windows

    resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    deadline, slowest, games, requests = time.monotonic() + seconds, 0.0, game_names(), 1_000
    for run in count(1):
        with TemporaryDirectory() as folder:
            outcome = fuzz(games[run % len(games)], Path(folder), seed + run, requests)
        if (slowest := max(slowest, outcome.slowest)) > MOST_SECONDS:
            raise TimeoutError(
                f"a request took {slowest:.2f} CPU-seconds, with the seed {seed + run}"
            )
        if time.monotonic() > deadline:
            print(f"{run * requests:,} requests and no failure. The slowest took {slowest:.3f} s.")
            return


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
