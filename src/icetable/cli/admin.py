"""`icetable admin`: the jobs of a server's owner."""

import sys
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeAlias

import typer
from platformdirs import user_data_path

from icetable.core.text.words import counted, one_line

if TYPE_CHECKING:
    from icetable.server.storage.data_folder import DataFolder

DAMAGE_FOUND = 1

DataOption: TypeAlias = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="Where games are kept. By default, your data folder."),
]

admin = typer.Typer(help="Look after a server's games.")


def data_folder(data: Path | None) -> "DataFolder":
    from icetable.server.storage.data_folder import DataFolder

    return DataFolder(data or user_data_path("icetable"))


@admin.command()
def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A new file, or an older backup.")],
    data: DataOption = None,
) -> None:
    """Copy every game to one file. The server may be running."""
    from icetable.server.storage.backup import back_up

    print(f"Copied {counted(back_up(data_folder(data), file), 'game')} to {file}.")


@admin.command()
def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="What backup wrote.")],
    data: DataOption = None,
) -> None:
    """Put a backup in place, while the server is stopped. The games that it replaces are kept."""
    from icetable.server.storage import backup

    folder = data_folder(data)
    count, kept = backup.restore(folder, file)
    print(f"Restored {counted(count, 'game')} to {folder.path}.")
    if kept:
        print(f"What was there is kept as {kept}, which can be restored in its turn.")


@admin.command()
def check(data: DataOption = None) -> None:
    """Look for damage, and replay every game. It exits with 1 if it finds any."""
    from icetable.server.storage import check

    folder = data_folder(data)
    found = check.check(folder)
    for fault in found.faults:
        print(f"{folder.database} is damaged: {one_line(fault)}")
    for table, cause in found.damaged.items():
        print(one_line(f"Table {table}: {cause}"))
    if not (found.faults or found.damaged):
        print(f"No damage. {counted(found.intact, 'game')} checked.")
        return
    print(f"Intact: {counted(found.intact, 'game')}.")
    if found.salvaged:
        command = f'icetable admin restore "{found.salvaged}" --data "{folder.path}"'
        print(f"All that can be read is now in a sound file. Stop the server, and run: {command}")
    elif found.faults:
        print("No game can be read from it. 'icetable admin restore FILE' puts a backup in place.")
    elif found.intact:
        print("Those open as usual.")
    raise typer.Exit(DAMAGE_FOUND)


@admin.command()
def link(
    replace: Annotated[
        bool, typer.Option("--replace", help="Make a new one. The old one stops working at once.")
    ] = False,
    data: DataOption = None,
) -> None:
    """Print the owner's link, which can open the server to the Wi-Fi and share it."""
    from icetable.server.storage.data_folder import USUAL_PORT

    folder = data_folder(data)
    folder.existing_database()
    if replace:
        folder.replace_owner_key()
    print(folder.owners_link(folder.last_port() or USUAL_PORT))


@admin.command()
def prune(
    days: Annotated[
        int, typer.Option(min=0, max=36_500, metavar="N", help="Untouched for at least so long.")
    ] = 365,
    unfinished: Annotated[bool, typer.Option("--unfinished", help="Those too.")] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Remove them without asking.")] = False,
    data: DataOption = None,
) -> None:
    """Say which old finished games would go, and remove them if you agree. Solo bests stay."""
    from icetable.server.storage.prune import old_games, remove

    folder = data_folder(data)
    if not (games := old_games(folder, days, unfinished)):
        print(f"No game would go: none is from a series {counted(days, 'day')} old or more.")
        return
    dates = f"{games[0].changed_on} to {games[-1].changed_on}"
    print(f"{counted(len(games), 'game')} would go, last played from {dates}:")
    for (game, is_over), count in sorted(Counter((g.game, g.is_over) for g in games).items()):
        print(f"  {count:,} {'finished' if is_over else 'unfinished'} of {one_line(str(game))}")
    if yes or (sys.stdin.isatty() and typer.confirm("Remove them for good?")):
        print(f"Removed {counted(remove(folder, games), 'game')}.")
    else:
        print("Nothing was removed. With --yes, they are.")
