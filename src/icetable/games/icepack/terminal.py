"""Ice Pack's board as text."""

from icetable.core.text.words import seat_name
from icetable.games.icepack.patterns import CELLS, COLUMNS, ROWS
from icetable.games.icepack.view import IcePackBoard, IcePackSheet

DIE_LOOKS = {None: ("cyan", " "), 0: ("dark_orange", "a"), 1: ("medium_purple1", "b")}
NAME_WIDTH = 27
CIRCLES_WIDTH = 14


def draw(board: IcePackBoard) -> str:
    dice = dict.fromkeys(range(CELLS), " . ")
    for die in board["dice"]:
        style, letter = DIE_LOOKS[die["owner"]]
        dice[die["place"]] = f"[bold {style}] {die['value']}{letter}[/]"
    turn = f"turn {board['turn']}" + (f" of {board['turns']}" if board["turns"] else "")
    lines = [f"      1   2   3    {turn}"]
    for row in range(ROWS):
        lines.append(f"  {row + 1} |{'|'.join(dice[row * COLUMNS + c] for c in range(COLUMNS))}|")
    if board["super_packed"]:
        lines[-1] += "  every pattern must touch this row"
    lines.append("     1,4 2,5 3,6   where doubles send the third die")
    lines.append("Hand " + " ".join(dice[place] for place in sorted(dice) if place >= CELLS))
    return "\n".join([*lines, "", *sheet_lines(board)])


def sheet_lines(board: IcePackBoard) -> list[str]:
    sheets = board["sheets"]
    rows = [("", [seat_name(seat) for seat in range(len(sheets))])]
    for index, pattern in enumerate(board["patterns"]):
        cells = [circles(pattern["circles"], sheet["marks"][index]) for sheet in sheets]
        rows.append((f"{index + 1} {pattern['name']}", cells))
    rows.append(("changes left", [str(sum(sheet["changes"])) for sheet in sheets]))
    if len(sheets) > 1:
        rows.append(("bonuses", [str(sheet["bonuses"]) for sheet in sheets]))
    if sheets[0]["goal"]:
        rows.append(("goal in tiers 1, 2, 3", list(map(goal, sheets))))
    rows.append(("score", [str(sheet["score"]) for sheet in sheets]))
    return [
        (label.ljust(NAME_WIDTH) + "".join(cell.ljust(CIRCLES_WIDTH) for cell in cells)).rstrip()
        for label, cells in rows
    ]


def circles(points: list[int], filled: int) -> str:
    return " ".join(["x"] * filled + list(map(str, points[filled:])))


def goal(sheet: IcePackSheet) -> str:
    return " ".join(f"{made}/{needed}" for made, needed in sheet["goal"])
