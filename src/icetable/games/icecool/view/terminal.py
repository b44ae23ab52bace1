"""ICECOOL2's board as a text map."""

from collections.abc import Iterator
from itertools import product

from rich.markup import escape

from icetable.core.text.words import counted, seat_name
from icetable.games.icecool.view.seat_view import IceCoolBoard, IceCoolCard, IceCoolPlan

COLUMNS, ROWS = 54, 22  # at most
STYLES = ("dark_orange", "medium_purple1", "cyan3", "hot_pink")
HOW_TO_TYPE = {
    None: [],
    "place": ["Type place X Y, in millimetres, inside room 2's orange line."],
    "flick": [
        "Type flick DIRECTION POWER: degrees clockwise from north (90 is east), and 1 to 100.",
        "Each unit of power is about 9 mm. Add side -100..100 to curve, or height 100 to jump.",
    ],
}


def draw(board: IceCoolBoard) -> str:
    plan = board["plan"]
    rooms = ", ".join(f"{n + 1} {escape(room['name'])}" for n, room in enumerate(plan["rooms"]))
    doors = ", ".join(
        f"{door_name(plan, n)} at {d['x']} {d['y']}" for n, d in enumerate(plan["doors"])
    )
    task = f", task: {board['task']}" if board["task"] else ""
    return "\n".join(
        [
            f"Round {board['round']} of {board['rounds']}{task}",
            *map_of(board),
            f"Rooms: {rooms}",
            f"Doors: {doors}",
            *(player_line(board, seat) for seat in range(len(board["players"]))),
            *HOW_TO_TYPE[board["open"]],
        ]
    )


def map_of(board: IceCoolBoard) -> list[str]:
    plan = board["plan"]
    cells = dict(walls_of(plan))
    for number, room in enumerate(plan["rooms"]):
        column, row = cell_at(plan, room["x0"], room["y0"])
        cells[column + 2, row + 1] = f"[dim]{number + 1}[/]"
    cells[cell_at(plan, *plan["circle"][:2])] = "[red]O[/]"
    for door in (plan["doors"][door] for player in board["players"] for door in player["fish"]):
        cells[cell_at(plan, door["x"], door["y"])] = "[yellow3]f[/]"
    for seat, player in enumerate(board["players"]):
        if player["place"]:
            cells[cell_at(plan, *player["place"])] = (
                f"[bold reverse {STYLES[seat]}]{'ABCD'[seat]}[/]"
            )
    rows = range(max(row for _, row in cells) + 1)
    return ["".join(cells.get((c, row), " ") for c in range(COLUMNS + 1)).rstrip() for row in rows]


def cell_at(plan: IceCoolPlan, x: float, y: float) -> tuple[int, int]:
    size = max(max(room["x1"], room["y1"]) for room in plan["rooms"])
    return round(x * COLUMNS / size), round(y * ROWS / size)


def walls_of(plan: IceCoolPlan) -> Iterator[tuple[tuple[int, int], str]]:
    for x0, y0, z0, x1, y1, _ in plan["boxes"]:
        half = min(x1 - x0, y1 - y0) / 2  # of its thickness: a wall is drawn along its middle
        left, top = cell_at(plan, x0 + half, y0 + half)
        right, bottom = cell_at(plan, x1 - half, y1 - half)
        for cell in product(range(left, right + 1), range(top, bottom + 1)) if z0 == 0 else ():
            yield cell, "-" if x1 - x0 > y1 - y0 else "|"


def door_name(plan: IceCoolPlan, door: int) -> str:
    return "-".join(str(room + 1) for room in plan["doors"][door]["rooms"])


def player_line(board: IceCoolBoard, seat: int) -> str:
    player = board["players"][seat]
    facts = ["Catcher" if seat == board["catcher"] else "Runner"]
    if player["place"]:
        facts.append("at {} {}".format(*player["place"]))
    if player["fish"]:
        facts.append(f"fish on {' '.join(door_name(board['plan'], d) for d in player['fish'])}")
    if player["catches"]:
        facts.append("ID taken")
    facts.append(f"{counted(player['points'], 'point')} shown")
    hand = player["hand"]
    facts.append(f"face down: {' '.join(map(card_name, hand)) if hand else player['face_down']}")
    return f"[{STYLES[seat]}]{seat_name(seat)} ({'ABCD'[seat]})[/] {', '.join(facts)}"


def card_name(card: IceCoolCard) -> str:
    return f"({card['value']} {card['task']})" if card["task"] else f"({card['value']})"
