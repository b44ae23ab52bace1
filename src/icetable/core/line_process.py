"""A program that answers each line with a line, and is ended if it is late."""

import threading
import time
import weakref
from collections.abc import Callable, Sequence
from contextlib import suppress
from io import BufferedReader
from pathlib import Path
from queue import Empty, SimpleQueue
from subprocess import PIPE, Popen
from typing import Final, cast

import psutil

from icetable.core import process_supervisor
from icetable.core.text.words import quoted

STARTING_SECONDS: Final = 5.0  # more, for the first answer
LONGEST_ANSWER: Final = 64_000  # bytes
BLOCK_BYTES: Final = 4_096
MOST_UNREAD_BLOCKS: Final = 10_000  # so that endless output cannot fill the memory


class NoAnswer(Exception):
    """The message completes "the program ...". The program has been ended."""


class LineProcess:
    """It starts at the first question, and again at the next one after a fault.

    It ends, with all that it started, once this object is dropped or our process ends in any way.
    """

    def __init__(self, command: Sequence[str], seconds: float) -> None:
        self.command, self.seconds, self._folder = list(command), seconds, Path.cwd()
        self._lock = threading.RLock()
        self._running: Running | None = None
        self._end: Callable[[], object] = lambda: None

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.command, self.seconds)

    def ask(self, question: str) -> str:
        with self._lock:
            deadline = time.monotonic() + self.seconds + (0 if self._running else STARTING_SECONDS)
            if not self._running:
                self._running = Running(self.command, self._folder)
                self._end = weakref.finalize(self, self._running.end)
            try:
                return self._running.ask(question, deadline)
            except BaseException as error:  # after Ctrl-C too: its answer would come too late
                self.stop()
                if isinstance(error, Empty):
                    raise NoAnswer(f"took more than {self.seconds:g} s") from None
                raise

    def stop(self) -> None:
        with self._lock:
            self._end()
            self._running = None


class Running:
    def __init__(self, command: list[str], folder: Path) -> None:
        supervised = [*process_supervisor.COMMAND, *command]
        self._process = Popen(
            supervised, stdin=PIPE, stdout=PIPE, cwd=folder, start_new_session=True
        )
        self._blocks: SimpleQueue[bytes] = SimpleQueue()  # of its output. An empty one is the end.
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def ask(self, question: str, deadline: float) -> str:
        """Raises Empty at the deadline."""
        assert self._process.stdin
        while not self._blocks.empty():
            check_nothing_more(self._next_block(deadline))
        with suppress(OSError):
            self._process.stdin.write(f"{question}\n".encode())
            self._process.stdin.flush()
        received = b""
        while b"\n" not in received:
            if len(received) > LONGEST_ANSWER:
                raise NoAnswer(f"wrote a line of over {LONGEST_ANSWER:,} bytes")
            received += self._next_block(deadline)
        line, _, rest = received.partition(b"\n")
        check_nothing_more(rest)
        return line.decode("utf-8-sig", errors="replace").strip()

    def end(self) -> None:
        """Closing its input is not enough if we have forked, as the fork holds that pipe too."""
        assert self._process.stdin
        with suppress(psutil.Error):
            if self._process.poll() is None:
                process_supervisor.kill_descendants(self._process.pid)
        with suppress(OSError):
            self._process.stdin.close()
        self._process.wait()
        if threading.current_thread() is not self._reader:  # which a collection may run on
            self._reader.join()

    def _next_block(self, deadline: float) -> bytes:
        if block := self._blocks.get(timeout=max(deadline - time.monotonic(), 0)):
            return block
        self.end()
        raise NoAnswer(f"ended its process, with the status {self._process.returncode}")

    def _read(self) -> None:
        with cast(BufferedReader, self._process.stdout) as output:
            while self._blocks.qsize() < MOST_UNREAD_BLOCKS and (
                block := output.read1(BLOCK_BYTES)
            ):
                self._blocks.put(block)
        self._blocks.put(b"")


def check_nothing_more(output: bytes) -> None:
    if text := output.decode(errors="replace").strip():
        raise NoAnswer(f"wrote more than one line, with {quoted(text)}: log to standard error")
