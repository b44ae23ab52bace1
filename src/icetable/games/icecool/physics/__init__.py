"""The penguin simulator. `docs/physics.md` describes the model.

Python calls `simulate`. Compiled code calls `shoot`, with a `World` and a `Run` of its own.
"""

from icetable.games.icecool.physics.body import PENGUINS
from icetable.games.icecool.physics.engine import Run, new_run, shoot
from icetable.games.icecool.physics.events import Kind
from icetable.games.icecool.physics.film import Film
from icetable.games.icecool.physics.flick import DEAD_ZONE, Flick, with_error
from icetable.games.icecool.physics.shot import (
    Event,
    Point,
    Shot,
    can_stand,
    check_flick,
    events_of,
    packed,
    simulate,
)
from icetable.games.icecool.physics.world import World, world_of

__all__ = [
    "DEAD_ZONE",
    "PENGUINS",
    "Event",
    "Film",
    "Flick",
    "Kind",
    "Point",
    "Run",
    "Shot",
    "World",
    "can_stand",
    "check_flick",
    "events_of",
    "new_run",
    "packed",
    "shoot",
    "simulate",
    "with_error",
    "world_of",
]
