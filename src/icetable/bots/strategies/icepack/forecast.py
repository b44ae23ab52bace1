"""The first seat's chance of winning, or its expected score in a solo game, at any step."""

from typing import Final

import numpy as np

from icetable.bots.arrays import Rows, structs
from icetable.bots.strategies.icepack.expectimax import endings_of, with_horizon
from icetable.bots.strategies.icepack.features import FAR
from icetable.bots.strategies.icepack.objectives import Objective
from icetable.bots.strategies.icepack.turn_endings import ROLLS, turns_from
from icetable.compiled.position import CHANCE, OVER, Packed
from icetable.compiled.rng import Stream, below
from icetable.games.icepack.patterns import CELLS
from icetable.games.icepack.position import Position
from icetable.games.icepack.rules import RULES, score

DEALS: Final = 32  # that stand for the rest of a deal
TRIALS: Final = 8  # games that are played out, in a solo race
LONGEST_TRIAL: Final = 200  # turns
LOSS_PER_TURN: Final = 0.135  # points, fitted to the medium bot's games from seed 3,000,000
MOST_LOSS: Final = 0.1  # of the points that are still to come


def first_seats_forecast(packed: Packed, last_turn: int, rng: Stream) -> float:
    objective, packed = with_horizon(packed, last_turn)
    position = RULES.position_in(packed)
    if undealt := CELLS - position.dealt:
        rows = np.array([dealt(packed, undealt, rng) for _ in range(DEALS)])
        values = objective.values(rows)
    else:
        # Before a roll this looks a turn ahead, so that it is the mean of what follows the roll.
        rows = np.array(endings_of(packed))
        values = objective.values(rows, depth=int(position.to_move == CHANCE))
        best = [np.argmin(values) if position.player else np.argmax(values)]
        rows, values = rows[best], values[best]
    if objective.players == 1 and objective.is_race:
        return played_out(objective, np.resize(rows, (TRIALS, len(packed))), rng)
    value = float(values.mean())
    return value - expected_loss(position, value) if objective.players == 1 else value


def expected_loss(position: Position, best_score: float) -> float:
    """The points by which a solo player's later turns will fall short of the network's play."""
    turns = min(position.last_turn - position.turn, FAR)
    return min(LOSS_PER_TURN * turns, MOST_LOSS * max(best_score - score(position, 0), 0))


def dealt(packed: Packed, dice: int, rng: Stream) -> Packed:
    for _ in range(dice):
        packed = RULES.after(packed, RULES.sample_in(packed, rng))
    return packed


def played_out(objective: Objective, rows: Rows, rng: Stream) -> float:
    """The mean score. A race is played for speed, so its network cannot tell that."""
    for _ in range(LONGEST_TRIAL):
        running = structs(RULES.layout, rows)["to_move"] != OVER
        if not running.any():
            break
        turns = turns_from(rows[running])
        picks = turns.picks(objective.values(turns.endings))
        rows[running] = turns.endings[[by_roll[below(rng, ROLLS)] for by_roll in picks]]
    return float(np.mean([RULES.score_in(row, 0) for row in rows]))
