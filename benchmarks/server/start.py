"""Wall time from typing `icetable` to a lobby, and with `--clone` from a clone to a first move."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import httpx
from websockets.sync.client import connect

RUNS = 5
ROOT = Path(__file__).parents[2]
BARE_IMPORTS = [sys.executable, "-c", "import numba, fastapi, uvicorn"]


@contextmanager
def serving(command: list[str], folder: Path, **env: str) -> Iterator[httpx.Client]:
    """Start a server, and wait until it has sent the page and the lobby."""
    with subprocess.Popen(
        command,
        cwd=folder,
        env={**os.environ, **env},
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
        start_new_session=True,
    ) as process:
        try:
            found = (re.search(r"http://127\S+", line) for line in process.stdout or [])
            address = next(filter(None, found))[0]
            with httpx.Client(base_url=address, trust_env=False, timeout=60) as web:
                web.get("/").raise_for_status()
                web.get("/api/lobby").raise_for_status()
                yield web
        finally:
            os.killpg(process.pid, signal.SIGINT)


def serve_arguments(folder: Path) -> list[str]:
    return ["serve", "--no-browser", "--port", "0", "--data", str(folder / "data")]


def warm_start(folder: Path) -> float:
    began = time.perf_counter()
    with serving([sys.executable, "-m", "icetable", *serve_arguments(folder)], folder):
        return time.perf_counter() - began


def bare_imports() -> float:
    began = time.perf_counter()
    subprocess.run(BARE_IMPORTS, check=True)
    return time.perf_counter() - began


def first_move(web: httpx.Client) -> None:
    setup = {"game": "icedice", "players": [{}, {"bot": "medium"}], "first": 0}
    cookie = {"Cookie": web.post("/api/me").headers["set-cookie"].partition(";")[0]}
    table = web.post("/api/tables", json=setup).json()["id"]
    address = web.base_url.copy_with(scheme="ws", path=f"/api/tables/{table}/socket")
    with connect(str(address), additional_headers=cookie, proxy=None) as socket:
        socket.send(json.dumps({"type": "hello"}))
        while json.loads(socket.recv()).get("view", {}).get("to_move") != 0:
            pass


def fresh_clone(folder: Path) -> None:
    """With empty caches for pip, npm and the compiled rules."""
    began = time.perf_counter()
    subprocess.run(["git", "clone", "--quiet", ROOT, folder / "clone"], check=True)
    caches = {
        name: str(folder / name) for name in ("PIP_CACHE_DIR", "npm_config_cache", "ICETABLE_CACHE")
    }
    command = ["make", "play", f"ARGS={' '.join(serve_arguments(folder))}"]
    with serving(command, folder / "clone", **caches) as web:
        print(f"Fresh clone to the lobby: {time.perf_counter() - began:.0f} s")
        first_move(web)
        print(f"Fresh clone to the first move: {time.perf_counter() - began:.0f} s")


def main() -> None:
    with TemporaryDirectory(ignore_cleanup_errors=True) as name:
        runs = [(warm_start(Path(name)), bare_imports()) for _ in range(RUNS)]
        ours, baseline = map(median, zip(*runs, strict=True))
        print(f"Warm start to the lobby: {ours:.2f} s")
        print(f"Importing Numba, FastAPI and uvicorn alone: {baseline:.2f} s")
        if "--clone" in sys.argv:
            fresh_clone(Path(name))


if __name__ == "__main__":
    main()
