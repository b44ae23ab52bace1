"""Stand-ins for someone's first game: each knows the rules, one rule of thumb, and no more."""

from collections.abc import Callable
from functools import partial
from math import dist
from random import Random
from typing import cast

from benchmarks.strength.matches import Chooser
from icetable.bots.strategies.icecool.distances import distances_on
from icetable.bots.strategies.icecool.flick_search import (
    MM_PER_POWER,
    bearing,
    free_runners,
    place_of,
)
from icetable.compiled.bitset import has
from icetable.compiled.moves import parts
from icetable.core.rules.referee import Move
from icetable.core.seeds import new_rng
from icetable.core.state import State
from icetable.games.blackice import rules as blackice
from icetable.games.icecool.physics import Flick, Point
from icetable.games.icecool.physics.flick import FULL, FULL_TURN
from icetable.games.icecool.referee import position as icecool
from icetable.games.icecool.referee.legal_moves import is_stuck
from icetable.games.icecool.referee.steps import ToLine
from icetable.games.icedice import rules as icedice
from icetable.games.snowman import rules as snowman

AIM_DEGREES = 3  # standard deviation
PIECES_TO_STOP_AT = 3


def by_liking(liking: Callable[[State, Move], float], seed: int) -> Chooser:
    source = Random(seed)
    return lambda state: state.write(
        max(state.legal, key=lambda move: (liking(state, move), source.random()))
    )


def lead_after(state: State, move: Move) -> float:
    """At best, by the end of the mover's turn."""
    seat, turn, state = cast(int, state.to_move), state.position().turn, state.copy()
    state.apply(move)
    if state.to_move != seat or state.position().turn != turn:
        return 2 * state.scores[seat] - sum(state.scores)
    return max(lead_after(state, then) for then in state.legal)


def snowman_liking(state: State, move: Move) -> float:
    """Melts what it can reach, and otherwise wanders and keeps its coins."""
    (after := state.copy()).apply(move)
    coins = cast(snowman.Position, after.position()).coins[cast(int, state.to_move)]
    return lead_after(state, move) + coins / 100


def icedice_liking(state: State, move: Move) -> float:
    """Takes a size that it lacks, of the colour that it has most of. Stops at three, or to win."""
    position, (step, colour, size, _) = (
        cast(icedice.Position, state.position()),
        parts(cast(int, move)),
    )
    if step == icedice.Step.ROLL:
        return 0.5
    if step == icedice.Step.STOP:
        (after := state.copy()).apply(move)
        return icedice.colours_on_counter(position) >= PIECES_TO_STOP_AT or after.to_move is None
    held = [
        position.vaults[position.player][icedice.piece_of(colour, s)] for s in range(icedice.SIZES)
    ]
    return 0 if held[size] else 1 + sum(map(bool, held))


def blackice_liking(state: State, move: Move) -> float:
    """Peeks, caps what it has seen, and guesses when it is sure. It never hinders the opponent."""
    position, (step, lock, colour, _) = (
        cast(blackice.Position, state.position()),
        parts(cast(int, move)),
    )
    seen, keys = position.peeked[position.player], position.keys[position.player]
    fits = [
        has(seen, each) and keys[each] == position.codes[each] for each in range(position.locks)
    ]
    match step:
        case blackice.Step.GUESS if all(fits):
            return 4
        case blackice.Step.SET if has(seen, lock) and not fits[lock]:
            return 3 * (colour == position.codes[lock])
        case blackice.Step.PEEK if not has(seen, lock):
            return 2
    return step == blackice.Step.END


def flicker(seed: int) -> Chooser:
    """Flicks straight at the next door or at a Runner, with a loose aim and power. Uses no card."""
    source, rng = Random(seed), new_rng(seed)

    def choose(state: State) -> str:
        position = cast(icecool.Position, state.position())
        if position.phase != icecool.Phase.AIMING:
            return "end" if state.legal else state.write(state.sample(rng))
        lines = [step for step in state.legal if isinstance(step, ToLine)]
        if lines and (is_stuck(position) or len(lines) == 1):
            return state.write(source.choice(lines))
        start, target = position.penguin, next_target(position)
        aim = bearing(start, target) + round(10 * source.gauss(0, AIM_DEGREES))
        power = int(dist(start, target) / MM_PER_POWER) + source.randint(10, 35)
        return state.write(cast(Move, Flick(aim % FULL_TURN, min(power, FULL))))

    return choose


def next_target(position: icecool.Position) -> Point:
    distances, start = distances_on(position.board), position.penguin
    goals = position.fish[position.player]
    if position.player == position.catcher:
        places = [place_of(position, seat) for seat in free_runners(position)]
        runner = min(places, key=partial(distances.to_penguin, start))
        if distances.room(runner) == distances.room(start):
            return runner
        goals = tuple(distances.exits(runner))
    exits = distances.exits(start)
    way = min(exits, key=lambda door: exits[door] + min(distances.between[door, g] for g in goals))
    return next((door.x, door.y) for door in position.board.doors if door.rooms == way)


greedy = partial(by_liking, lead_after)
NEWCOMERS: dict[str, Callable[[int], Chooser]] = {
    "icedice": partial(by_liking, icedice_liking),
    "snowman": partial(by_liking, snowman_liking),
    "blackice": partial(by_liking, blackice_liking),
    "icepack": greedy,
    "icecool": flicker,
}
