"""A program that answers each line with a line, and is ended if it is late."""

import subprocess
import threading
import weakref
from collections.abc import Sequence
from contextlib import suppress
from io import BufferedReader
from pathlib import Path
from typing import Final, cast

import psutil

from icetable.core import process_supervisor
from icetable.core.text.words import quoted

STARTING_SECONDS: Final = 5.0  # more, for the first answer
LONGEST_ANSWER: Final = 64_000  # bytes


class NoAnswer(Exception):
    """The message completes "the program ...". The program has been ended."""


class LineProcess:
    """It starts at the first question, and again at the next one after a fault.

    It ends, with all that it started, once this object is dropped or our process ends in any way.
    """

    def __init__(self, command: Sequence[str], seconds: float) -> None:
        self.command, self.seconds, self._folder = list(command), seconds, Path.cwd()
        self._lock = threading.RLock()
        self._running: tuple[subprocess.Popen[bytes], weakref.finalize[..., LineProcess]] | None = (
            None
        )

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.command, self.seconds)

    def ask(self, question: str) -> str:
        with self._lock:
            seconds = self.seconds + (0 if self._running else STARTING_SECONDS)
            process = self._running[0] if self._running else self._start()
            is_late = threading.Event()

            def time_out() -> None:
                is_late.set()
                kill(process)

            timer = threading.Timer(seconds, time_out)
            timer.daemon = True
            timer.start()
            try:
                received = exchange(process, f"{question}\n".encode())
                timer.cancel()
                timer.join()
                if is_late.is_set():
                    raise NoAnswer(f"took more than {self.seconds:g} s")
                return only_line(received)
            except BaseException:  # after Ctrl-C too, the answer would come to the next question
                timer.cancel()
                self.stop()
                raise

    def stop(self) -> None:
        with self._lock:
            if self._running:
                self._running[1]()
            self._running = None

    def _start(self) -> subprocess.Popen[bytes]:
        process = subprocess.Popen(
            [*process_supervisor.COMMAND, *self.command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=self._folder,
            start_new_session=True,
        )
        self._running = process, weakref.finalize(self, end, process)
        return process


def exchange(process: subprocess.Popen[bytes], question: bytes) -> bytes:
    """All that has come by the end of the first line, or of the output."""
    assert process.stdin
    with suppress(OSError, ValueError):
        process.stdin.write(question)
        process.stdin.flush()
    received = b""
    while b"\n" not in received and len(received) <= LONGEST_ANSWER:
        if not (more := cast(BufferedReader, process.stdout).read1()):
            break
        received += more
    return received


def only_line(received: bytes) -> str:
    line, line_end, rest = received.decode("utf-8-sig", errors="replace").partition("\n")
    if not line_end:
        is_long = len(received) > LONGEST_ANSWER
        raise NoAnswer(
            f"wrote a line of over {LONGEST_ANSWER:,} bytes" if is_long else "ended its process"
        )
    if rest.strip():
        raise NoAnswer(f"wrote more than one line, from {quoted(line)} on: log to standard error")
    return line.strip()


def kill(process: subprocess.Popen[bytes]) -> None:
    """Closing its input is not enough, if we have forked: the fork holds that pipe too."""
    assert process.stdin
    with suppress(psutil.Error):
        if process.poll() is None:
            process_supervisor.kill_descendants(process.pid)
    with suppress(OSError):
        process.stdin.close()


def end(process: subprocess.Popen[bytes]) -> None:
    kill(process)
    with suppress(OSError), process:
        pass  # leaving it closes the pipes, and waits
