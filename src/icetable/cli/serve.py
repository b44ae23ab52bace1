"""`icetable serve`."""

import os
import threading
import webbrowser
from pathlib import Path
from typing import Annotated

import typer
from platformdirs import user_data_path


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
) -> None:
    """Serve the table on this machine, and open it in the browser."""
    from icetable.server import serve as server

    def announce(address: str) -> None:
        print(f"The table is at {address} (Ctrl-C stops it, and every game is kept.)", flush=True)
        if not no_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    server.serve(port, data or user_data_path("icetable"), announce)
    # All is saved and closed. An ordinary exit would wait for any rules that are still compiling.
    os._exit(0)
