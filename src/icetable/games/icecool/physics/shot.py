"""One flick for Python callers: checked inputs, and plain values out."""

from collections.abc import Sequence
from math import dist
from numbers import Integral
from typing import NamedTuple, TypeAlias, cast

import numpy as np

from icetable.compiled.position import Grid
from icetable.compiled.rng import Stream
from icetable.core.errors import IllegalMove, SetupError
from icetable.core.text.words import quoted
from icetable.games.icecool.board import Board
from icetable.games.icecool.physics.body import BASE_RADIUS, PENGUINS
from icetable.games.icecool.physics.engine import Run, new_run, shoot
from icetable.games.icecool.physics.events import NOTHING, Kind
from icetable.games.icecool.physics.film import FRAME_RATE, Film, film_of
from icetable.games.icecool.physics.flick import HIGHEST, LOWEST, Flick, with_error
from icetable.games.icecool.physics.standing import floor_space
from icetable.games.icecool.physics.world import LONGEST_STEP, world_of

Point: TypeAlias = tuple[int, int]


class Event(NamedTuple):
    kind: Kind  # which says what a and b are
    penguin: int
    a: int = NOTHING
    b: int = NOTHING
    time: float = 0.0  # s


class Shot(NamedTuple):
    flick: Flick  # as it was made, with its error
    places: tuple[Point | None, ...]
    outside: tuple[bool, ...]
    events: tuple[Event, ...]
    film: Film | None


def simulate(
    board: Board,
    places: Sequence[Point | None],
    flicked: int,
    flick: Flick,
    rng: Stream | None = None,
    *,
    error: float = 1.0,
    film: bool = False,
    frame_rate: int = FRAME_RATE,
    longest_step: float = LONGEST_STEP,
) -> Shot:
    """Flick a penguin. A place of None is off the board. Without a stream there is no error."""
    check_places(board, places, flicked)
    check_flick(flick)
    made = Flick(*map(int, flick if rng is None else with_error(flick, rng, error)))
    run = new_run(frame_rate if film else 0)
    shoot(world_of(board, longest_step), run, *packed(places), int(flicked), made)
    rest = run.rest[: len(places)]
    return Shot(
        made,
        tuple(
            None if start is None else (int(end.x), int(end.y))
            for start, end in zip(places, rest, strict=True)
        ),
        tuple(bool(end.outside) for end in rest),
        events_of(run),
        film_of(run, board.boxes) if film else None,
    )


def packed(places: Sequence[Point | None]) -> tuple[Grid, int]:
    """The array of places and the set of present penguins, as `shoot` takes them."""
    array, present = np.zeros((PENGUINS, 2), np.int64), 0
    for penguin, place in enumerate(places):
        if place is not None:
            array[penguin] = place
            present |= 1 << penguin
    return cast(Grid, array), present


def events_of(run: Run) -> tuple[Event, ...]:
    return tuple(
        Event(Kind(e.kind), int(e.penguin), int(e.a), int(e.b), round(float(e.time), 3))
        for e in run.log[: run.totals[0].events]
    )


def can_stand(board: Board, place: Point, others: Sequence[Point | None] = ()) -> bool:
    """Whether a penguin there is inside the boxes, and overlaps no wall and none of the others."""
    return (
        board.room_at(*place) is not None
        and floor_space(list(board.boxes), *place) >= BASE_RADIUS
        and all(other is None or dist(place, other) >= 2 * BASE_RADIUS for other in others)
    )


def check_places(board: Board, places: Sequence[Point | None], flicked: int) -> None:
    if len(places) > PENGUINS:
        raise SetupError(f"there are at most {PENGUINS} penguins, not {len(places)}")
    if not 0 <= flicked < len(places) or places[flicked] is None:
        raise SetupError(f"penguin {flicked} is not on the board, so it cannot be flicked")
    for penguin, place in enumerate(places):
        if place is None:
            continue
        if len(place) != 2 or not all(isinstance(number, Integral) for number in place):
            raise SetupError(f"a place is two whole numbers, not {quoted(place)}")
        if not can_stand(board, place, places[:penguin]):
            raise SetupError(f"penguin {penguin} has no room to stand at {quoted(place)}")


def check_flick(flick: Flick) -> None:
    for name, value, lowest, highest in zip(Flick._fields, flick, LOWEST, HIGHEST, strict=True):
        if not isinstance(value, Integral) or not lowest <= value <= highest:
            allowed = f"a whole number from {lowest} to {highest}"
            raise IllegalMove(f"a flick's {name} is {allowed}, not {quoted(value)}")
