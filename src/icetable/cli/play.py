"""`icetable play`."""

import signal
import sys
from pathlib import Path
from typing import Annotated

import typer

from icetable.cli.runs import GameName, Options

STOP_SIGNALS = ("SIGTERM", "SIGHUP", "SIGBREAK")  # no system has all three
KILLED_BY_SIGNAL = 128  # and its number, as a shell has it


def play(
    game: GameName,
    seat: Annotated[
        list[str] | None,
        typer.Option(
            metavar="WHO",
            help="Once for each seat in turn: person, random, easy, medium, hard, mcts:N, or an "
            "agent of your own: module:factory or exec:COMMAND. By default, you and medium bots.",
        ),
    ] = None,
    option: Options = None,
    mode: Annotated[
        str | None, typer.Option(metavar="NAME", help="A way to play, such as expert or timed.")
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Makes the dice and the bots repeat.")
    ] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep the record in this new file.")
    ] = None,
) -> None:
    """Play a game in the terminal."""
    from icetable.cli.terminal.arguments import setup_from
    from icetable.cli.terminal.terminal_game import TerminalGame

    for number in filter(None, (getattr(signal, name, None) for name in STOP_SIGNALS)):
        if signal.getsignal(number) == signal.SIG_DFL:  # exiting lets the game save itself unsealed
            signal.signal(number, lambda received, _: sys.exit(KILLED_BY_SIGNAL + received))
    TerminalGame(setup_from(game, seat or [], option or [], mode), seed, save).run()
