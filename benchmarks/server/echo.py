"""A bare WebSocket server: `echo BYTES UPDATES`. The baseline for the table's CPU time.

It answers each message with so many updates on average, of that size, to both pages of its table.
"""

import asyncio
import sys
from collections import defaultdict
from contextlib import suppress

from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed

from icetable.server.jobs.scheduler import run_loop
from icetable.server.serve import allow_many_sockets


async def main(size: int, updates: float) -> None:
    tables, update, owed = defaultdict[str, list[ServerConnection]](list), "x" * size, 0.0

    async def echo(page: ServerConnection) -> None:
        nonlocal owed
        assert page.request
        (pages := tables[page.request.path]).append(page)
        with suppress(ConnectionClosed):
            async for _ in page:
                owed += updates
                while owed >= 1:
                    broadcast(pages, update)
                    owed -= 1

    async with serve(echo, "127.0.0.1", 0, compression=None, ping_interval=None) as server:
        print(f"127.0.0.1:{next(iter(server.sockets)).getsockname()[1]}", flush=True)
        await asyncio.Event().wait()


if __name__ == "__main__":
    allow_many_sockets()
    run_loop(main(int(sys.argv[1]), float(sys.argv[2])))
