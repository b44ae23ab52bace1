"""How long a profile and a home take to open, with ten games and with ten thousand."""

import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.server.clients import new_visitor, request, running
from icetable.server.storage import queries
from icetable.server.storage.database import Database, open_for_writing
from icetable.server.tokens import hashed, new_token
from icetable.table import transitions
from icetable.table.caller import Caller
from icetable.table.requests import Player, ResignSeat, Setup
from icetable.table.rows import rebuild
from icetable.table.seat import Seat
from icetable.table.setup import config_for

COUNTS = (10, 100, 10_000)
FRIENDS, REQUESTS = 10, 300


def store_games(database: Database, token: str, count: int) -> None:
    """Rated ones against friends, each ended by one side's resigning."""
    random, player = Random(count), hashed(token)
    setup = Setup(game="icedice", players=[Player(), Player(open=True)], first=0, is_rated=True)
    config = config_for(setup, Caller(player))
    for number in range(count):
        friend = Seat(f"Friend {number % FRIENDS}", holder=f"{player} {number % FRIENDS}")
        stored = transitions.new_table(replace(config, seats=(config.seats[0], friend)), random)
        queries.add_table(database, stored)
        loser = random.randrange(2)
        caller = Caller(stored.config.seats[loser].holder or "")
        rows = transitions.handle(rebuild(stored), 0, caller, ResignSeat(seat=loser)).rows
        assert rows
        queries.add_rows(database, [rows])


def main() -> None:
    tokens = {count: new_token() for count in COUNTS}
    with TemporaryDirectory() as folder:
        with closing(open_for_writing(Path(folder, "tables.sqlite"))) as database, database:
            database.execute("BEGIN")
            for count, token in tokens.items():
                store_games(database, token, count)
        with running(Path(folder)) as server:
            server.wait_until_idle()
            for path in ("/api/profile", "/api/me/home"):
                times: dict[int, list[float]] = {count: [] for count in COUNTS}
                for count in COUNTS * REQUESTS:
                    began = time.perf_counter()
                    status, _ = request(server, new_visitor(), path, token=tokens[count])
                    times[count].append(1000 * (time.perf_counter() - began))
                    assert status == 200
                cells = (f"{median(each):.1f} ms with {count:,}" for count, each in times.items())
                print(f"{path}: a median of", ", ".join(cells))


if __name__ == "__main__":
    main()
