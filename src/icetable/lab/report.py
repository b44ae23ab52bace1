"""A balance result as one HTML page that needs no other file, and runs no script."""

from collections.abc import Iterator
from html import escape
from importlib.metadata import version
from pathlib import Path
from string import Template, ascii_uppercase

from icetable.lab import wording
from icetable.lab.estimates import Estimate
from icetable.lab.figures import SKILL, SKILL_SHARE, seat_key
from icetable.lab.results import BalanceResult, Finding

NAME = "report.html"
PAGE = Path(__file__).with_name("page.html")
# A variant's letter goes with its colour everywhere, so the colours may come round again.
COLOURS = ("#0f6fc6", "#b8500a", "#13804c", "#8e44ad", "#c92f43", "#4c6886")
CAPTIONS = {
    "draws": "Games with no single winner.",
    "choices": "At a decision whose moves can be listed, on average.",
    "lead_changes": "Times that another seat became the clear favourite.",
    SKILL: "The dashed line is what luck alone would give.",
}
NOT_PLOTTED = ("stopped", "turns", "decisions", SKILL_SHARE)


def page(result: BalanceResult) -> str:
    notes = [*result.notes, *(f"{each.record}: {each.cause}" for each in result.first_forfeits)]
    return Template(PAGE.read_text(encoding="utf-8")).substitute(
        title=escape(result.title),
        sample=escape(wording.sample_of(result)),
        options=escape(wording.options_in(wording.shared_options(result))),
        variants="".join(f"<li>{name}</li>" for name in variant_names(result) if name),
        findings="\n".join(map(finding_item, result.findings)),
        notes="\n".join(f'<p class="note">{escape(note)}</p>' for note in notes),
        plots="\n".join(plots_of(result)),
        headings="".join(f'<th scope="col">{n or "Measured"}</th>' for n in variant_names(result)),
        rows="\n".join(table_rows(result)),
        games=f"{result.games:,}",
        seed=result.seed,
        version=escape(version("icetable")),
    )


def colour_of(index: int) -> str:
    return COLOURS[index % len(COLOURS)]


def variant_names(result: BalanceResult) -> Iterator[str]:
    for index, variant in enumerate(result.variants):
        letter = (
            f'<b class="key" style="background:{colour_of(index)}">{ascii_uppercase[index]}</b>'
        )
        yield variant.name and f"{letter} {escape(variant.name)}"


def finding_item(finding: Finding) -> str:
    verdict = finding.verdict or "measured"
    badge = f'<span class="verdict {verdict.replace(" ", "-")}">{verdict.capitalize()}</span>'
    claim, colon, evidence = escape(finding.text).rpartition(": ")
    claim = f"<b>{claim}{colon}</b>" if verdict == "real" else claim + colon
    return f"<li>{badge} <span>{claim}{evidence}</span></li>"


def table_rows(result: BalanceResult) -> Iterator[str]:
    for key, figure in result.figures.items():
        cells = "".join(cell(each.figures.get(key), figure.is_share) for each in result.variants)
        yield f'<tr><th scope="row">{escape(figure.label)}</th>{cells}</tr>'


def cell(estimate: Estimate | None, is_share: bool) -> str:
    if estimate is None:
        return f"<td>{wording.NOTHING}</td>"
    value, span = wording.number(estimate.value, is_share), wording.span(estimate, is_share)
    return f"<td><b>{value}</b> <small>{span}</small></td>"


def plots_of(result: BalanceResult) -> Iterator[str]:
    from icetable.lab import plots  # it needs the extra

    is_alone = len(result.variants) == 1
    variants = [
        ("" if is_alone else ascii_uppercase[index], colour_of(index), variant)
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
        yield card("Win rate by seat", caption, plots.intervals(seats, is_share=True))
    lengths = plots.histograms([(letter, colour, v.lengths) for letter, colour, v in variants])
    yield card("Game length", "The share of games that took so many turns.", lengths)
    for key, figure in result.figures.items():
        marks = [
            plots.Mark(letter, estimate, colour, 1 / max(each.players, 2) if key == SKILL else None)
            for letter, colour, each in variants
            if (estimate := each.figures.get(key))
        ]
        # A figure with nothing to set it against is better read in the table.
        is_telling = len({mark.estimate for mark in marks}) > 1 or key == SKILL
        if is_telling and key not in NOT_PLOTTED and not key.startswith("seat_"):
            yield card(figure.label, CAPTIONS.get(key, ""), plots.intervals(marks, figure.is_share))


def card(title: str, caption: str, svg: str) -> str:
    described = svg.replace("<svg", f'<svg role="img" aria-label="{escape(title)}, plotted"', 1)
    words = f"<figcaption><h3>{escape(title)}</h3>{escape(caption)}</figcaption>"
    return f"<figure>{words}{described}</figure>"
