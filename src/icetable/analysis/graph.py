"""A review's one set of numbers: each seat's line, which falls by just what a move costs.

The numbers are whole, in the units that are shown: percent, or in a solo game tenths of a point.
So nothing is lost to rounding between a cost, a verdict and the graph.

Forecasts and move values are separate estimates, which differ a little. The graph takes the
forecast where chance is next, and runs back from there through the moves by their costs. What is
left over falls on the chance step before them, as luck. A long run of moves with no chance step has
no such place: there a move that costs nothing may raise its player's line, as the search sees more.
"""

from collections.abc import Sequence
from math import inf
from typing import Final, NamedTuple, TypeAlias

from icetable.bots.strategy import ROUNDING

CERTAIN: Final = 100  # percent
UNITS_PER_POINT: Final = 10

Point: TypeAlias = tuple[int, ...]  # by seat


class StepEstimate(NamedTuple):
    """What the strategy says of one step, in chances from 0 to 1 or in points."""

    forecast: tuple[float, ...]
    """Before the step."""
    seat: int | None = None
    """Who moved. None for chance and interruptions."""
    best: float | None = None
    """The value of the best move, if there was a choice."""
    loss: float = 0.0
    """How much less the played move's value was, or 0 within the noise."""


class Graph(NamedTuple):
    points: list[Point]
    """After each number of steps, from none to all."""
    costs: list[int]
    """By step: how far the mover's line falls."""


def units_in(players: int) -> int:
    """Of a whole win, or of a point."""
    return UNITS_PER_POINT if players == 1 else CERTAIN


def graph_of(steps: Sequence[StepEstimate], end: tuple[float, ...]) -> Graph:
    """`end` is the forecast after the last step, or the result."""
    forecasts, scale = [*(step.forecast for step in steps), end], units_in(len(end))
    most = inf if len(end) == 1 else CERTAIN
    may_rise = far_from_chance(steps, len(end))

    def moved(index: int, seat: int, units: int) -> Point:
        """The point with one seat's units set. The others share the rest as last forecast."""
        others = ([*f[:seat], *f[seat + 1 :]] for f in reversed(forecasts[: index + 1]))
        rest = apportioned(CERTAIN - units, next(filter(any, others), [1.0] * (len(end) - 1)))
        return (*rest[:seat], units, *rest[seat:])

    # Forwards: after a run of moves, a line is low enough to have fallen by their costs.
    points, losses, room = [], [], [most] * len(end)
    for index, step in enumerate([*steps, StepEstimate(end)]):
        point = rounded(forecasts[index])
        for seat, limit in enumerate(room):
            point = moved(index, seat, int(limit)) if point[seat] > limit else point
        points.append(point)
        if step.seat is None or may_rise[index]:
            room = [most] * len(end)
            losses.append(round(scale * step.loss))
        else:
            losses.append(int(min(round(scale * step.loss), room[step.seat])))
            room[step.seat] -= losses[-1]
    # Backwards: before a move, its player's line is higher by the cost.
    costs = [0] * len(steps)
    for index, (_, seat, best, _) in reversed(list(enumerate(steps))):
        if seat is None:
            continue
        after = points[index + 1][seat]
        before = int(min(after + losses[index], most))
        if may_rise[index] and best is not None:
            seen = rounded((best, 1 - best)[: len(end)])[0]
            before = seen if losses[index] and seen == most else min(before, seen)
        is_flat = before == after and not may_rise[index]
        points[index] = points[index + 1] if is_flat else moved(index + is_flat, seat, before)
        costs[index] = max(before - after, 0)
    return Graph(points, costs)


def far_from_chance(steps: Sequence[StepEstimate], players: int) -> list[bool]:
    """For each step, whether more than a round of moves lies between it and a chance step."""
    flags, turns, mover = [], players + 1, None
    for step in steps:
        turns = 0 if step.seat is None else turns + (step.seat != mover)
        mover = step.seat
        flags.append(turns > players + (players > 1))
    return flags


def rounded(forecast: Sequence[float]) -> Point:
    if len(forecast) == 1:
        return (round(UNITS_PER_POINT * forecast[0]),)
    return apportioned(CERTAIN, forecast)


def apportioned(total: int, weights: Sequence[float]) -> Point:
    """Whole shares by the Sainte-Laguë method. Any seat with a chance gets at least one."""
    shares, least = [0] * len(weights), ROUNDING * sum(weights)

    def claim(seat: int) -> tuple[bool, float]:
        return not shares[seat] and weights[seat] > least, weights[seat] / (2 * shares[seat] + 1)

    for _ in range(total if weights else 0):
        shares[max(range(len(weights)), key=claim)] += 1
    return tuple(shares)
