"""A public address with no account, by running Cloudflare's `cloudflared` program."""

import asyncio
import json
import logging
import re
import shutil
import socket
from collections import deque
from collections.abc import Callable
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from subprocess import DEVNULL, PIPE

from icetable.core import process_supervisor
from icetable.core.errors import Error
from icetable.core.text.words import one_line

PROGRAM = "cloudflared"
LOOPBACK = "127.0.0.1"
HOW_TO_GET_IT = (
    f"sharing needs Cloudflare's {PROGRAM} program: 'brew install cloudflared' on a Mac, "
    "'winget install Cloudflare.cloudflared' on Windows, or github.com/cloudflare/cloudflared"
)
START_SECONDS = 40
POLL_SECONDS = 0.2
LONGEST_CAUSE = 200  # characters
HOSTNAME = re.compile(r"[a-z0-9.-]{1,253}")


def find_program() -> str:
    if found := shutil.which(PROGRAM):
        return found
    raise Error(HOW_TO_GET_IT)


class Tunnel:
    def __init__(self, port: int, changed: Callable[[str | None], None]) -> None:
        """`changed` is given the public address, and None once the tunnel has died."""
        self._port, self._changed = port, changed
        self._running: asyncio.Task[None] | None = None
        self.problem = ""
        """Why the last tunnel ended."""

    async def open(self) -> None:
        """Once it has an address. It may have one already."""
        if self._running is None or self._running.done():
            self._is_up, self.problem = asyncio.Event(), ""
            self._running = asyncio.create_task(self._run(find_program()))
        waiting = asyncio.create_task(self._is_up.wait())
        await asyncio.wait([waiting, self._running], return_when=asyncio.FIRST_COMPLETED)
        waiting.cancel()
        if self.problem:
            raise Error(self.problem)

    async def close(self) -> None:
        if self._running and self._running.cancel():
            await asyncio.wait([self._running])

    async def _run(self, program: str) -> None:
        with socket.create_server((LOOPBACK, 0)) as free:
            metrics = free.getsockname()[1]
        # The supervisor ends it once its input closes, and so however the server stops.
        process = await asyncio.create_subprocess_exec(
            *(*process_supervisor.COMMAND, program, "tunnel", "--no-autoupdate"),
            *("--url", f"http://{LOOPBACK}:{self._port}", "--metrics", f"{LOOPBACK}:{metrics}"),
            stdin=PIPE,
            stdout=DEVNULL,
            stderr=PIPE,
            start_new_session=True,
        )
        assert process.stdin
        assert process.stderr
        ending = asyncio.create_task(last_line_of(process.stderr))
        try:
            if name := await wait_for_hostname(metrics, ending):
                self._changed(f"https://{name}/")
                self._is_up.set()
                cause = f"has stopped ({await ending})"
            else:
                cause = (
                    f"did not start ({ending.result() if ending.done() else 'it gave no address'})"
                )
            self.problem = f"the tunnel {cause}. Share again, for a new link"
            logging.getLogger("icetable").error("The tunnel %s.", cause)
        finally:
            self._changed(None)
            process.stdin.close()
            ending.cancel()
            await process.wait()


async def last_line_of(output: asyncio.StreamReader) -> str:
    last = deque([b"it said nothing"], maxlen=1)
    while chunk := await output.read(2**16):
        last.extend(filter(bytes.strip, chunk.splitlines()))
    return one_line(last[0].decode(errors="replace"))[-LONGEST_CAUSE:]


async def wait_for_hostname(metrics: int, ending: asyncio.Task[str]) -> str | None:
    with suppress(TimeoutError):
        async with asyncio.timeout(START_SECONDS):
            while not ending.done():
                if name := await asyncio.to_thread(ask_hostname, metrics):
                    return name
                await asyncio.sleep(POLL_SECONDS)
    return None


def ask_hostname(metrics: int) -> str | None:
    with (
        suppress(OSError, HTTPException, ValueError, LookupError, TypeError),
        closing(HTTPConnection(LOOPBACK, metrics, timeout=1)) as connection,
    ):
        connection.request("GET", "/quicktunnel")
        name = str(json.load(connection.getresponse())["hostname"]).lower()
        return name if HOSTNAME.fullmatch(name) else None
    return None
