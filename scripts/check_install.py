"""Install the last commit as a stranger would, and play all five games on it.

    python -m scripts.check_install wheel   # or: git

The build has no Node on PATH. The server runs outside the checkout, from a read-only folder, and
never as root.
"""

import asyncio
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from benchmarks.server.clients import Server, new_tables, running, seated, setup_of

ROOT = Path(__file__).resolve().parent.parent
NOBODY = 65534
SYSTEM_PYTHON = "/usr/bin/python3"  # root's own Python may lie where nobody else can read it
SETUPS = [
    setup_of("icedice", "easy", trees="1"),
    setup_of("snowman", "easy"),
    setup_of("blackice", "easy"),
    setup_of("icepack", "easy", turns="3"),
    setup_of("icecool", "easy"),
]
THINKING_SECONDS = 0.04  # keeps a page within the limit on messages
MOST_MOVES = 30
UNLISTED = {"place": "place 365 445", "flick": "flick 135 25"}


def is_root() -> bool:
    return os.geteuid() == 0


def install(source: str, folder: Path) -> Path:
    """The `icetable` command of a new environment."""
    tools, environment = folder / "tools", folder / "environment"
    tools.mkdir()
    for tool in ("git", "sh", "env", "uname"):
        (tools / tool).symlink_to(shutil.which(tool) or tool)
    python = SYSTEM_PYTHON if is_root() else sys.executable
    subprocess.run([python, "-m", "venv", "--without-pip", environment], check=True)

    def pip(*arguments: str | Path) -> None:
        command = [sys.executable, "-m", "pip", "--python", environment, "--quiet", *arguments]
        subprocess.run(command, check=True, env=outside() | {"PATH": str(tools)}, cwd=folder)

    package: str | Path = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        pip("wheel", "--no-deps", package)
        [package] = folder.glob("icetable-*.whl")
    pip("install", "--no-compile", package)
    subprocess.run(["chmod", "-R", "a+rX,a-w", environment], check=True)
    return environment / "bin" / "icetable"


def outside() -> dict[str, str]:
    """The environment, less all that leads to the checkout or to its user's folders."""
    return {k: v for k, v in os.environ.items() if not re.match("PYTHON|ICETABLE|XDG", k)}


def check_page(server: Server) -> None:
    with httpx.Client(base_url=f"http://127.0.0.1:{server.port}", trust_env=False) as web:
        [script] = re.findall(r'src="\.(/assets/.*?\.js)"', web.get("/").text)
        web.get(script).raise_for_status()
        for game in web.get("/api/lobby").raise_for_status().json()["games"]:
            web.get(f"/api/games/{game['name']}/lesson", timeout=600).raise_for_status()


async def play(server: Server, setup: dict[str, object]) -> str:
    """To the end, or to a resignation."""
    [table], moves = new_tables(server, [setup]), 0
    async with seated(server, table, people=1) as [page]:
        while (view := page.last["view"])["to_move"] is not None:
            unlisted = UNLISTED.get(view["board"].get("open"))
            if moves == MOST_MOVES:
                await page.send(type="resign", seat=0)
            elif view["to_move"] == 0 and (unlisted or page.last["moves"]):
                await asyncio.sleep(THINKING_SECONDS)
                move = unlisted or page.last["moves"][-1]
                await page.send(type="move", revision=page.last["revision"], move=move)
                moves += 1
            if "broke down" in (await page.hear())["notice"]:
                raise RuntimeError(f"the bot failed in {setup['game']}")
        return f"{setup['game']}, after {page.last['revision']} steps: {page.last['headline']}"


def main(source: str) -> None:
    with TemporaryDirectory() as name:
        folder, home = Path(name), Path(name) / "home"
        folder.chmod(0o755)
        program = install(source, folder)
        home.mkdir()
        home.chmod(0o777)
        user = {"user": NOBODY, "group": NOBODY, "extra_groups": []} if is_root() else {}
        env = outside() | {"HOME": str(home), "PATH": ""}
        with running(home / "data", [program], env=env, cwd=home, **user) as server:
            check_page(server)
            for setup in SETUPS:
                print(asyncio.run(play(server, setup)), flush=True)


if __name__ == "__main__":
    if sys.argv[1:] not in (["wheel"], ["git"]):
        sys.exit(__doc__)
    main(sys.argv[1])
