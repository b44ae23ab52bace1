"""A result as one HTML page that needs no other file, and runs no script."""

from collections.abc import Iterator
from html import escape
from itertools import groupby
from pathlib import Path
from string import Template, ascii_uppercase

from icetable.core.text.words import counted
from icetable.lab.report.formatting import Table, format_for, percent
from icetable.lab.report.results import BalanceResult, Finding, Result
from icetable.lab.statistics.balance import DEPTH, SKILL, SKILL_SHARE, seat_key

TEMPLATE = Path(__file__).with_name("page.html")
# A variant's letter goes with its colour everywhere, so the colours may come round again.
COLOURS = ("#0f6fc6", "#b8500a", "#13804c", "#8e44ad", "#c92f43", "#4c6886")
CAPTIONS = {
    "draws": "Games with no single winner.",
    "choices": "At a decision whose moves can be listed, on average.",
    "lead_changes": "Times that another seat became the clear favourite.",
    SKILL: "The dashed line is what luck alone would give.",
}
NOT_PLOTTED = ("stopped", "turns", "decisions", SKILL_SHARE)


def page(result: Result) -> str:
    kind, figures, examples, keys = "Tournament", "", "", {}
    if isinstance(result, BalanceResult):
        cards, examples = "\n".join(balance_plots(result)), "\n".join(example_lines(result))
        kind, figures = "Balance report", f'<h2>At a glance</h2>\n<div class="plots">{cards}</div>'
        keys = {v.name: key(index) for index, v in enumerate(result.variants) if v.name}
    assert result.versions
    sample, options = result.subtitles()
    return Template(TEMPLATE.read_text(encoding="utf-8")).substitute(
        kind=kind,
        title=escape(result.title),
        sample=escape(sample),
        options=escape(options),
        variants="".join(f"<li>{keys[name]}{escape(name)}</li>" for name in keys),
        findings="\n".join(map(finding_item, result.findings)),
        notes="\n".join(f'<p class="note">{escape(note)}</p>' for note in result.remarks()),
        plots=figures,
        examples=examples,
        tables="\n".join(line for table in result.tables() for line in table_lines(table, keys)),
        games=f"{result.games:,}",
        seed=result.seed,
        version=escape(result.versions.icetable),
        rules=result.versions.rules,
    )


def colour_of(index: int) -> str:
    return COLOURS[index % len(COLOURS)]


def key(index: int) -> str:
    return f'<b class="key" style="background:{colour_of(index)}">{ascii_uppercase[index]}</b> '


def finding_item(finding: Finding) -> str:
    verdict = finding.verdict or "measured"
    badge = f'<span class="verdict {verdict.replace(" ", "-")}">{verdict.capitalize()}</span>'
    claim, colon, evidence = escape(finding.text).rpartition(": ")
    claim = f"<b>{claim}{colon}</b>" if verdict == "real" else claim + colon
    return f"<li>{badge} <span>{claim}{evidence}</span></li>"


def table_lines(table: Table, keys: dict[str, str]) -> Iterator[str]:
    headings = (f'<th scope="col">{keys.get(h, "")}{escape(h)}</th>' for h in table.headings)
    title = escape(table.title)
    yield f"<h2>{title}, with 95% intervals</h2>"
    yield f'<div class="figures" role="region" aria-label="{title}" tabindex="0"><table>'
    yield f"<thead><tr><td></td>{''.join(headings)}</tr></thead><tbody>"
    for label, cells in table.rows.items():
        row = "".join(f"<td><b>{value}</b> <small>{ends}</small></td>" for value, ends in cells)
        yield f'<tr><th scope="row">{escape(label)}</th>{row}</tr>'
    yield "</tbody></table></div>"


def example_lines(result: BalanceResult) -> Iterator[str]:
    if result.examples:
        yield "<h2>Games to look at</h2>"
        yield "<p>Open one with <b>Review a record</b> in the lobby.</p>"
    for name, examples in groupby(result.examples, lambda example: example.variant):
        links = (
            f'<a href="{e.record}">{e.title}</a> ({counted(e.turns, "turn")})' for e in examples
        )
        yield f'<p class="note">{f"<b>{escape(name)}:</b> " if name else ""}{", ".join(links)}</p>'


def balance_plots(result: BalanceResult) -> Iterator[str]:
    from icetable.lab.report import plots  # it needs the extra, and is slow to import

    variants = [
        (ascii_uppercase[index] if variant.name else "", colour_of(index), variant)
        for index, variant in enumerate(result.variants)
    ]
    seats = [
        plots.Mark(f"{letter} seat {seat + 1}".strip(), rate, colour, 1 / variant.players)
        for letter, colour, variant in variants
        for seat in range(variant.players)
        if (rate := variant.figures.get(seat_key(seat)))
    ]
    if seats:
        caption = "The dashed line is a fair share. Bars are 95% intervals."
        yield card("Win rate by seat", caption, plots.intervals(seats, percent))
    if lengths := [(letter, colour, v.lengths) for letter, colour, v in variants if v.lengths]:
        caption = "The share of games that took so many turns."
        yield card("Game length", caption, plots.histograms(lengths))
    depths = [
        plots.Mark(
            f"{letter} {name.removeprefix(DEPTH)}".strip(), rate, colour, 1 / variant.players
        )
        for letter, colour, variant in variants
        for name, rate in variant.figures.items()
        if name.startswith(DEPTH)
    ]
    if depths:
        caption = "Wins of a search of so many simulations, against half as many."
        yield card("Depth", caption, plots.intervals(depths, percent))
    for name, figure in result.figures.items():
        marks = [
            plots.Mark(
                letter, estimate, colour, 1 / max(each.players, 2) if name == SKILL else None
            )
            for letter, colour, each in variants
            if (estimate := each.figures.get(name))
        ]
        # A figure with nothing to set it against is better read in the table.
        has_contrast = len({mark.estimate for mark in marks}) > 1 or name == SKILL
        if has_contrast and name not in NOT_PLOTTED and not name.startswith(("seat_", DEPTH)):
            svg = plots.intervals(marks, format_for(figure.is_share))
            yield card(figure.label, CAPTIONS.get(name, ""), svg)


def card(title: str, caption: str, svg: str) -> str:
    described = svg.replace("<svg", f'<svg role="img" aria-label="{escape(title)}, plotted"', 1)
    words = f"<figcaption><h3>{escape(title)}</h3>{escape(caption)}</figcaption>"
    return f"<figure>{words}{described}</figure>"
