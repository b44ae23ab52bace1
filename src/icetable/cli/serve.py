"""`icetable serve`."""

import os
import threading
import webbrowser
from typing import TYPE_CHECKING, Annotated

import typer

from icetable.cli.admin import DataOption, data_folder
from icetable.core.errors import Error

if TYPE_CHECKING:
    from icetable.server.http.addresses import AddressBook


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
    from icetable.server.storage.data_folder import FolderInUse, local_address

    def announce(port: int, addresses: "AddressBook") -> None:
        own, afar = folder.owners_link(port), addresses.for_visitor()
        address = local_address(port)
        lines = [f"The table is at {address} (Ctrl-C stops it, and every game is kept.)"]
        lines += [f"Friends find it at {found}" for found in (afar.public, *afar.lan) if found]
        print(*lines, f"Your own link, which can open it to the Wi-Fi: {own}", sep="\n", flush=True)
        if not no_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[own], daemon=True).start()

    agents = [name for name in dict.fromkeys(map(bot_name, agent or [])) if name not in LEVELS]
    folder, wanted = data_folder(data), server.USUAL_PORT if port is None else port
    try:
        server.serve(server.Settings(folder, wanted, lan, public_url, agents), announce)
    except FolderInUse as error:
        running = folder.last_port()
        if running is None or port not in (None, running) or lan or public_url or agents:
            raise Error(f"{error}: use that one, stop it first, or pass --data DIR") from None
        print(f"The table is already running, at {local_address(running)}", flush=True)
        if not no_browser:
            webbrowser.open(folder.owners_link(running))
        return
    # All is saved and closed. An ordinary exit would wait for any rules that are still compiling.
    os._exit(0)
