"""Results as text. Names come from users, so nothing here is read as markup."""

from collections.abc import Iterable, Iterator

from rich import box
from rich.console import Console, Group, RenderableType
from rich.table import Table
from rich.text import Text

from icetable.core.text.words import counted
from icetable.lab import wording
from icetable.lab.estimates import Estimate
from icetable.lab.results import ArenaResult, BalanceResult, Result, Standing

PLAIN_WIDTH = 100  # columns
SIDE_BY_SIDE = 2  # variants, if each cell is on one line
IN_A_TABLE = 4  # variants, if each cell is on two
VERDICT_STYLES = {"real": "bold green", "unsure": "yellow", "not shown": "dim", None: ""}
INTERVALS = "Brackets hold 95% intervals. A draw counts as an equal share of the win."


def plain(text: RenderableType) -> str:
    console = Console(width=PLAIN_WIDTH, color_system=None, force_jupyter=False)
    with console.capture() as capture:
        console.print(text)
    return "\n".join(line.rstrip() for line in capture.get().splitlines())


def arena_text(result: ArenaResult) -> RenderableType:
    is_solo = result.standings[0].win_rate is None
    outcomes = ["Played", "Mean score"] if is_solo else ["Won–drawn–lost", "Win rate"]
    forfeits = ["Forfeits"] * bool(result.endings["forfeit"])
    table = new_table("Bot", [*outcomes, "Rating", *forfeits])
    for standing in sorted(result.standings, key=lambda s: -s.rating.value if s.rating else 0):
        cells = [standing.bot, *outcome_of(standing), wording.points(standing.rating)]
        table.add_row(*map(Text, cells + [f"{standing.forfeits:,}"] * len(forfeits)))
    sample = f"{counted(result.games, 'game')} on {counted(result.seeds, 'seed')}"
    return Group(*heading(result, sample, result.options), table, *conclusions(result))


def outcome_of(standing: Standing) -> list[str]:
    if standing.win_rate is None:
        return [f"{standing.played:,}", wording.figure(standing.score, False)]
    counts = f"{standing.won:,}–{standing.drawn:,}–{standing.lost:,}"
    return [counts, wording.figure(standing.win_rate, True)]


def balance_text(result: BalanceResult) -> RenderableType:
    tables = []
    for start in range(0, len(result.variants), IN_A_TABLE):
        variants = result.variants[start : start + IN_A_TABLE]
        table = new_table("", [variant.name or "Measured" for variant in variants])
        for key, figure in result.figures.items():
            parting = " " if len(variants) <= SIDE_BY_SIDE else "\n"
            cells = (cell(each.figures.get(key), figure.is_share, parting) for each in variants)
            table.add_row(Text(figure.label), *cells)
        tables.append(table)
    return Group(
        *heading(result, wording.sample_of(result), wording.shared_options(result)),
        *tables,
        *conclusions(result),
    )


def cell(estimate: Estimate | None, is_share: bool, parting: str) -> Text:
    if estimate is None:
        return Text(wording.NOTHING)
    span = f"{parting}({wording.span(estimate, is_share)})"
    return Text.assemble(wording.number(estimate.value, is_share), (span, "dim"))


def new_table(corner: str, headings: Iterable[str]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for title in (corner, *headings):
        table.add_column(Text(title), overflow="fold")
    return table


def heading(result: Result, sample: str, options: dict[str, str]) -> list[Text]:
    return [Text(f"{result.title}: {sample}", "bold"), Text(wording.options_in(options), "dim")]


def conclusions(result: Result) -> Iterator[RenderableType]:
    findings = Table.grid(padding=(0, 2))
    findings.add_column(no_wrap=True)
    findings.add_column(overflow="fold")
    for finding in result.findings:
        verdict = Text((finding.verdict or "").capitalize(), VERDICT_STYLES[finding.verdict])
        findings.add_row(verdict, Text(finding.text))
    if result.findings:
        yield from (findings, Text())
    yield from map(Text, result.notes)
    for forfeit in result.first_forfeits:
        yield Text(f"  {forfeit.record}: {forfeit.cause}")
    yield Text(INTERVALS, "dim")
