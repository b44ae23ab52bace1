"""How often a flick passes a door in ICECOOL2: `python -m benchmarks.strength.doors`."""

from math import cos, radians, sin
from random import Random

import icetable
from benchmarks.strength.newcomers import AIM_DEGREES
from icetable.core.seeds import new_rng
from icetable.games.icecool.physics import Flick, Kind, simulate
from icetable.games.icecool.practice import SCHOOL

DOOR_TRIES = 20
NEWCOMER_TRIES = 1000
# Seat 2 stands 15 cm from the door with their last fish.
BEFORE_A_DOOR = """game: icecool
tournament: true
place 230 500
flick 90 30; landed 2 door 3-5, 2 door 2-4, 2 at 445 200
flick 0 1; landed"""


def door_passes(level: str) -> int:
    passes = 0
    for seed in range(DOOR_TRIES):
        state = icetable.replay(BEFORE_A_DOOR)
        state.play(icetable.new_bot(level, seed).choose(state))
        state.apply(state.sample(new_rng(seed)))
        passes += "2 door 2-3" in state.history[-1]
    return passes


def newcomer_passes() -> float:
    """From 8 to 13 cm before a fish door, up to 30° off its axis, with a loose aim and power."""
    source, rng, passes = Random(0), new_rng(0), 0
    door = next(door for door in SCHOOL.doors if door.rooms == (1, 2))
    for _ in range(NEWCOMER_TRIES):
        distance, angle = source.uniform(80, 130), source.uniform(-30, 30)
        x, y = door.x + distance * sin(radians(angle)), door.y - distance * cos(radians(angle))
        aim = round(10 * (180 + angle + source.gauss(0, AIM_DEGREES)))
        shot = simulate(SCHOOL, [(round(x), round(y))], 0, Flick(aim, source.randint(22, 45)), rng)
        passes += any(e.kind == Kind.DOOR and SCHOOL.doors[e.a] == door for e in shot.events)
    return passes / NEWCOMER_TRIES


def main() -> None:
    print(f"The hard bot passed a door 15 cm ahead {door_passes('hard')} times in {DOOR_TRIES}.")
    print(f"A newcomer's flick at a near door passed it {newcomer_passes():.0%} of the time.")


if __name__ == "__main__":
    main()
