"""The flags that commands share, and how `icetable arena` and `icetable balance` print."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from icetable.lab.report.results import Result

RUNNING = "Running"

GameName = Annotated[
    str, typer.Argument(metavar="GAME", help="Such as icedice. A wrong name lists them all.")
]
Options = Annotated[
    list[str] | None,
    typer.Option(metavar="KEY=VALUE", help="A game option, such as players=3. Repeatable."),
]
Seed = Annotated[int, typer.Option(metavar="N", help="One seed always gives the same result.")]
MoveSeconds = Annotated[
    float, typer.Option(metavar="S", help="An agent that takes longer over a move forfeits.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
Records = Annotated[
    bool, typer.Option("--records", help="Save every game's record.", rich_help_panel=RUNNING)
]
Out = Annotated[
    Path | None,
    typer.Option(
        metavar="FOLDER",
        help="For games.csv and the rest. By default, one in ./icetable-runs. "
        "The same command resumes a run that was stopped.",
        rich_help_panel=RUNNING,
    ),
]
Workers = Annotated[
    int | None,
    typer.Option(metavar="N", help="By default, one for each core.", rich_help_panel=RUNNING),
]
Cluster = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Play on this Dask scheduler.", rich_help_panel=RUNNING),
]


def show(result: "Result", as_json: bool) -> None:
    from rich.console import Console

    from icetable.lab.run.progress import say
    from icetable.lab.run.run_directory import REPORT

    if as_json:
        print(result.to_json())
    elif (console := Console(highlight=False, emoji=False)).is_terminal:
        console.print(result)
    else:
        print(result)
    if (report := result.folder / REPORT).exists():
        say(f"The report: {report.resolve().as_uri()}")
