"""The first seat's chance of winning, or its expected score in a solo game, at any step."""

from typing import Final

import numpy as np

from icetable.bots.perceptron import Rows, records
from icetable.bots.strategies.icepack.aims import Aim
from icetable.bots.strategies.icepack.choices import endings_of, planned
from icetable.bots.strategies.icepack.turn import ROLLS, turns_from
from icetable.compiled.position import CHANCE, OVER, Packed
from icetable.compiled.rng import Stream, below
from icetable.games.icepack.patterns import CELLS
from icetable.games.icepack.rules import RULES

DEALS: Final = 32  # that stand for the rest of a deal
TRIALS: Final = 8  # games that are played out, in a solo race
LONGEST_TRIAL: Final = 200  # turns


def outlook(packed: Packed, rng: Stream) -> float:
    aim, packed = planned(packed)
    table = RULES.position_in(packed)
    if undealt := CELLS - table.dealt:
        rows = np.array([dealt(packed, undealt, rng) for _ in range(DEALS)])
        worths = aim.worths(rows)
    else:
        # Before a roll this looks a turn ahead, so that it is the mean of what follows the roll.
        rows = np.array(endings_of(packed))
        worths = aim.worths(rows, depth=int(table.to_move == CHANCE))
        best = [np.argmin(worths) if table.player else np.argmax(worths)]
        rows, worths = rows[best], worths[best]
    if aim.players == 1 and aim.is_race:
        return played_out(aim, np.resize(rows, (TRIALS, len(packed))), rng)
    return float(worths.mean())


def dealt(packed: Packed, dice: int, rng: Stream) -> Packed:
    for _ in range(dice):
        packed = RULES.after(packed, RULES.sample_in(packed, rng))
    return packed


def played_out(aim: Aim, rows: Rows, rng: Stream) -> float:
    """The mean score. A race is played for speed, so its network cannot tell that."""
    for _ in range(LONGEST_TRIAL):
        running = records(RULES.layout, rows)["to_move"] != OVER
        if not running.any():
            break
        turns = turns_from(rows[running])
        picks = turns.picks(aim.worths(turns.endings))
        rows[running] = turns.endings[[by_roll[below(rng, ROLLS)] for by_roll in picks]]
    return float(np.mean([RULES.score_in(row, 0) for row in rows]))
