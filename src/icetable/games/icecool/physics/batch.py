"""Many flicks in one compiled loop, each from its own start and with its own random stream."""

from typing import Final, NamedTuple

from icetable.compiled.bitset import has
from icetable.compiled.jit import compiled, rule
from icetable.compiled.structs import Rows
from icetable.games.icecool.physics.engine import Run, shoot
from icetable.games.icecool.physics.events import Kind
from icetable.games.icecool.physics.flick import Flick, with_error
from icetable.games.icecool.physics.world import World

OFF_THE_BOARD: Final = -1  # as x and y


class Starts(NamedTuple):
    """A row of each array for each flick, as `shoot` takes them."""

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


@compiled
def shoot_all(
    world: World, starts: Starts, shots: Shots, error: float, run: Run, start: int, stop: int
) -> None:
    """Shoot a span of `shots.flicks`, and fill in their blank rows."""
    for row in range(start, stop):
        controls = shots.flicks[row]
        flick = Flick(controls[0], controls[1], controls[2], controls[3])
        made = with_error(flick, starts.rngs[row], error)
        controls[0], controls[1], controls[2], controls[3] = made
        shoot(world, run, starts.places[row], starts.present[row], starts.flicked[row], made)
        note_places(run, starts.present[row], shots, row)
        note_events(run, shots, row)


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
