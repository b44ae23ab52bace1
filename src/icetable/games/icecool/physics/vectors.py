"""Vectors and quaternions as tuples, which compiled code keeps in registers."""

from math import sqrt
from typing import Final, TypeAlias

from icetable.compiled.intrinsics import multiply_add
from icetable.compiled.jit import rule

Vector: TypeAlias = tuple[float, float, float]
Quaternion: TypeAlias = tuple[float, float, float, float]  # x, y, z, w
Floats: TypeAlias = list[float]  # a vector or quaternion as it is stored in a struct

ZERO: Final = (0.0, 0.0, 0.0)
UP: Final = (0.0, 0.0, 1.0)


@rule
def get(stored: Floats) -> Vector:
    return stored[0], stored[1], stored[2]


@rule
def put(stored: Floats, a: Vector) -> None:
    stored[0], stored[1], stored[2] = a


@rule
def plus(a: Vector, b: Vector, times: float) -> Vector:
    """a + b × times"""
    return (
        multiply_add(b[0], times, a[0]),
        multiply_add(b[1], times, a[1]),
        multiply_add(b[2], times, a[2]),
    )


@rule
def scaled(a: Vector, times: float) -> Vector:
    return a[0] * times, a[1] * times, a[2] * times


@rule
def dot(a: Vector, b: Vector) -> float:
    return multiply_add(a[2], b[2], multiply_add(a[1], b[1], a[0] * b[0]))


@rule
def cross(a: Vector, b: Vector) -> Vector:
    return (
        multiply_add(a[1], b[2], -a[2] * b[1]),
        multiply_add(a[2], b[0], -a[0] * b[2]),
        multiply_add(a[0], b[1], -a[1] * b[0]),
    )


@rule
def capped(a: Vector, longest: float) -> Vector:
    squared = dot(a, a)
    if squared <= longest * longest:
        return a
    return scaled(scaled(a, longest / squared), sqrt(squared))  # neither waits for the other


@rule
def turned(q: Quaternion, rotation: Vector) -> Quaternion:
    """The orientation after a small rotation, whose length is its angle in radians.

    It has yet to be normalized.
    """
    # Two terms of tan(angle / 2) / angle: no sine is needed, and the axis stays exact.
    a = scaled(rotation, multiply_add(dot(rotation, rotation), 1 / 24, 0.5))
    b = q[0], q[1], q[2]
    v = plus(plus(b, a, q[3]), cross(a, b), 1.0)
    return v[0], v[1], v[2], q[3] - dot(a, b)


@rule
def normalized(q: Quaternion) -> Quaternion:
    unit = 1 / sqrt((q[0] * q[0] + q[1] * q[1]) + (q[2] * q[2] + q[3] * q[3]))
    return q[0] * unit, q[1] * unit, q[2] * unit, q[3] * unit


@rule
def axis_of(q: Quaternion) -> Vector:
    """Where the orientation takes UP."""
    x, y, z, w = q
    return 2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y)
