"""How far a run is, on standard error: a bar in a terminal, and now and then a line in a log."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from rich import progress
from rich.console import Console

LINE_SECONDS = 10.0
FIRST_LINE_SECONDS = 1.0  # after the first game, so that there is a pace to go by
PACE_SECONDS = 120.0  # the time left goes by the pace of so long a past


def say(text: str) -> None:
    Console(stderr=True).print(text, markup=False, highlight=False, emoji=False, soft_wrap=True)


@contextmanager
def progress_bar(
    done: int, total: int, is_wanted: bool, unit: str | None = None
) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with the number of games that are done, or of another unit."""
    unit = unit or f" of {total:,} games"
    console = Console(stderr=True)
    has_bar = is_wanted and (console.is_terminal or console.is_jupyter)
    bar = progress.Progress(
        progress.BarColumn(),
        progress.TextColumn(f"{{task.completed:,}}{unit},"),
        progress.TimeRemainingColumn(),
        progress.TextColumn("left"),
        console=console,
        transient=True,
        disable=not has_bar,
        refresh_per_second=2,
        speed_estimate_period=PACE_SECONDS,
    )
    task, next_line = bar.add_task("", total=total, completed=done), None

    def update(done: int) -> None:
        nonlocal next_line
        bar.update(task, completed=done)
        next_line = next_line or time.monotonic() + FIRST_LINE_SECONDS
        left = bar.tasks[0].time_remaining
        if is_wanted and not has_bar and left is not None and time.monotonic() >= next_line:
            say(f"{done:,}{unit}, {timedelta(seconds=round(left))} left")
            next_line = time.monotonic() + LINE_SECONDS

    if not has_bar:
        yield update
        return
    with bar:
        yield update
