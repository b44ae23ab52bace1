"""The `icetable` command. Each subcommand imports what it needs as it runs, so help is instant."""

import io
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from icetable.cli.admin import admin
from icetable.cli.arena import arena
from icetable.cli.balance import balance
from icetable.cli.compile import compile_games
from icetable.cli.new import new
from icetable.cli.play import play
from icetable.cli.puzzles import puzzles
from icetable.cli.replay import replay
from icetable.cli.review import review
from icetable.cli.serve import serve
from icetable.cli.train import train
from icetable.core.errors import Error
from icetable.core.text.words import one_line

BAD_INPUT = 2
INTERRUPTED = 130

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (serve, play, replay, review, arena, balance, train, puzzles, new):
    app.command()(command)
app.command("compile")(compile_games)
app.add_typer(admin, name="admin")


@app.callback(invoke_without_command=True)
def default(
    context: typer.Context,
    show_version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Tabletop games with bots. With no command, open the table in the browser."""
    if show_version:
        print(f"icetable {version('icetable')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        serve()


def main() -> None:
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        sys.exit(app(prog_name="icetable", standalone_mode=False))
    except Error as error:
        fail(str(error))
    except typer.TyperException as error:
        context = getattr(error, "ctx", None)
        command = context.command_path if context else "icetable"
        fail(f"{error.format_message().rstrip('.')} (see '{command} --help')")
    except (KeyboardInterrupt, typer.Abort):
        sys.exit(INTERRUPTED)


def fail(message: str) -> None:
    print(f"icetable: {one_line(message)}", file=sys.stderr)
    sys.exit(BAD_INPUT)
