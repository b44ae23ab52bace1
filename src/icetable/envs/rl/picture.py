"""A spectator's board as a picture, for `render_mode="rgb_array"`."""

from functools import cache
from pathlib import Path
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray
from rich.cells import cell_len
from rich.console import Console
from rich.markup import render
from rich.style import Style
from rich.terminal_theme import MONOKAI

from icetable.core.extras import require
from icetable.core.state import State

FONT_PIXELS: Final = 20
CELL_WIDTH: Final = 12  # pixels
CELL_HEIGHT: Final = 24  # pixels
MARGIN: Final = 12  # pixels
LEAST_COLUMNS: Final = 80
SPARE_ROWS: Final = 4  # for a board that grows as the game goes on
BACKGROUND: Final = MONOKAI.background_color


def picture(state: State) -> NDArray[np.uint8]:
    """All of a game's pictures have one size, as a video needs. A larger board is scaled down."""
    images, drawing = require("PIL.Image", "rl"), require("PIL.ImageDraw", "rl")
    start = str(state.rewound(0)).split("\n")
    columns, rows = max(LEAST_COLUMNS, *map(cell_len, start)), len(start) + SPARE_ROWS
    console = Console(width=columns)
    lines = render(state.markup(None), emoji=False).wrap(console, columns)
    image = images.new("RGB", size_in_pixels(columns, max(rows, len(lines))), BACKGROUND)
    pen = drawing.Draw(image)
    for row, line in enumerate(lines):
        x, y = MARGIN, MARGIN + row * CELL_HEIGHT
        for text, style, _ in line.render(console):
            ink, paper = colours_of(style or Style())
            pen.rectangle((x, y, x + cell_len(text) * CELL_WIDTH, y + CELL_HEIGHT), paper)
            pen.text((x, y), text, ink, font())
            x += cell_len(text) * CELL_WIDTH
    return np.array(image.resize(size_in_pixels(columns, rows)))


def size_in_pixels(columns: int, rows: int) -> tuple[int, int]:
    return columns * CELL_WIDTH + 2 * MARGIN, rows * CELL_HEIGHT + 2 * MARGIN


def colours_of(style: Style) -> tuple[Any, Any]:
    ink = style.color.get_truecolor(MONOKAI) if style.color else MONOKAI.foreground_color
    paper = style.bgcolor.get_truecolor(MONOKAI, foreground=False) if style.bgcolor else BACKGROUND
    return (paper, ink) if style.reverse else (ink, paper)


@cache
def font() -> Any:
    """Matplotlib ships a monospaced font with box-drawing characters, and Pillow has none."""
    file = Path(require("matplotlib", "rl").get_data_path(), "fonts", "ttf", "DejaVuSansMono.ttf")
    fonts = require("PIL.ImageFont", "rl")
    return fonts.truetype(file, FONT_PIXELS, layout_engine=fonts.Layout.BASIC)  # in whole pixels
