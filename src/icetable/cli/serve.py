"""`icetable serve`."""

import os
import threading
import webbrowser
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from platformdirs import user_data_path

if TYPE_CHECKING:
    from icetable.server.reach import Reach


def serve(
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, metavar="N", help="By default, the first free from 4230."),
    ] = None,
    data: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Where games are kept. By default, your data folder."),
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Open no browser.")] = False,
    lan: Annotated[
        bool, typer.Option("--lan", help="Let other devices on this network join.")
    ] = False,
    public_url: Annotated[
        str | None,
        typer.Option(metavar="URL", help="The address of a tunnel or proxy that leads here."),
    ] = None,
    agent: Annotated[
        list[str] | None,
        typer.Option(metavar="MODULE:FACTORY", help="Offer your own agent among the bots."),
    ] = None,
) -> None:
    """Serve the table, and open it in the browser."""
    from icetable.bots.levels import LEVELS, bot_name
    from icetable.server import serve as server

    def announce(address: str, reach: "Reach") -> None:
        own, afar = f"{address}#owner/{reach.owner_key}", reach.addresses()
        lines = [f"The table is at {address} (Ctrl-C stops it, and every game is kept.)"]
        lines += [f"Friends find it at {found}" for found in (afar.public, *afar.lan) if found]
        print(*lines, f"Your own link, which can open it to the Wi-Fi: {own}", sep="\n", flush=True)
        if not no_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[own], daemon=True).start()

    agents = [name for name in dict.fromkeys(map(bot_name, agent or [])) if name not in LEVELS]
    folder = data or user_data_path("icetable")
    server.serve(server.Plan(folder, port, lan, public_url, agents), announce)
    # All is saved and closed. An ordinary exit would wait for any rules that are still compiling.
    os._exit(0)
