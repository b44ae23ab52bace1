"""All that a run resumes from: its games so far, and the digests of the files that they read."""

import json
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from icetable.core.errors import Error
from icetable.lab.game_result import Ending, Forfeit, GameResult, KindUse
from icetable.lab.run.versions import Digests, File

# The exclusive lock keeps out a second run, and lets the log work on a network drive.
# A power cut may lose the last chunks, which are then played again.
SCHEMA = """
PRAGMA locking_mode = EXCLUSIVE;
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS chunks (first_game INTEGER PRIMARY KEY, results TEXT);
CREATE TABLE IF NOT EXISTS files (base TEXT, path TEXT, digest TEXT, PRIMARY KEY (base, path));
"""


class InUse(Error):
    """Another run has the checkpoint."""


class Checkpoint:
    def __init__(self, path: Path) -> None:
        self._database = sqlite3.connect(path, timeout=0)
        try:
            self._database.executescript(SCHEMA)
        except sqlite3.Error as error:
            self.close()
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise InUse(f"another run is writing to {path.parent}") from None
            raise

    def files(self) -> Digests:
        rows = self._database.execute("SELECT base, path, digest FROM files")
        return {File(base, json.loads(path)): digest for base, path, digest in rows}

    def results(self) -> Iterator[GameResult]:
        for (chunk,) in self._database.execute("SELECT results FROM chunks ORDER BY first_game"):
            for ending, winners, scores, *counts, measures, forfeits, kinds in json.loads(chunk):
                start = Ending(ending), tuple(winners), tuple(scores)
                end = tuple(map(tuple, measures)), tuple(map(Forfeit._make, forfeits))
                uses = kinds and {kind: list(map(KindUse._make, kinds[kind])) for kind in kinds}
                yield GameResult._make([*start, *counts, *end, uses])

    def add(self, first_game: int, results: list[GameResult], files: Digests) -> None:
        # A path is kept as JSON, since a file's name need not be valid Unicode.
        rows = [(base, json.dumps(path), digest) for (base, path), digest in files.items()]
        with self._database as database:
            database.execute("INSERT INTO chunks VALUES (?, ?)", (first_game, json.dumps(results)))
            database.executemany("REPLACE INTO files VALUES (?, ?, ?)", rows)

    def clear(self) -> None:
        self._database.executescript("DELETE FROM chunks; DELETE FROM files;")

    def close(self) -> None:
        self._database.close()
