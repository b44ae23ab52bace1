"""A board in Rich's markup, as plain text or as HTML. Rich is imported on first use."""

from io import StringIO
from typing import Final

PAGE: Final = (
    '<pre style="color:{foreground};background:{background};width:fit-content;padding:1em;'
    'border-radius:8px;line-height:1.2;font-family:DejaVu Sans Mono,Menlo,Consolas,monospace">'
    "{code}</pre>"
)


def as_plain(markup: str) -> str:
    from rich.markup import render

    return render(markup, emoji=False).plain


def as_html(markup: str) -> str:
    from rich.console import Console
    from rich.markup import render
    from rich.terminal_theme import MONOKAI

    console = Console(file=StringIO(), record=True, force_jupyter=False)
    console.print(render(markup, emoji=False), soft_wrap=True, end="")
    return console.export_html(theme=MONOKAI, inline_styles=True, code_format=PAGE)
