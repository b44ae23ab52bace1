"""`icetable admin`: the jobs of a server's owner."""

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
