"""Feed damaged records, moves, options and boards to the parsers. Only icetable.Error may come out.

python -m benchmarks.fuzz [SECONDS [SEED]]

The run has a cap on its memory, and on the CPU time of each input. The tests run a short one.
"""

import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random
from typing import Final, NoReturn

import icetable
from icetable.core.options import written
from icetable.core.record import names_in, write_record
from icetable.games.icecool.board import parse_board

SAMPLES: Final = Path(__file__).parents[1] / "tests" / "released" / "0.1.0"
MOST_BYTES: Final = 4 * 2**30  # of address space
MOST_SECONDS: Final = 2  # for one input
REPEATS: Final = (1, 1, 1, 1, 2, 30, 5_000)
ENCODINGS: Final = ("utf-8", "utf-16", "utf-16-be", "cp1252")
PIECES: Final = (
    *"\r\n\t\0 ;:#,./-={}[]\"'`>*\\09a",
    *"\u0301\u0316\u200b\u2013\u201c\u2019\u2026\ufeff\ud800\u0663\xb2\ufdfa\U0001f427",
    *("```", "nan", "1e999", "9" * 30, "game: ", "resign 1", "2 wall, ", "seat 1: ", "a.", "[["),
)


def mutated(text: str, random: Random) -> str:
    for _ in range(random.randint(1, 3)):
        start = random.randint(0, len(text))
        stop = start + random.choice((0, 0, 1, 1, 8))
        piece = random.choice([*random.sample(PIECES, 3), "", text[start : start + 12]])
        text = text[:start] + piece * random.choice(REPEATS) + text[stop:]
    return text


def read_record(content: str | bytes) -> None:
    names_in(content, 2)
    text = write_record(icetable.replay(content))
    assert write_record(icetable.replay(text)) == text, "what was accepted does not round-trip"


def trials(seed: int) -> Iterator[Callable[[], object]]:
    """Calls that each parse one damaged input, without end."""
    random = Random(seed)
    records = [file.read_text("utf-8") for file in sorted(SAMPLES.glob("*.txt"))]
    ends = list(map(icetable.replay, records))
    board = (SAMPLES / "board.toml").read_text("utf-8")
    while True:
        record = mutated(random.choice(records), random)
        yield partial(read_record, record)
        yield partial(read_record, record.encode(random.choice(ENCODINGS), "replace"))
        end = random.choice(ends)
        step = random.randrange(end.steps)
        yield partial(end.rewound(step).play, mutated(end.history[step], random))
        key, value = random.choice(list(written(end.game.options, end.options).items()))
        yield partial(icetable.State, end.game, {key: mutated(value, random)})
        yield partial(icetable.State, end.game, {mutated(key, random): value})
        yield partial(parse_board, mutated(board, random))


def main(seconds: int = 60, seed: int = 0) -> None:
    import resource  # not on Windows

    def too_slow(*_: object) -> NoReturn:
        raise TimeoutError(f"one input took over {MOST_SECONDS} CPU-seconds")

    resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    signal.signal(signal.SIGPROF, too_slow)
    deadline, slowest = time.monotonic() + seconds, 0.0
    for count, trial in enumerate(trials(seed), start=1):
        started = time.process_time()
        signal.setitimer(signal.ITIMER_PROF, MOST_SECONDS)
        with suppress(icetable.Error):
            trial()
        signal.setitimer(signal.ITIMER_PROF, 0)
        slowest = max(slowest, time.process_time() - started)
        if time.monotonic() > deadline:
            print(f"{count:,} inputs and no failure. The slowest took {slowest:.3f} CPU-seconds.")
            return


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
