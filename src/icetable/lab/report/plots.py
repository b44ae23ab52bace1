"""A balance report's plots, as SVG. Each is small enough to be read on a phone."""

import io
import re
from collections.abc import Callable, Sequence
from math import ceil
from typing import NamedTuple

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from icetable.lab.report.formatting import Format, cell, percent
from icetable.lab.statistics.estimates import Estimate

INK, DIM, RULE = "#14304f", "#4c6886", "#dbe8f3"
WIDTH_INCHES, ROW_INCHES, AXIS_INCHES, HISTOGRAM_INCHES = 3.9, 0.3, 0.45, 1.8
MOST_BARS = 28
LEGEND_COLUMNS = 2
STYLE = {
    "svg.fonttype": "none",  # text stays text, in the page's own font
    "font.size": 10,
    "text.color": INK,
    "axes.edgecolor": RULE,
    "axes.labelcolor": DIM,
    "axes.axisbelow": True,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "grid.color": RULE,
    "legend.handlelength": 1,
    "legend.columnspacing": 1,
    "legend.borderaxespad": 0,
    "xtick.color": DIM,
    "xtick.major.size": 0,
    "ytick.color": INK,
    "ytick.major.size": 0,
    "ytick.major.pad": 8,
}


class Mark(NamedTuple):
    label: str
    estimate: Estimate
    colour: str
    reference: float | None = None  # where a dashed line goes


def intervals(marks: Sequence[Mark], write: Format) -> str:
    """A dot and a bar for each estimate."""

    def draw(axes: Axes) -> None:
        for row, (_, estimate, colour, reference) in enumerate(marks):
            if reference is not None:
                axes.vlines(reference, row - 0.5, row + 0.5, DIM, "dashed", linewidth=1)
            if estimate.interval:
                axes.hlines(row, *estimate.interval, colour, linewidth=6, alpha=0.35, clip_on=False)
            axes.plot(estimate.value, row, "o", color=colour, markersize=7, clip_on=False)
            value = cell(estimate, write).value
            axes.text(1.03, row, value, transform=axes.get_yaxis_transform(), va="center")
        axes.set_yticks(range(len(marks)), [mark.label for mark in marks])
        axes.set_ylim(len(marks) - 0.5, -0.5)
        if all(mark.reference is None and mark.estimate.value >= 0 for mark in marks):
            axes.set_xlim(0, 1.05 * axes.get_xlim()[1])
        if write is percent:
            left, right = axes.get_xlim()
            axes.set_xlim(max(left, 0), min(right, 1))
            axes.xaxis.set_major_formatter(percent_tick)
        axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        axes.grid(axis="x")

    return render(draw, AXIS_INCHES + ROW_INCHES * len(marks))


def histograms(variants: Sequence[tuple[str, str, dict[int, int]]]) -> str:
    """From each one's letter, its colour, and how many games took each number of turns."""
    counts = [lengths for *_, lengths in variants]
    least, most = min(map(min, counts)), max(map(max, counts))
    width = ceil((most - least + 1) / MOST_BARS)
    edges = np.arange(least, most + width + 1, width) - 0.5

    def draw(axes: Axes) -> None:
        for letter, colour, lengths in variants:
            turns, weights = list(lengths), list(lengths.values())
            games, _ = np.histogram(turns, edges, weights=weights)
            median = np.quantile(turns, 0.5, weights=weights, method="inverted_cdf")
            label = f"{letter} median {median:,}".strip()
            axes.stairs(games / games.sum(), edges, fill=True, color=colour, alpha=0.15)
            axes.stairs(games / games.sum(), edges, color=colour, linewidth=1.6, label=label)
        axes.set_xlim(edges[0] - width, edges[-1] + width)
        axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))
        axes.yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_formatter(percent_tick)
        axes.set_xlabel("turns")
        axes.grid(axis="y")
        axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=LEGEND_COLUMNS, frameon=False)

    return render(draw, HISTOGRAM_INCHES + ROW_INCHES * ceil(len(variants) / LEGEND_COLUMNS))


def percent_tick(share: float, _: object) -> str:
    return f"{100 * share:zg}%"


def render(draw: Callable[[Axes], None], height_inches: float) -> str:
    with matplotlib.style.context(["default", STYLE]):
        figure = Figure(figsize=(WIDTH_INCHES, height_inches), layout="constrained")
        draw(figure.subplots())
        figure.savefig(file := io.StringIO(), format="svg", transparent=True)
    return inline(file.getvalue())


def inline(svg: str) -> str:
    """Without what belongs to a file of its own, or would clash with the page's other plots."""
    svg = re.sub(r"<metadata>.*?</metadata>|<style.*?</style>", "", svg, flags=re.DOTALL)
    svg = re.sub(r'(?<=<g) id="[^"]*"| xmlns(:\w+)?="[^"]*"', "", svg)
    return svg[svg.index("<svg") :]
