"""A trajectory to animate, with the long wobble at its end replaced by a short one."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import Any, Final, NamedTuple, TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

from icetable.games.icecool.board.geometry import Box
from icetable.games.icecool.physics.body import BASE_RADIUS, BASE_RISE, PENGUINS, SPHERES
from icetable.games.icecool.physics.engine import Run
from icetable.games.icecool.physics.vectors import axis_of

FRAME_RATE: Final = 30  # a second
WOBBLE_REACH: Final = 22.0  # mm from the rest place, within which motion is only wobble
TOLERANCE: Final = 1.0  # mm of overlap, or of height above the floor, that nobody notices
SHORTEST_TRACK: Final = 0.2  # s
ENDING: Final = 0.5  # s
ROCKING_RATE: Final = 12.0  # rad/s, close to that of the simulated penguin

Frame: TypeAlias = tuple[float, float, float, float, float, float, float]
Array: TypeAlias = NDArray[np.float64]
Fade: TypeAlias = Callable[[Array, Array, float], Array]


class Film(NamedTuple):
    """The frames of each penguin that moves. All have the same number, from the flick at time 0.

    A frame is x, y, z, qx, qy, qz, qw in three.js's axes: x east, y up and z south. The point is
    the centre of the base sphere in mm, and the quaternion is its turn since the flick began.
    """

    frame_rate: int
    tracks: dict[int, list[Frame]]


class Track(NamedTuple):
    """One penguin's motion in the simulator's axes, with a row for each frame."""

    centres: Array
    turns: Array


def film_of(run: Run, boxes: Sequence[Box]) -> Film:
    totals, rate = run.totals[0], run.frame_rate
    poses = cast(Any, run.film)[: totals.frames * PENGUINS].reshape(-1, PENGUINS)
    goals = {
        penguin: np.array([place.x, place.y, resting_height(run, penguin)])
        for penguin, place in enumerate(run.rest)
        if place.moved
    }
    last_event = run.log[totals.events - 1].time if totals.events else 0.0
    length = max(
        int(max(last_event, SHORTEST_TRACK) * rate) + 2,
        *(frames_to_arrive(poses.centre[:, penguin], goal) for penguin, goal in goals.items()),
    )
    tracks = {}
    for penguin, goal in goals.items():
        track = Track(poses.centre[:length, penguin], poses.orientation[:length, penguin])
        last = ending(track, goal, rate, damped_swing)
        if enters_a_wall(last, boxes):
            last = ending(track, goal, rate, easing)
        tracks[penguin] = frames_of(track) + frames_of(last)
    return Film(int(rate), tracks)


def resting_height(run: Run, penguin: int) -> float:
    """One that is left on top of a wall stays up there."""
    if not run.bodies[penguin].aloft:
        return BASE_RADIUS
    return float(run.film[(run.totals[0].frames - 1) * PENGUINS + penguin].centre[2])


def frames_to_arrive(centres: Array, goal: Array) -> int:
    away = np.linalg.norm(centres - goal, axis=1) > WOBBLE_REACH
    in_the_air = np.abs(centres[:, 2] - goal[2]) > TOLERANCE
    last_away = int(np.flatnonzero(away | in_the_air).max(initial=0))
    return last_away + 3  # an ending carries on from the two frames after it


def frames_of(track: Track) -> list[Frame]:
    (x, y, z), (qx, qy, qz, qw) = track.centres.round(1).T, track.turns.round(3).T
    # Swapping two axes mirrors space, which reverses a rotation. Adding 0 turns -0.0 into 0.0.
    frames = np.column_stack([x, z, y, -qx, -qz, -qy, qw]) + 0.0
    return [tuple(frame) for frame in frames.tolist()]


def ending(track: Track, goal: Array, rate: float, fade: Fade) -> Track:
    """From the end of the track to upright at the goal."""
    recent = [max(len(track.centres) - 2, 0), -1]
    times = np.linspace(0, ENDING, ceil(ENDING * rate) + 1)[1:, None]
    centres = goal + fade(track.centres[recent] - goal, times, rate)
    centres[:, 2] = np.maximum(centres[:, 2], goal[2])
    leans, (before, twist) = leans_and_twists(track.turns[recent])
    slowing = (times - times**2 / (2 * ENDING))[:, 0]
    twists = twist + (twist - before) * rate * slowing
    return Track(centres, orientations(fade(leans, times, rate), twists))


def enters_a_wall(track: Track, boxes: Sequence[Box]) -> bool:
    axes, corners = np.column_stack(axis_of(tuple(track.turns.T))), np.array(boxes)
    for rise, radius in SPHERES:
        centres = (track.centres + (rise - BASE_RISE) * axes)[:, None]
        away = centres - np.clip(centres, corners[:, :3], corners[:, 3:])
        if np.linalg.norm(away, axis=2).min() < radius - TOLERANCE:
            return True
    return False


def easing(recent: Array, times: Array, rate: float) -> Array:
    """Go straight from the later of two frames to zero."""
    return cast(Array, recent[1] * (1 + np.cos(np.pi * times / ENDING)) / 2)


def damped_swing(recent: Array, times: Array, rate: float) -> Array:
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
