"""A review's one set of numbers: each seat's line, which falls by just what a move costs.

The numbers are whole, in the units that are shown: percent, or in a solo game tenths of a point.
So nothing is lost to rounding between a cost, a verdict and the graph.

Forecasts and move values are separate estimates, which differ a little. The graph takes the
forecast where chance is next, and runs back from there through the moves by their costs. What is
left over falls on the chance step before them, as luck. A long run of moves with no chance step has
no such place: there a move that costs nothing may raise its player's line, as the search sees more.
"""

from collections.abc import Sequence
from sys import maxsize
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
    forecasts = [*(step.forecast for step in steps), end]
    may_rise, most = far_from_chance(steps, len(end)), most_for(len(end))
    losses, ceilings = losses_and_ceilings(steps, may_rise, len(end))
    points = list(map(rounded, forecasts))
    for index, ceiling in enumerate(ceilings):
        for seat, units in enumerate(ceiling):
            if points[index][seat] > units:
                points[index] = with_units(forecasts, index, seat, units)
    costs = [0] * len(steps)
    for index, (_, mover, best, _) in reversed(list(enumerate(steps))):
        if mover is None:
            continue
        after = points[index + 1][mover]
        before = min(after + losses[index], most)
        if may_rise[index] and best is not None:
            seen = rounded((best, 1 - best))[0]
            is_win_thrown_away = losses[index] and seen == CERTAIN
            before = seen if is_win_thrown_away else min(before, seen)
            points[index] = with_units(forecasts, index, mover, before)
        elif before == after:
            points[index] = points[index + 1]
        else:
            points[index] = with_units(forecasts, index + 1, mover, before)
        costs[index] = max(before - after, 0)
    return Graph(points, costs)


def most_for(players: int) -> int:
    return maxsize if players == 1 else CERTAIN


def losses_and_ceilings(
    steps: Sequence[StepEstimate], may_rise: Sequence[bool], players: int
) -> tuple[list[int], list[Point]]:
    """Each step's loss in units, and how high each line can be after the losses before it."""
    unlimited = (most_for(players),) * players
    losses, ceilings = [], [unlimited]
    for step, is_far in zip(steps, may_rise, strict=True):
        loss, ceiling = round(units_in(players) * step.loss), list(unlimited)
        if step.seat is not None and not is_far:
            ceiling = list(ceilings[-1])
            loss = min(loss, ceiling[step.seat])
            ceiling[step.seat] -= loss
        losses.append(loss)
        ceilings.append(tuple(ceiling))
    return losses, ceilings


def with_units(forecasts: Sequence[Sequence[float]], index: int, seat: int, units: int) -> Point:
    """The other seats share the rest, as in the latest forecast that gave any of them a chance."""
    others = ([*forecasts[n][:seat], *forecasts[n][seat + 1 :]] for n in range(index, -1, -1))
    equal = [1.0] * (len(forecasts[0]) - 1)
    rest = apportioned(CERTAIN - units, next(filter(any, others), equal))
    return (*rest[:seat], units, *rest[seat:])


def far_from_chance(steps: Sequence[StepEstimate], players: int) -> list[bool]:
    """For each step, whether over a round of moves lies between it and chance, or the start."""
    flags, turns, mover = [], 0, None
    for step in steps:
        turns = 0 if step.seat is None else turns + (step.seat != mover)
        mover = step.seat
        flags.append(turns > players > 1)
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
