"""Expectimax over whole turns of Ice Pack, from the moves that are open to a player."""

from collections.abc import Sequence
from typing import Final

import numpy as np

from icetable.bots.arrays import Rows, Values
from icetable.bots.model import Model
from icetable.bots.strategies.icepack.objectives import TURN_PRICE, Objective, objective_for
from icetable.bots.strategies.icepack.turn_endings import turns_from
from icetable.compiled.moves import parts
from icetable.compiled.position import CHANCE, OVER, Packed
from icetable.games.icepack.position import UNCHANGED, Position, Step, value_and_colour
from icetable.games.icepack.rules import RULES

# The rules know no clock. A timed game whose end is unknown is planned as so many turns each,
TURNS_IN_TIME: Final = 45
LEAST_TURNS_AHEAD: Final = 12  # or as so many more, if it goes on longer
UNKNOWN: Final = 0  # as a last turn
LOG_ODDS_PER_POINT: Final = 0.2  # about, in the middle of a game for two
POINTS_PER_TURN: Final = 2.0  # about, in an ordinary game
CLOSE_CHANCE, CLOSE_POINTS = 0.012, 0.2  # gaps that a deeper look often turns round
MOST_BREADTH: Final = 9_000
TINY: Final = 1e-12  # a chance


def is_timed(position: Position) -> bool:
    return not position.last_turn and not position.has_goals


def with_horizon(
    packed: Packed, last_turn: int = UNKNOWN, model: Model | None = None
) -> tuple[Objective, Packed]:
    """What is maximised, and the position with a last turn in place of a clock."""
    position = RULES.position_in(packed)
    if is_timed(position):
        turns = max(TURNS_IN_TIME, position.turn // position.players + LEAST_TURNS_AHEAD)
        position.last_turn = last_turn or turns * position.players
        packed = RULES.layout.pack(position)
    return objective_for(position.players, bool(position.has_goals), model), packed


def endings_of(packed: Packed) -> list[Packed]:
    """The position itself between turns, and else each that the rest of the turn can reach."""
    if RULES.to_move_in(packed) in (CHANCE, OVER):
        return [packed]
    return [end for move in RULES.legal_in(packed) for end in endings_of(RULES.after(packed, move))]


def effect_of(move: int) -> object:
    """Which plain die gets changed makes no difference, since the others are rolled again."""
    step, die, column, new_value = parts(move)
    is_change = step == Step.DROP and new_value != UNCHANGED
    return (value_and_colour(die)[1], column, new_value) if is_change else move


def breadth_after(row: Rows) -> int:
    """About how many ways the next two turns can go. 0 if the game ends sooner."""
    breadth = 1
    for _ in range(2):
        if RULES.to_move_in(row[0]) == OVER:
            return 0
        row = turns_from(row[:1]).endings
        breadth *= len(row)
    return breadth


class Expectimax:
    def __init__(
        self, packed: Packed, last_turn: int, also: Sequence[int] = (), model: Model | None = None
    ) -> None:
        self.objective, packed = with_horizon(packed, last_turn, model)
        self.position: Position = RULES.position_in(packed)
        self.sign = 1 - 2 * self.position.player
        moves = {effect_of(move): move for move in RULES.legal_in(packed)}
        moves |= {effect_of(move): move for move in also}
        self.also = {move: moves[effect_of(move)] for move in also}  # each with what stands for it
        self._best_endings: dict[int, Rows] = {}  # by the deepest look so far
        self.endings = {
            move: np.array(endings_of(RULES.after(packed, move))) for move in moves.values()
        }

    def points(self) -> dict[int, float]:
        """Each move's value to the player with no search, in points for every kind of game."""
        moves = list(self.endings)
        estimates = self.objective.estimates(self.objective.leaves(self._rows(moves)))
        if not self.objective.is_in_points:
            estimates = np.log((estimates + TINY) / (1 - estimates + TINY)) / LOG_ODDS_PER_POINT
        elif self.objective.is_race:
            estimates /= TURN_PRICE / POINTS_PER_TURN
        return self._bests(moves, estimates)

    def values(self, widths: tuple[int, ...]) -> dict[int, float]:
        """For each width, the best so many moves are worked out one turn further.

        A value is the player's chance to win, or the solo estimate.
        """
        moves = list(self.endings)
        values = self._bests(moves, self.objective.values(self._rows(moves)))
        for depth, width in enumerate(widths, 1):
            moves = sorted(values, key=values.__getitem__, reverse=True)[:width]
            moves = list(dict.fromkeys([*moves, *self.also.values()]))
            values = self._bests(moves, self.objective.values(self._rows(moves), depth))
        values |= {move: values[alike] for move, alike in self.also.items()}
        return {move: value + self.position.player for move, value in values.items()}

    def best(self, widths: tuple[int, ...]) -> int:
        """If the best two moves are close, one more turn decides, unless that is much work."""
        values = self.values(widths)
        two = sorted(values, key=values.__getitem__, reverse=True)[:2]
        margin = CLOSE_POINTS if self.position.players == 1 else CLOSE_CHANCE
        if not widths or not 0 < values[two[0]] - values[two[-1]] < margin:
            return two[0]
        endings = [self._best_endings[move] for move in two]
        if not all(0 < breadth_after(ending) <= MOST_BREADTH for ending in endings):
            return two[0]
        deeper = [self.sign * self.objective.narrow_value(each, len(widths)) for each in endings]
        return two[int(np.argmax(deeper))]

    def _rows(self, moves: list[int]) -> Rows:
        return np.concatenate([self.endings[move] for move in moves])

    def _bests(self, moves: list[int], first_seats: Values) -> dict[int, float]:
        bests, start = {}, 0
        for move in moves:
            rows = self.endings[move]
            values = self.sign * first_seats[start : start + len(rows)]
            best, start = int(values.argmax()), start + len(rows)
            bests[move], self._best_endings[move] = float(values[best]), rows[best : best + 1]
        return bests
