"""A game judged move by move. `docs/review.md` says what the numbers mean.

Each number is a chance of winning, from 0 to 1, or in a solo game a number of points.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from math import hypot
from typing import Final, Literal, NamedTuple, TypeAlias

from icetable.analysis.hints import ROUNDING, best_of, move_values, reason_for, rng_at
from icetable.bots.levels import strategy_for
from icetable.compiled.bitset import members_of
from icetable.compiled.payoff import credited
from icetable.compiled.position import CHANCE
from icetable.core.rules.referee import Move, StoredPosition
from icetable.core.state import Resign, State
from icetable.core.text.messages import Message
from icetable.core.threads import workers

Verdict: TypeAlias = Literal["best", "good", "inaccuracy", "mistake", "blunder"]


class Grade(NamedTuple):
    """The least that a move must cost, beyond the noise, to get a verdict."""

    verdict: Verdict
    chance: float
    points: float


GRADES: Final = (Grade("blunder", 0.15, 4), Grade("mistake", 0.07, 2), Grade("inaccuracy", 0.03, 1))
FAULTS: Final = tuple(grade.verdict for grade in GRADES)
MOST_LISTED: Final = 3  # of each seat's worst decisions
MOST_THREADS: Final = 3  # few, since much of the work holds the GIL
REDRAWS: Final = 12  # of the secrets, to see whether a move's result hung on them


@dataclass(frozen=True)
class Decision:
    """A move for which there was a choice, judged on what its player knew."""

    step: int
    """Its index in the history, and so the number of steps before it."""
    seat: int
    move: str
    best: str
    """The same as `move` if nothing was better."""
    reason: Message
    """For the best move."""
    cost: float
    """Zero for the best move, and for one that is within the noise of it."""
    verdict: Verdict


@dataclass(frozen=True)
class Summary:
    """One seat's game: start + skill + luck + interruption = result."""

    start: float
    skill: float
    """What all the players' choices did for this seat."""
    luck: float
    """What chance did, and secrets that a player staked a move on."""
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
    chances: tuple[tuple[float, ...], ...]
    """`chances[n][seat]` holds after n steps, so there is one more than there are steps."""
    decisions: tuple[Decision, ...]
    worst: tuple[Decision, ...]
    """Each seat's costliest faults, all in one list, the worst first."""
    seats: tuple[Summary, ...]


class Cause(Enum):
    SKILL = auto()
    LUCK = auto()
    INTERRUPTION = auto()


class Finding(NamedTuple):
    """All that is worked out about one step."""

    chances: tuple[float, ...]  # after it
    cause: Cause | None
    decision: Decision | None


def review(state: State, progress: Callable[[int, int], object] = lambda *_: None) -> Review:
    """The same for one record each time. `progress(done, total)` may raise, to cancel."""
    progress(0, state.steps)
    chances, decisions = [chances_in(state.rewound(0))], []
    swings = {cause: [0.0] * state.players for cause in Cause}
    cause = Cause.LUCK
    with workers(MOST_THREADS) as pool:
        for finding in pool.map(examined, steps_of(state)):
            chances.append(finding.chances)
            cause = finding.cause or cause  # a forced step is put down to whatever forced it
            for seat in range(state.players):
                swings[cause][seat] += chances[-1][seat] - chances[-2][seat]
            if finding.decision:
                decisions.append(finding.decision)
                if cause == Cause.LUCK:
                    charge(finding.decision, swings)
            progress(len(chances) - 1, state.steps)
    return Review(
        solo=state.players == 1,
        over=state.to_move is None,
        chances=tuple(chances),
        decisions=tuple(decisions),
        worst=worst_of(decisions, state.players),
        seats=tuple(summary(seat, chances, swings, decisions) for seat in range(state.players)),
    )


def steps_of(state: State) -> Iterator[tuple[State, Move, State]]:
    after = state.rewound(0)
    for _, link in state.steps_since(0):
        before, after = after, after.copy()
        after.apply(link.move)
        yield before, link.move, after


def examined(step: tuple[State, Move, State]) -> Finding:
    before, move, after = step
    decision = judged(before, move) if is_decision(before, move) else None
    return Finding(chances_in(after), cause_of(before, move), decision)


def chances_in(state: State) -> tuple[float, ...]:
    if state.to_move is None:
        return outcome(state)
    forecast = strategy_for(state.game.name).forecast(state, rng_at(state, "forecast"))
    return tuple(map(float, forecast))


def outcome(state: State) -> tuple[float, ...]:
    """Each seat's share of a finished game's win, or the solo score."""
    if state.players == 1:
        return (float(state.scores[0]),)
    winners = members_of(credited(state.position()))
    return tuple((seat in winners) / len(winners) for seat in range(state.players))


def is_interruption(state: State, move: Move) -> bool:
    return isinstance(move, Resign) or state.write(move) in state.game.interruptions


def is_decision(state: State, move: Move) -> bool:
    return state.to_move != CHANCE and not state.is_forced and not is_interruption(state, move)


def cause_of(state: State, move: Move) -> Cause | None:
    if is_interruption(state, move):
        return Cause.INTERRUPTION
    if state.to_move == CHANCE or is_gamble(state, move):
        return Cause.LUCK
    return None if state.is_forced else Cause.SKILL


def is_gamble(state: State, move: Move) -> bool:
    """Whether the player could not know what they would see come of it, as with a guess."""
    rules, seat = state.game.rules, state.position().to_move
    if not rules.has_secrets:
        return False

    def seen(kept: StoredPosition) -> tuple[str, str, int]:
        after = rules.position_in(rules.after(kept, move))
        telling = state.game.presentation.tell(rules.position_in(kept), move, after, seat)
        return str(telling.text), str(telling.secret), after.winners

    rng, truth = rng_at(state, "redraw"), seen(state.stored)
    return any(seen(rules.redrawn(state.stored, seat, rng)) != truth for _ in range(REDRAWS))


def charge(gamble: Decision, swings: dict[Cause, list[float]]) -> None:
    """How a gamble fell is luck, but the price of taking a poor one is not."""
    players = len(swings[Cause.SKILL])
    for seat in range(players):
        gain = -gamble.cost if seat == gamble.seat else gamble.cost / (players - 1)
        swings[Cause.SKILL][seat] += gain
        swings[Cause.LUCK][seat] -= gain


def judged(state: State, move: Move) -> Decision:
    valued = move_values(state, move)
    played = next(each for each in valued if each.move == move)
    gap = float(max(each.value for each in valued) - played.value)
    best = played if gap <= ROUNDING else best_of(state, valued)
    proven = gap - hypot(best.noise, played.noise)
    return Decision(
        step=state.steps,
        seat=state.position().to_move,
        move=state.write(move),
        best=state.write(best.move),
        reason=reason_for(state, best.move),
        cost=gap if proven > ROUNDING else 0.0,
        verdict="best" if best is played else verdict_on(proven, state.players),
    )


def verdict_on(proven_cost: float, players: int) -> Verdict:
    for grade in GRADES:
        if proven_cost >= (grade.points if players == 1 else grade.chance):
            return grade.verdict
    return "good"


def worst_of(decisions: list[Decision], players: int) -> tuple[Decision, ...]:
    faults = sorted((d for d in decisions if d.verdict in FAULTS), key=lambda d: -d.cost)
    own = ([fault for fault in faults if fault.seat == seat] for seat in range(players))
    listed = {fault for faults_of_seat in own for fault in faults_of_seat[:MOST_LISTED]}
    return tuple(fault for fault in faults if fault in listed)


def summary(
    seat: int,
    chances: list[tuple[float, ...]],
    swings: dict[Cause, list[float]],
    decisions: list[Decision],
) -> Summary:
    own = [decision for decision in decisions if decision.seat == seat]
    verdicts: list[Verdict] = ["best", "good", *reversed(FAULTS)]
    return Summary(
        start=chances[0][seat],
        skill=swings[Cause.SKILL][seat],
        luck=swings[Cause.LUCK][seat],
        interruption=swings[Cause.INTERRUPTION][seat],
        result=chances[-1][seat],
        cost=sum((decision.cost for decision in own), 0.0),
        verdicts={verdict: sum(d.verdict == verdict for d in own) for verdict in verdicts},
    )
