"""IceDice's board as text."""

from icetable.core.text.words import seat_name
from icetable.games.icedice.notation import COLOUR_FACES, COLOUR_NAMES, SIZE_FACES
from icetable.games.icedice.view import IceDiceBoard

STYLES = ("bright_red", "dodger_blue1", "green3", "yellow3", "grey62")
LETTERS = "SML"


def draw(board: IceDiceBoard) -> str:
    width = max(8, len(LETTERS) * len(board["vaults"]) + 2)

    def row(label: str, cells: list[str], note: str = "") -> str:
        painted = (f"[{s}]{cell or '.':<{width}}[/]" for s, cell in zip(STYLES, cells, strict=True))
        return f"{label:<9}{''.join(painted)}{note}"

    counter = ["" if size is None else LETTERS[size] for size in board["counter"]]
    rows = [
        row("", list(COLOUR_NAMES)),
        row("Bank", list(map(pieces, board["bank"]))),
        row("Counter", counter, f"{board['bust_chance']:.0%} to bust"),
    ]
    for seat, vault in enumerate(board["vaults"]):
        trees = f"trees: {board['trees'][seat]} of {board['trees_to_win']}"
        rows.append(row(seat_name(seat), list(map(pieces, vault)), trees))
    if board["colour_face"] is not None and board["size_face"] is not None:
        colour, size = COLOUR_FACES[board["colour_face"]], SIZE_FACES[board["size_face"]]
        rows.append(f"Dice     {colour} {size}")
    return "\n".join(rows)


def pieces(counts: list[int]) -> str:
    return "".join(letter * count for letter, count in zip(LETTERS, counts, strict=True))
