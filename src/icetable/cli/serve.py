"""`icetable serve`."""

import logging
import os
import sys
import threading
import webbrowser
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from icetable.cli.admin import DataOption, data_folder
from icetable.core.errors import Error

if TYPE_CHECKING:
    from icetable.server.http.schema import Links

FIREWALL = "If your firewall asks about Python, allow it on private networks."


def serve(
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, metavar="N", help="By default, 4230. 0 takes any."),
    ] = None,
    data: DataOption = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Open no browser.")] = False,
    lan: Annotated[
        bool, typer.Option("--lan", help="Let other devices on this network join.")
    ] = False,
    share: Annotated[
        bool, typer.Option("--share", help="Get a public link, through the cloudflared program.")
    ] = False,
    public_url: Annotated[
        str | None,
        typer.Option(metavar="URL", help="The address of a tunnel or proxy that leads here."),
    ] = None,
    proxy: Annotated[
        list[str] | None,
        typer.Option(metavar="ADDRESS", help="Where that proxy is, if not on this computer."),
    ] = None,
    listen: Annotated[
        str, typer.Option(metavar="ADDRESS", help="To listen at, as in a container.")
    ] = "127.0.0.1",
    service: Annotated[
        bool, typer.Option("--service", help="Open no browser, and print only a log, with no link.")
    ] = False,
    agent: Annotated[
        list[str] | None,
        typer.Option(metavar="WHO", help="Offer mcts:N, module:factory or exec:COMMAND as a bot."),
    ] = None,
    agent_seconds: Annotated[
        float, typer.Option(min=1, max=3600, metavar="N", help="For its move, or it forfeits.")
    ] = 30,
    puzzles: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Offer these too, as 'icetable puzzles' wrote them."),
    ] = None,
) -> None:
    """Serve the table, and open it in the browser."""
    from icetable.bots.ladder import LEVELS
    from icetable.bots.levels import bot_name
    from icetable.server import serve as server
    from icetable.server.storage.data_folder import USUAL_PORT, FolderInUse, local_address

    def announce(port: int, links: "Links") -> None:
        if service:
            log.info(
                "Serving %s at %s", folder.path, ", ".join([local_address(port), *links.public])
            )
            return
        lines = [
            f"The table is at {local_address(port)} (Ctrl-C stops it, and every game is kept.)"
        ]
        lines += [f"Friends find it at {found}" for found in (*links.public, *links.lan)]
        lines += [FIREWALL] if links.lan else []
        own = folder.owners_link(port)
        print(*lines, f"Your own link, which can share it: {own}", sep="\n", flush=True)
        if opens_browser:  # some do not return until they are closed
            threading.Thread(target=webbrowser.open, args=[own], daemon=True).start()

    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    (log := logging.getLogger("icetable")).setLevel(logging.INFO if service else logging.WARNING)
    opens_browser, folder = not (no_browser or service) and has_display(), data_folder(data)
    agents = [name for name in dict.fromkeys(map(bot_name, agent or [])) if name not in LEVELS]
    settings = server.Settings(
        folder=folder,
        port=USUAL_PORT if port is None else port,
        listen=listen,
        lan=lan,
        share=share,
        public_url=public_url,
        proxies=proxy or (),
        agents=agents,
        puzzle_files=[file.expanduser() for file in puzzles or ()],
        agent_seconds=agent_seconds,
    )
    try:
        server.serve(settings, announce)
    except FolderInUse as error:
        running, is_plain = (
            folder.last_port(),
            settings == server.Settings(folder, settings.port, agents=[], puzzle_files=[]),
        )
        if running is None or port not in (None, running) or service or not is_plain:
            raise Error(f"{error}: use that one, stop it first, or pass --data DIR") from None
        print(f"The table is already running, at {local_address(running)}", flush=True)
        if opens_browser:
            webbrowser.open(folder.owners_link(running))
        return
    log.info("Stopped. Every game is kept.")
    # All is saved and closed. An ordinary exit would wait for any bot that is still thinking.
    os._exit(0)


def has_display() -> bool:
    """Without one, `webbrowser` would start a text browser in the server's own terminal."""
    has_windows = sys.platform in ("win32", "darwin")
    return has_windows or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
