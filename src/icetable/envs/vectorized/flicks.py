"""ICECOOL2's batch call: many flicks at once, in the simulator that the game itself uses."""

from collections.abc import Sequence
from typing import Final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from icetable.core.errors import IllegalMove, MalformedMove, SetupError
from icetable.core.seeds import new_rngs
from icetable.core.state import State
from icetable.core.text.words import counted
from icetable.core.threads import share_out, threads_for
from icetable.envs.arrays import array_of
from icetable.games.icecool.chance import standing
from icetable.games.icecool.physics import Flick, check_flick, new_run, packed, world_of
from icetable.games.icecool.physics.batch import (
    LANES,
    LOG_COLUMNS,
    Shots,
    Starts,
    blank_shots,
    shoot_all,
)
from icetable.games.icecool.physics.flick import HIGHEST, LOWEST
from icetable.games.icecool.referee.position import Phase, Position

FLICKS_WORTH_A_THREAD: Final = 32


def simulate_flicks(
    states: State | Sequence[State],
    flicks: ArrayLike,
    seed: int | None = None,
    *,
    error: bool = True,
    threads: int | None = None,
) -> Shots:
    """Try flicks of the penguin to move, from one state or from one for each. No state changes.

    A flick is a row of direction, power, side and height, as in the notation. With `error`, each
    gets the random error that it would in a game. One seed gives one result on any threads.
    """
    made = checked(flicks)
    count, positions = len(made), positions_of(states, len(made))
    board, players = positions[0].board, positions[0].players
    starts = starts_of(positions, count, seed)
    shots, no_log = (
        blank_shots(made, players, len(board.doors)),
        np.empty((0, LOG_COLUMNS), np.int32),
    )

    def shoot_span(start: int, stop: int) -> None:
        run = new_run(lanes=LANES)
        shoot_all(world_of(board), starts, shots, float(bool(error)), run, no_log, start, stop)

    share_out(shoot_span, count, threads_for(count, threads, FLICKS_WORTH_A_THREAD))
    return shots


def checked(flicks: ArrayLike) -> NDArray[np.int64]:
    given = array_of(flicks, "flicks", MalformedMove)
    if given.shape[1:] != (len(Flick._fields),) or given.dtype.kind not in "iu":
        raise MalformedMove(
            "flicks are rows of four whole numbers: direction, power, side and height, "
            f"not {given.dtype.name} in the shape {given.shape}"
        )
    for row in np.flatnonzero(((given < LOWEST) | (given > HIGHEST)).any(axis=1)):
        try:
            check_flick(Flick(*given[row].tolist()))
        except IllegalMove as refusal:
            raise IllegalMove(f"row {row}: {refusal}") from None
    return np.array(given, np.int64, order="C")


def positions_of(states: State | Sequence[State], flicks: int) -> list[Position]:
    if not isinstance(states, Sequence):
        return [position_of(states)]
    if len(states) != flicks or not states:
        given = f"{counted(len(states), 'state')} for {counted(flicks, 'flick')}"
        raise SetupError(f"give one state, or one for each flick, and not {given}")
    positions = list(map(position_of, states))
    if any((p.board, p.players) != (positions[0].board, positions[0].players) for p in positions):
        raise SetupError("the states must share one board and one number of players")
    return positions


def position_of(state: object) -> Position:
    position = state.position() if isinstance(state, State) else None
    if not isinstance(position, Position):
        kind = f"one of {state.game.name}" if isinstance(state, State) else type(state).__name__
        raise SetupError(f"flicks need a state of icecool, such as match.state, not {kind}")
    if position.phase != Phase.AIMING or position.to_move < 0:
        raise IllegalMove("nobody is about to flick in this state")
    return position


def starts_of(positions: list[Position], count: int, seed: int | None) -> Starts:
    rows = [
        (*packed(standing(position.board, position.places)), position.player)
        for position in positions
    ]
    places, present, flicked = (np.array(column, np.int64) for column in zip(*rows, strict=True))
    return Starts(places, present, flicked, new_rngs(count, seed))
