"""Many flicks in one compiled loop."""

from typing import Final, NamedTuple

import numpy as np

from icetable.compiled.bitset import has, only
from icetable.compiled.jit import compiled, rule
from icetable.compiled.structs import Rows
from icetable.games.icecool.physics.engine import Run, begin, in_lane, move_until_one_rests
from icetable.games.icecool.physics.events import Kind
from icetable.games.icecool.physics.flick import Flick, impulse_of, with_error
from icetable.games.icecool.physics.world import World

LANES: Final = 3
LOG_COLUMNS: Final = 5
OFF_THE_BOARD: Final = -1  # as x and y


class Starts(NamedTuple):
    """As `shoot` takes them. Each array has a row for each flick, or one row for them all."""

    places: Rows
    present: Rows
    flicked: Rows
    rngs: Rows


class Shots(NamedTuple):
    """What flicks did. Each array has a row for each flick, and then one for each seat."""

    flicks: Rows
    """Direction, power, side and height, as made: with their error. These are not by seat."""
    places: Rows
    """Where the penguin came to rest: x and y in mm, or -1 and -1 if it is not on the board."""
    outside: Rows
    """It left the boxes."""
    bounced: Rows
    jumped: Rows
    doors: Rows
    """`doors[flick, seat, door]`: it went through that door, as the board numbers them."""
    touches: Rows
    """`touches[flick, seat, other]`"""


def blank_shots(flicks: Rows, players: int, doors: int) -> Shots:
    count = len(flicks)
    return Shots(
        flicks,
        places=np.zeros((count, players, 2), np.int64),
        outside=np.zeros((count, players), bool),
        bounced=np.zeros((count, players), bool),
        jumped=np.zeros((count, players), bool),
        doors=np.zeros((count, players, doors), bool),
        touches=np.zeros((count, players, players), bool),
    )


@compiled
def shoot_all(
    world: World,
    starts: Starts,
    shots: Shots,
    error: float,
    run: Run,
    log: Rows,
    start: int,
    stop: int,
) -> int:
    """Shoot a span of `shots.flicks`, fill in their blank rows, and say how long the log is.

    Unless `log` is empty, it gets each event's row, kind, penguin, a and b.
    """
    row, under_way, logged = start, 0, 0
    while row < stop or under_way:
        for lane in range(len(run.lanes)):
            if row < stop and not run.lanes[lane].is_moving:
                begin_row(world, starts, shots, error, in_lane(run, lane), row)
                run.lanes[lane].row = row
                row, under_way = row + 1, under_way | only(lane)
        move_until_one_rests(world, run)
        for lane in range(len(run.lanes)):
            if has(under_way, lane) and not run.lanes[lane].is_moving:
                one, done = in_lane(run, lane), run.lanes[lane].row
                note_places(one, starts.present[done % len(starts.present)], shots, done)
                note_events(one, shots, done)
                if len(log):
                    logged += copy_log(one, log[logged:], done)
                under_way &= ~only(lane)
    return logged


@rule
def begin_row(world: World, starts: Starts, shots: Shots, error: float, run: Run, row: int) -> None:
    controls, start = shots.flicks[row], row % len(starts.places)
    flick = Flick(controls[0], controls[1], controls[2], controls[3])
    if error:
        flick = with_error(flick, starts.rngs[row % len(starts.rngs)], error)
        controls[0], controls[1], controls[2], controls[3] = flick
    places, present, flicked = starts.places[start], starts.present[start], starts.flicked[start]
    begin(world, run, places, present, flicked, impulse_of(flick))


@rule
def copy_log(run: Run, log: Rows, row: int) -> int:
    for index in range(run.totals[0].events):
        event, entry = run.log[index], log[index]
        entry[0], entry[1], entry[2], entry[3], entry[4] = (
            row,
            event.kind,
            event.penguin,
            event.a,
            event.b,
        )
    return run.totals[0].events


@rule
def note_places(run: Run, present: int, shots: Shots, row: int) -> None:
    for seat in range(shots.places.shape[1]):
        rest, is_present = run.rest[seat], has(present, seat)
        shots.outside[row, seat] = is_present and rest.outside
        stands = is_present and not rest.outside
        shots.places[row, seat, 0] = rest.x if stands else OFF_THE_BOARD
        shots.places[row, seat, 1] = rest.y if stands else OFF_THE_BOARD


@rule
def note_events(run: Run, shots: Shots, row: int) -> None:
    for index in range(run.totals[0].events):
        event = run.log[index]
        seat = event.penguin
        if event.kind == Kind.DOOR:
            shots.doors[row, seat, event.a] = True
        elif event.kind == Kind.TOUCH:
            shots.touches[row, seat, event.a] = shots.touches[row, event.a, seat] = True
        elif event.kind == Kind.WALL:
            shots.bounced[row, seat] = True
        elif event.kind == Kind.JUMP:
            shots.jumped[row, seat] = True
