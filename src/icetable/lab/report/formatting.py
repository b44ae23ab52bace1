"""Figures as people read them."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from icetable.lab.statistics.estimates import Estimate

Format: TypeAlias = Callable[[float], str]

RARE = 0.0005  # a share that would otherwise be shown as 0.0%


class Cell(NamedTuple):
    value: str
    interval: str = ""

    def __str__(self) -> str:
        return f"{self.value} ({self.interval})" if self.interval else self.value


class Table(NamedTuple):
    title: str
    headings: list[str]
    rows: dict[str, list[Cell]]  # by their labels


def percent(share: float) -> str:
    return f"{share:z.3%}" if 0 < share < RARE else f"{share:z.1%}"


def decimal(value: float) -> str:
    return f"{value:z,.2f}" if abs(value) < 10 else f"{value:z,.1f}"


def elo(rating: float) -> str:
    return f"{rating:+z.0f}"


def format_for(is_share: bool) -> Format:
    return percent if is_share else decimal


def cell(estimate: Estimate | None, write: Format) -> Cell:
    """As in "52.0% (49.1% to 54.9%)"."""
    if estimate is None:
        return Cell("–")
    numbers = estimate.value, *(estimate.interval or ())
    value, *ends = (write(number).replace("-", "\N{MINUS SIGN}") for number in numbers)
    return Cell(value, " to ".join(ends) or "no interval")


def gap(estimate: Estimate, is_share: bool) -> Cell:
    """As in "+2.0 points (+0.9 to +3.1)"."""
    value, ends = cell(estimate, lambda n: f"{100 * n:+z.1f}" if is_share else f"{n:+z,.2f}")
    return Cell(value + " points" * is_share, ends)


def options_text(options: dict[str, str]) -> str:
    """A document, such as a board, is too long to show."""
    return ", ".join(
        f"{key}={'(its own)' if len(value.splitlines()) > 1 else value}"
        for key, value in options.items()
    )
