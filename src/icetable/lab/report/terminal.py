"""Tables and findings as text. Names come from users, so nothing here is read as markup."""

from collections.abc import Iterator

from rich import box, table
from rich.console import Console, RenderableType
from rich.text import Text

from icetable.lab.report.formatting import Table

PLAIN_WIDTH = 100  # characters
MOST_COLUMNS = 4  # besides the labels: a wider table is cut into several
ONE_LINE_COLUMNS = 2  # with more intervals in a row, each goes under its value
VERDICT_STYLES = {"real": "bold green", "unsure": "yellow", "not shown": "dim", "measured": ""}


def plain(text: object) -> str:
    console = Console(width=PLAIN_WIDTH, color_system=None, force_jupyter=False)
    with console.capture() as capture:
        console.print(text)
    return "\n".join(line.rstrip() for line in capture.get().splitlines())


def draw_table(shown: Table) -> Iterator[RenderableType]:
    for start in range(0, len(shown.headings), MOST_COLUMNS):
        columns = slice(start, start + MOST_COLUMNS)
        drawn = table.Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
        for heading in (shown.title, *shown.headings[columns]):
            drawn.add_column(Text(heading), overflow="fold")
        for label, cells in shown.rows.items():
            intervals = sum(bool(each.interval) for each in cells[columns])
            space = " " if intervals <= ONE_LINE_COLUMNS else "\n"
            parts = (
                (value, (ends and f"{space}({ends})", "dim")) for value, ends in cells[columns]
            )
            drawn.add_row(Text(label), *(Text.assemble(*each) for each in parts))
        yield drawn


def draw_findings(findings: list[tuple[str, str]]) -> RenderableType:
    """From the verdict and the text of each."""
    grid = table.Table.grid(padding=(0, 2))
    grid.add_column(no_wrap=True)
    grid.add_column(overflow="fold")
    for verdict, text in findings:
        grid.add_row(Text(verdict.capitalize(), VERDICT_STYLES[verdict]), Text(text))
    return grid
