"""Snowman Meltdown's board as text."""

from icetable.core.text.words import counted, seat_name
from icetable.games.snowman.comet import SIDE, SUIT_NAMES
from icetable.games.snowman.notation import SQUARE_NAMES
from icetable.games.snowman.view import SnowmanBoard

STYLES = dict(zip(SUIT_NAMES, ("bright_red", "grey62", "green3", "dodger_blue1"), strict=True))
AXIS_SIGNS = dict(zip(SUIT_NAMES, "│─╲╱", strict=True))
FIGURES_IN_A_LINE = 4
CELL_WIDTH = 13

Words = list[tuple[str, str]]  # each with its suit


def draw(board: SnowmanBoard) -> str:
    rule = "  +" + ("-" * CELL_WIDTH + "+") * SIDE
    lines = ["   " + " ".join(column.center(CELL_WIDTH) for column in "abcd").rstrip(), rule]
    for row in range(SIDE):
        cells = [cell(board, row * SIDE + column) for column in range(SIDE)]
        for index in range(max(2, *map(len, cells))):
            painted = (paint(c[index] if index < len(c) else []) for c in cells)
            lines.append(f"{row + 1 if index == 0 else ' '} |{'|'.join(painted)}|")
        lines.append(rule)
    for seat, player in enumerate(board["players"]):
        suit = player["suit"]
        line = f"[{STYLES[suit]}]{seat_name(seat)}  {suit:<6} ({suit[0].upper()})[/]"
        line += f"  height {player['height']:>2}  {counted(player['coins'], 'coin')}"
        line += f"  idle {player['idle']} of {board['idle_limit']}"
        if player["field"] is not None:
            line += f"  field (#) on {SQUARE_NAMES[player['field']]}"
        lines.append(line)
    walks = [offer for offer in board["offers"] if offer["kind"] == "move"]
    if any(walk["price"] for walk in walks):
        free = [walk["move"].removeprefix("move ") for walk in walks if not walk["price"]]
        lines.append(
            f"A move costs a coin, except: {', '.join(free)}"
            if free
            else "Every move costs a coin."
        )
    return "\n".join(lines)


def cell(board: SnowmanBoard, square: int) -> list[Words]:
    """A tile's name and axis, and under it each snowman as its suit's letter and its height."""
    if square >= len(board["tiles"]):
        return []
    tile, players = board["tiles"][square], board["players"]
    name = f"{AXIS_SIGNS[tile['suit']]} {tile['suit']} {tile['value']}"
    fields = [("#", player["suit"]) for player in players if player["field"] == square]
    figures = [
        (f"{(suit := players[snowman['seat']]['suit'])[0].upper()}{snowman['height']}", suit)
        for snowman in board["snowmen"]
        if snowman["square"] == square
    ] + fields
    starts = range(0, len(figures), FIGURES_IN_A_LINE)
    return [[(name, tile["suit"])], *(figures[n : n + FIGURES_IN_A_LINE] for n in starts)]


def paint(words: Words) -> str:
    padding = CELL_WIDTH - sum(len(word) + 1 for word, _ in words)
    return "".join(f" [{STYLES[suit]}]{word}[/]" for word, suit in words) + " " * padding
