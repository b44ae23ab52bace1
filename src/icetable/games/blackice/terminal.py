"""Black ICE's board as text."""

from icetable.core.text.words import seat_name
from icetable.games.blackice.notation import COLOUR_NAMES
from icetable.games.blackice.view import BlackIceBoard, BlackIceDie

SHADES = (
    "bright_red",
    "yellow3",
    "green3",
    "dodger_blue1",
    "dark_orange",
    "purple",
    "cyan2",
    "hot_pink",
)
STYLES = dict(zip(COLOUR_NAMES, SHADES, strict=True))
CELL_WIDTH = 9


def draw(board: BlackIceBoard) -> str:
    locks = board["locks"]
    rows = [
        row("", [str(number + 1) for number in range(len(locks))]),
        row("Locks", [lock["code"] or "?" for lock in locks]),
        row("Seen by", [",".join(str(s + 1) for s in lock["peeked_by"]) or "-" for lock in locks]),
        *(
            row(f"{seat_name(seat)} keys", [colour or "." for colour in keys])
            for seat, keys in enumerate(board["keys"])
        ),
    ]
    if dice := [die_text(die) for die in board["dice"] if not die["spent"]]:
        rows.append(row("Dice", [", ".join(dice)]))
    return "\n".join(rows)


def row(label: str, cells: list[str]) -> str:
    painted = (f"[{STYLES.get(cell, 'default')}]{cell:<{CELL_WIDTH}}[/]" for cell in cells)
    return f"{label:<13}{''.join(painted)}"


def die_text(die: BlackIceDie) -> str:
    return f"{die['face']} (wild for now: {die['null']})" if die["null"] else die["face"]
