"""A player's controls, their random error, and the horizontal impulse that they stand for."""

from math import cos, floor, radians, sin, sqrt
from typing import Final, NamedTuple

from icetable.compiled.jit import rule
from icetable.compiled.rng import WORD_MASK, Stream, next_word

FULL_TURN: Final = 3600  # tenths of a degree
FULL: Final = 100  # the top of the ranges of power, side and height
DEAD_ZONE: Final = 10  # of side, either way. Half a millimetre off centre would already curve.

SLIDE_HEIGHT: Final = 10.0  # mm, level with the centre of mass
JUMP_HEIGHT: Final = 33.0  # mm
# A slide's length goes with the square of its speed, so that square is what power adds to.
SQUARED_SPEED_AT_NO_POWER: Final = 40_000.0  # mm²/s²
SQUARED_SPEED_PER_POWER: Final = 45_000.0  # mm²/s²
JUMP_SPEED_AT_NO_POWER: Final = 470.0  # mm/s
JUMP_SPEED_PER_POWER: Final = 4.4  # mm/s
# How much a penguin curves depends on its twist, which is offset × speed. It grows over this
# range, and beyond it a faster twist holds the penguin up and widens the curve again.
LEAST_TWIST: Final = 550.0  # mm²/s
MOST_TWIST: Final = 1600.0  # mm²/s
NARROWEST_OFFSET: Final = 0.4  # mm: a hard flick nearer the middle may curve either way
WIDEST_OFFSET: Final = 5.0  # mm
GLANCING_LOSS: Final = 0.3  # of the speed at full side, so that a curve fits into a room

# Standard deviations of the error that every flick gets.
DIRECTION_ERROR: Final = 12.0  # tenths of a degree
POWER_ERROR: Final = 0.03  # of the power
SIDE_ERROR: Final = 3.0
HEIGHT_ERROR: Final = 1.5


class Flick(NamedTuple):
    direction: int  # tenths of a degree clockwise from north, 0 to 3599
    power: int  # 1 to 100
    side: int = 0  # -100 curves left the most, and 100 right
    height: int = 0  # 0 slides, and 100 jumps


LOWEST: Final = Flick(0, 1, -FULL, 0)
HIGHEST: Final = Flick(FULL_TURN - 1, FULL, FULL, FULL)


class Impulse(NamedTuple):
    """A horizontal impulse on an upright penguin."""

    east: float  # the direction, as a unit vector
    south: float
    speed: float  # mm/s: the impulse over the mass
    offset: float  # mm to the right of the middle
    height: float  # mm above the floor


@rule
def impulse_of(flick: Flick) -> Impulse:
    bearing, lift = radians(flick.direction / 10), flick.height / FULL
    curve = max(abs(flick.side) - DEAD_ZONE, 0) / (FULL - DEAD_ZONE)
    straight = sqrt(SQUARED_SPEED_AT_NO_POWER + SQUARED_SPEED_PER_POWER * flick.power)
    sliding = straight * (1 - GLANCING_LOSS * curve)
    jumping = JUMP_SPEED_AT_NO_POWER + JUMP_SPEED_PER_POWER * flick.power
    # The harmonic mean stays near the lower speed, which keeps middling hits inside the boxes.
    speed = 1 / ((1 - lift) / sliding + lift / jumping)
    least_twist = max(LEAST_TWIST, NARROWEST_OFFSET * straight)
    twist = least_twist * (MOST_TWIST / least_twist) ** curve if curve > 0 else 0.0
    offset = min(twist / speed, WIDEST_OFFSET) * (1 if flick.side > 0 else -1)
    height = SLIDE_HEIGHT + lift * (JUMP_HEIGHT - SLIDE_HEIGHT)
    return Impulse(sin(bearing), -cos(bearing), speed, offset, height)


@rule
def with_error(flick: Flick, rng: Stream, amount: float) -> Flick:
    """The flick as a finger makes it. A straight flick stays straight, and a slide stays low."""
    direction = with_noise(flick.direction, DIRECTION_ERROR * amount, rng) % FULL_TURN
    power = with_noise(flick.power, POWER_ERROR * flick.power * amount, rng)
    side = min(max(with_noise(abs(flick.side), SIDE_ERROR * amount, rng), DEAD_ZONE + 1), FULL)
    height = min(max(with_noise(flick.height, HEIGHT_ERROR * amount, rng), 0), FULL)
    return Flick(
        direction,
        min(max(power, 1), FULL),
        flick.side if abs(flick.side) <= DEAD_ZONE else side if flick.side > 0 else -side,
        height if flick.height > 0 else 0,
    )


@rule
def with_noise(value: int, deviation: float, rng: Stream) -> int:
    """Three even draws add up to a bell curve that ends at three deviations."""
    draws = (next_word(rng) + next_word(rng) + next_word(rng)) / WORD_MASK
    return floor(value + (2 * draws - 3) * deviation + 0.5)
