"""Connect Four, as a game from outside the package.

ICETABLE_GAMES=examples.connect_four icetable play connect_four
"""

from itertools import product
from typing import Annotated, Final

from icetable.authoring import (
    NOBODY,
    WIDE,
    About,
    Area,
    Cube,
    Encoding,
    Ints,
    Moves,
    Notation,
    Position,
    Rules,
    Squares,
    Symmetry,
    finish,
    form,
    has,
    move_of,
    numbers,
    offer,
    only,
    parts,
    piece,
    players_option,
    rule,
    seat_after,
    square,
    text_game,
    write_set,
)

PLAYERS: Final = 2
COLUMNS: Final = 7
ROWS: Final = 6
DROP: Final = 0  # the only kind of step. Its detail is a column.


def line_of(south: int, east: int) -> tuple[int, int]:
    """How far apart a line's squares are in reading order, and where a line of four can start."""
    starts = (
        only(row * COLUMNS + column)
        for row, column in product(range(ROWS), range(COLUMNS))
        if row + 3 * south < ROWS and 0 <= column + 3 * east < COLUMNS
    )
    return south * COLUMNS + east, sum(starts)


LINES: Final = (line_of(0, 1), line_of(1, -1), line_of(1, 0), line_of(1, 1))

GUIDE: Final = """\
Take turns to drop a disc into a column. The first with **four in a line** wins: across, down or
on a slant. A full board is a draw.
"""


class Board(Position):
    discs: Annotated[Ints, PLAYERS, WIDE]  # for each seat, a set of squares
    heights: Annotated[Ints, COLUMNS]


def set_up(board: Board) -> None:
    board.turn = 1


@rule
def square_at(row: int, column: int) -> int:
    return row * COLUMNS + column


def legal(board: Board, moves: Moves) -> None:
    for column in range(COLUMNS):
        if board.heights[column] < ROWS:
            offer(moves, move_of(DROP, column))


def apply(board: Board, move: int) -> None:
    _, column, _, _ = parts(move)
    board.heights[column] += 1
    board.discs[board.player] |= only(square_at(ROWS - board.heights[column], column))
    if has_four(board.discs[board.player]):
        finish(board, only(board.player))
    elif board.turn == ROWS * COLUMNS:
        finish(board, NOBODY)
    else:
        board.turn += 1
        board.player = board.to_move = seat_after(board, board.player)


@rule
def has_four(discs: int) -> bool:
    """Shifting a set moves all its squares at once. A four is a pair of pairs."""
    fours = 0
    for stride, starts in LINES:
        pairs = discs & discs >> stride
        fours |= pairs & pairs >> 2 * stride & starts
    return fours != 0


def score(board: Board, seat: int) -> int:
    return 1 if has(board.winners, seat) else 0


COLUMN_NAMES: Final = numbers(COLUMNS)
NOTATION = Notation(form(DROP, "drop {}", COLUMN_NAMES))


def draw(board: Board, seat: int | None) -> str:
    def disc_on(place: int) -> str:
        return "X" if has(board.discs[0], place) else "O" if has(board.discs[1], place) else "."

    rows = [[disc_on(square_at(row, column)) for column in range(COLUMNS)] for row in range(ROWS)]
    return "\n".join(map(" ".join, [*rows, COLUMN_NAMES]))


def layout(board: Board, seat: int | None) -> list[Area]:
    things = []
    for place in range(ROWS * COLUMNS):
        owners = [owner for owner in range(PLAYERS) if has(board.discs[owner], place)]
        things.append(piece(owners[0]) if owners else square(moves=move_of(DROP, place % COLUMNS)))
    return [Area("", things, columns=COLUMNS)]


class Seen:
    discs: Annotated[Cube, PLAYERS, ROWS, COLUMNS]  # the observer's own, then the other's


def observe(board: Board, seat: int, seen: Seen) -> None:
    write_set(seen.discs[0], board.discs[seat])
    write_set(seen.discs[1], board.discs[seat_after(board, seat)])


MIRROR: Final = Symmetry(
    "mirror",
    [square_at(row, column) for row in range(ROWS) for column in reversed(range(COLUMNS))],
    lambda move: move_of(DROP, COLUMNS - 1 - parts(move)[1]),
)
SQUARES: Final = Squares(ROWS, COLUMNS, {"discs": 1}, [MIRROR])

RULES = Rules(
    Board,
    most_moves=COLUMNS,
    set_up=set_up,
    legal=legal,
    apply=apply,
    score=score,
    encoding=Encoding(Seen, observe, actions=NOTATION.moves(), squares=SQUARES),
)

GAME = text_game(
    "connect_four",
    About("Connect Four", pitch="Drop discs, and be the first with four in a line.", guide=GUIDE),
    options=(players_option(PLAYERS, PLAYERS),),
    rules=RULES,
    notation=NOTATION,
    draw=draw,
    layout=layout,
)
