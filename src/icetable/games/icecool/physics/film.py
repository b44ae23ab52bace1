"""A trajectory to animate, with the long wobble at its end replaced by a short one."""

from typing import Any, Final, NamedTuple, TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

from icetable.games.icecool.physics.body import BASE_RADIUS, PENGUINS
from icetable.games.icecool.physics.engine import Run

FRAME_RATE: Final = 30  # a second
WOBBLE_REACH: Final = 22.0  # mm from the rest place, within which motion is only wobble
SHORTEST_TAKE: Final = 0.2  # s
ENDING: Final = 0.5  # s
ROCKING_RATE: Final = 12.0  # rad/s, close to that of the simulated penguin

Frame: TypeAlias = tuple[float, float, float, float, float, float, float]
Array: TypeAlias = NDArray[np.float64]


class Film(NamedTuple):
    """The frames of each penguin that moves. All have the same number, from the flick at time 0.

    A frame is x, y, z, qx, qy, qz, qw in three.js's axes: x east, y up and z south. The point is
    the centre of the base sphere in mm, and the quaternion is its turn since the flick began.
    """

    frame_rate: int
    tracks: dict[int, list[Frame]]


def film_of(run: Run) -> Film:
    tally, rate = run.tally[0], run.frame_rate
    poses = cast(Any, run.film)[: tally.frames * PENGUINS].reshape(-1, PENGUINS)
    goals = {
        penguin: np.array([place.x, place.y, resting_height(run, penguin)])
        for penguin, place in enumerate(run.rest)
        if place.moved
    }
    last_event = run.log[tally.events - 1].time if tally.events else 0.0
    length = max(
        int(max(last_event, SHORTEST_TAKE) * rate) + 2,
        *(frames_to_arrive(poses.centre[:, penguin], goal) for penguin, goal in goals.items()),
    )
    tracks = {
        penguin: track(
            poses.centre[:length, penguin], poses.orientation[:length, penguin], goal, rate
        )
        for penguin, goal in goals.items()
    }
    return Film(int(rate), tracks)


def resting_height(run: Run, penguin: int) -> float:
    """One that is left on top of a wall stays up there."""
    if not run.bodies[penguin].aloft:
        return BASE_RADIUS
    return float(run.film[(run.tally[0].frames - 1) * PENGUINS + penguin].centre[2])


def frames_to_arrive(centres: Array, goal: Array) -> int:
    away = np.linalg.norm(centres - goal, axis=1) > WOBBLE_REACH
    in_the_air = np.abs(centres[:, 2] - goal[2]) > 1
    return int(np.flatnonzero(away | in_the_air).max(initial=0)) + 3


def track(centres: Array, turns: Array, goal: Array, rate: float) -> list[Frame]:
    recent = [max(len(centres) - 2, 0), -1]
    leans, twists = leans_and_twists(turns[recent])
    times = np.linspace(0, ENDING, round(ENDING * rate) + 1)[1:, None]
    last_centres = goal + dying_swing(centres[recent] - goal, times, rate)
    last_centres[:, 2] = np.maximum(last_centres[:, 2], goal[2])
    slowing = times - times**2 / (2 * ENDING)
    last_twists = twists[1] + (twists[1] - twists[0]) * rate * slowing[:, 0]
    last_turns = orientations(dying_swing(leans, times, rate), last_twists)
    x, y, z = np.vstack([centres, last_centres]).round(1).T
    qx, qy, qz, qw = np.vstack([turns, last_turns]).round(3).T
    # Swapping two axes mirrors space, which reverses a rotation. Adding 0 turns -0.0 into 0.0.
    frames = np.column_stack([x, z, y, -qx, -qz, -qy, qw]) + 0.0
    return [tuple(frame) for frame in frames.tolist()]


def dying_swing(recent: Array, times: Array, rate: float) -> Array:
    """Carry on from two frames at the same speed, swinging about zero and ending on it."""
    velocity, angles = (recent[1] - recent[0]) * rate, ROCKING_RATE * times
    swing = recent[1] * np.cos(angles) + velocity / ROCKING_RATE * np.sin(angles)
    return cast(Array, swing * (1 - times / ENDING) ** 1.5)


def leans_and_twists(turns: Array) -> tuple[Array, Array]:
    """Each orientation as a twist about the vertical, and then a lean as a rotation vector."""
    x, y, z, w = turns.T
    half_twists = np.unwrap(np.arctan2(z, w))
    cos, sin = np.cos(half_twists), np.sin(half_twists)
    half_leans = np.arctan2(np.hypot(x, y), np.hypot(z, w))
    leans = np.column_stack([x * cos - y * sin, x * sin + y * cos])
    return leans * (2 / np.sinc(half_leans / np.pi))[:, None], 2 * half_twists


def orientations(leans: Array, twists: Array) -> Array:
    half_leans = np.linalg.norm(leans, axis=1) / 2
    (x, y), w = leans.T * np.sinc(half_leans / np.pi) / 2, np.cos(half_leans)
    cos, sin = np.cos(twists / 2), np.sin(twists / 2)
    return np.column_stack([x * cos + y * sin, y * cos - x * sin, w * sin, w * cos])
