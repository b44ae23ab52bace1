"""A game judged move by move. `docs/review.md` says what the numbers mean.

Each number is a chance of winning, from 0 to 1, or in a solo game a number of points. All of them
are read off one graph, which `graph.py` draws.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import hypot
from typing import Final, Literal, NamedTuple, TypeAlias

from icetable.analysis import hints
from icetable.analysis.graph import Graph, StepEstimate, graph_of, rounded, units_in
from icetable.analysis.move_values import best_of, move_values, reason_for, rng_at
from icetable.bots.strategy import ROUNDING, Strategy
from icetable.compiled.bitset import members_of
from icetable.compiled.payoff import credited
from icetable.compiled.position import CHANCE, P
from icetable.core.errors import Error
from icetable.core.rules.referee import K, M, Move
from icetable.core.state import State
from icetable.core.text.messages import Message
from icetable.core.threads import workers

Verdict: TypeAlias = Literal["best", "good", "inaccuracy", "mistake", "blunder"]


class Grade(NamedTuple):
    """The least that a move must cost to get a verdict."""

    verdict: Verdict
    chance: float
    points: float


GRADES: Final = (Grade("blunder", 0.15, 4), Grade("mistake", 0.07, 2), Grade("inaccuracy", 0.03, 1))
FAULTS: Final = tuple(grade.verdict for grade in GRADES)
MOST_LISTED: Final = 3  # of each seat's worst decisions
MOST_THREADS: Final = 3  # few, since much of the work holds the GIL


@dataclass(frozen=True)
class Decision:
    """A move for which there was a choice, judged on what its player knew."""

    step: int
    """Its index in the history, and so the number of steps before it."""
    turn: int
    """As the board counts them."""
    seat: int
    move: str
    best: str
    """The same as `move` if nothing was better."""
    reason: Message
    """For the best move."""
    cost: float = 0.0
    """How far the seat's line falls at this step."""
    verdict: Verdict = "best"


@dataclass(frozen=True)
class Summary:
    """One seat's game: start + skill + luck + interruption = result."""

    start: float
    skill: float
    """What all the players' choices did for this seat."""
    luck: float
    """What chance did, and a poor guess that won."""
    interruption: float
    """What a resignation or the clock did."""
    result: float
    """A share of the win, or the score. In an unfinished game, the last forecast."""
    cost: float
    """Of this seat's own decisions together."""
    verdicts: dict[Verdict, int]
    """How many of them got each verdict."""


@dataclass(frozen=True)
class Review:
    solo: bool
    over: bool
    lucky_guess: bool
    """The last move cost something on what its player knew, and still won by a secret. It is the
    one step at which a line does not fall by the cost, since it goes on to the result."""
    chances: tuple[tuple[float, ...], ...]
    """`chances[n][seat]` holds after n steps, so there is one more than there are steps."""
    decisions: tuple[Decision, ...]
    worst: tuple[Decision, ...]
    """Each seat's costliest faults, all in one list, the worst first."""
    seats: tuple[Summary, ...]


class Examined(NamedTuple):
    estimate: StepEstimate
    decision: Decision | None
    """As yet with no cost."""


def review_of(state: State, progress: Callable[[Sequence[Examined]], object] = len) -> Review:
    """The same for one record each time. `progress` gets the steps so far, and may raise."""
    steps: list[Examined] = []
    progress(steps)
    with workers(MOST_THREADS) as pool:
        for step in pool.map(partial(examined, turn_of_timeout(state)), steps_of(state)):
            steps.append(step)
            progress(steps)
    if state.to_move is None:
        return review_from(state, steps, outcome(state))
    return review_from(state, steps, forecast(state, hints.strategy_within(state, None)))


def review_so_far(state: State, steps: Sequence[Examined]) -> Review:
    """Up to the last of these steps. Its latest numbers can still change a little."""
    return review_from(state.rewound(len(steps) - 1), steps[:-1], steps[-1].estimate.forecast)


def tried(state: State, step: int, move: str, chance: float) -> Decision:
    """Another move in the place of a step, before which its seat's line is at `chance`."""
    before, scale = state.rewound(step), units_in(state.players)
    if before.to_move in (None, CHANCE) or before.is_forced:
        raise Error("there is no choice to make there")
    estimate, decision = examined(turn_of_timeout(state), (before, before.read_choice(move)))
    assert decision
    return costed(decision, min(round(scale * estimate.loss) / scale, chance), state.players)


def review_from(state: State, steps: Sequence[Examined], end: tuple[float, ...]) -> Review:
    estimates = [estimate for estimate, _ in steps]
    uncosted = [decision for _, decision in steps if decision]
    is_over, scale = state.to_move is None, units_in(state.players)
    graph = graph_of(estimates, expected_of_guess(state, estimates[-1], end) if is_over else end)
    chances = [tuple(units / scale for units in point) for point in graph.points]
    chances[-1] = end if is_over else chances[-1]
    decisions = [costed(each, graph.costs[each.step] / scale, state.players) for each in uncosted]
    return Review(
        solo=state.players == 1,
        over=is_over,
        lucky_guess=is_over and graph.costs[-1] > 0 and graph.points[-1] != rounded(end),
        chances=tuple(chances),
        decisions=tuple(decisions),
        worst=worst_of(decisions, state.players),
        seats=tuple(
            summary(state, seat, graph, chances[-1][seat], decisions)
            for seat in range(state.players)
        ),
    )


def steps_of(state: State) -> Iterator[tuple[State, Move]]:
    before = state.rewound(0)
    for _, link in state.steps_since(0):
        yield before.copy(), link.move
        before.apply(link.move)


def turn_of_timeout(state: State) -> int | None:
    """The turn in which the clock ended the game, if it did."""
    is_timeout = state.steps > 0 and state.write(state.last_move) in state.game.interruptions
    return state.position().turn if is_timeout else None


def examined(timeout: int | None, step: tuple[State, Move]) -> Examined:
    state, move = step
    turns_left = None if timeout is None else max(timeout - 1 - state.position().turn, 0)
    strategy = hints.strategy_within(state, turns_left)
    chances, seat = forecast(state, strategy), state.position().to_move
    if seat == CHANCE or state.is_interruption(move):
        return Examined(StepEstimate(chances), None)
    if state.is_forced:
        return Examined(StepEstimate(chances, seat), None)
    values = move_values(state, strategy, [move])
    played = next(each for each in values if each.move == move)
    gap = max(each.value for each in values) - played.value
    best = played if gap <= ROUNDING else best_of(state, strategy, values)
    is_worse = gap > hypot(best.noise, played.noise) + ROUNDING
    loss = gap if is_worse and move not in hints.hinted_moves(state, strategy) else 0.0
    decision = Decision(
        step=state.steps,
        turn=state.game.turn_shown(state.position()),
        seat=seat,
        move=state.write(move),
        best=state.write(best.move),
        reason=reason_for(state, strategy, best.move),
    )
    return Examined(StepEstimate(chances, seat, best.value, loss), decision)


def forecast(state: State, strategy: Strategy) -> tuple[float, ...]:
    return tuple(map(float, strategy.forecast(state, rng_at(state, "forecast"))))


def outcome(state: State[P, M, K]) -> tuple[float, ...]:
    """Each seat's share of a finished game's win, or the solo score."""
    if state.players == 1:
        return (float(state.scores[0]),)
    winners = members_of(credited(state.position()))
    return tuple((seat in winners) / len(winners) for seat in range(state.players))


def expected_of_guess(
    state: State, last: StepEstimate, result: tuple[float, ...]
) -> tuple[float, ...]:
    """Where the graph's last move leads: the result, unless a poor move won by a secret."""
    if not (state.game.rules.has_secrets and last.loss and state.winners == (last.seat,)):
        return result
    own = (last.best or 0) - last.loss
    return tuple(own if share else (1 - own) / (state.players - 1) for share in result)


def costed(decision: Decision, cost: float, players: int) -> Decision:
    if decision.move == decision.best:
        return decision
    grades = (each for each in GRADES if cost >= (each.points if players == 1 else each.chance))
    return replace(decision, cost=cost, verdict=next((each.verdict for each in grades), "good"))


def worst_of(decisions: list[Decision], players: int) -> tuple[Decision, ...]:
    faults = sorted((d for d in decisions if d.verdict in FAULTS), key=lambda d: -d.cost)
    own = ([fault for fault in faults if fault.seat == seat] for seat in range(players))
    listed = {fault.step for faults_of_seat in own for fault in faults_of_seat[:MOST_LISTED]}
    return tuple(fault for fault in faults if fault.step in listed)


def summary(
    state: State, seat: int, graph: Graph, result: float, decisions: Sequence[Decision]
) -> Summary:
    line, scale = [point[seat] for point in graph.points], units_in(state.players)
    skill = sum(line[each.step + 1] - line[each.step] for each in decisions) / scale
    is_interrupted = state.steps > 0 and state.is_interruption(state.last_move)
    interruption = result - line[-2] / scale if is_interrupted else 0.0
    own = [decision for decision in decisions if decision.seat == seat]
    verdicts: list[Verdict] = ["best", "good", *reversed(FAULTS)]
    return Summary(
        start=line[0] / scale,
        skill=skill,
        luck=round(result - line[0] / scale - skill - interruption, 12) + 0.0,
        interruption=interruption,
        result=result,
        cost=sum(graph.costs[decision.step] for decision in own) / scale,
        verdicts={verdict: sum(d.verdict == verdict for d in own) for verdict in verdicts},
    )
