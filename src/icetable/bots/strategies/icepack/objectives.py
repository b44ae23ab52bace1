"""What is maximised in each kind of game, and the network that estimates it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Final, NamedTuple

import numpy as np

from icetable.bots.arrays import Inputs, Rows, Values, logistic, structs
from icetable.bots.model import Design, Model, shipped_model
from icetable.bots.strategies.icepack.features import (
    FAR,
    NEEDS,
    OPEN_CIRCLES,
    SEAT_INPUTS,
    SEATS,
    describe,
    width_for,
)
from icetable.bots.strategies.icepack.pattern_features import PATTERN_FEATURES
from icetable.bots.strategies.icepack.turn_endings import ROLLS, turns_from
from icetable.compiled.position import OVER
from icetable.games.icepack.patterns import CIRCLES
from icetable.games.icepack.rules import RULES

POINTS_PER_UNIT: Final = 10.0  # of a network's output
TURN_PRICE: Final = 10.0  # points, in a solo race. More than any circle, so the goal comes first.
NAMES: Final = {(1, False): "solo", (2, False): "duel", (1, True): "solo_race", (2, True): "race"}
BATCH: Final = 12  # positions that are expanded at once, so that their inputs stay in the cache
HIDDEN: Final = (128, 32)
FIRST_SPREAD: Final = (0.0, 0.4, 0.0, 0.0, 0.0, 0.0)
CIRCLE_POINTS: Final = np.array([p for circles in CIRCLES for p in reversed(circles) if p])


class Leaves(NamedTuple):
    """A batch of positions between turns, ready for the network."""

    positions: Any
    inputs: Inputs
    banked: Values
    """The first seat's score or lead. In a solo race, less the price of its turns."""
    signs: Values
    """1 where the first seat rolls next, and else -1."""
    is_over: Any


@dataclass(frozen=True)
class Objective:
    """It estimates the first seat's final score or lead, or in a race for two its chance to win."""

    players: int
    is_race: bool
    model: Model
    """It gives what the player who rolls next has still to gain, or in that race the log-odds.

    Its "spread" weighs `spread_features`, to give the log of the lead with odds of e to 1.
    """

    @property
    def is_in_points(self) -> bool:
        return self.players == 1 or not self.is_race

    def leaves(self, rows: Rows) -> Leaves:
        positions = structs(RULES.layout, rows)
        inputs = np.zeros((len(rows), width_for(self.players)), np.float32)
        scores = np.zeros((len(rows), 2), np.int64)
        describe(positions, inputs, scores, np.empty(PATTERN_FEATURES, np.float32))
        banked = scores[:, 0] - scores[:, 1] - TURN_PRICE * self.is_race * positions["turn"]
        return Leaves(
            positions, inputs, banked, 1.0 - 2 * positions["player"], positions["to_move"] == OVER
        )

    def estimates(self, leaves: Leaves) -> Values:
        outputs = leaves.signs * self.model.network(leaves.inputs)[:, 0]
        if self.is_in_points:
            return leaves.banked + np.where(leaves.is_over, 0, POINTS_PER_UNIT * outputs)
        return np.where(leaves.is_over, shares_of(leaves.positions), logistic(outputs))

    def values(self, rows: Rows, depth: int = 0) -> Values:
        """The first seat's chance to win, or its solo estimate, with so many turns worked out."""
        if depth == 0:
            return self._static_values(self.leaves(rows))
        is_over = structs(RULES.layout, rows)["to_move"] == OVER
        values = np.empty(len(rows))
        if is_over.any():
            values[is_over] = self.values(rows[is_over])
        running = np.flatnonzero(~is_over)
        for start in range(0, len(running), BATCH):
            turns = turns_from(rows[batch := running[start : start + BATCH]])
            later = self.values(turns.endings, depth - 1)
            values[batch] = later[turns.picks(later)].mean(axis=1)
        return values

    def narrow_value(self, row: Rows, depth: int) -> float:
        """A turn deeper than `values`, in which only the endings that look best are followed."""
        turns = turns_from(row)
        picked, rolls = np.unique(turns.picks(self.values(turns.endings, 1)), return_counts=True)
        return float((self.values(turns.endings[picked], depth) * rolls).sum() / ROLLS)

    def _static_values(self, leaves: Leaves) -> Values:
        estimates = self.estimates(leaves)
        if self.players == 1 or self.is_race:
            return estimates
        spreads = (spread_features(leaves) * self.model.constants["spread"]).sum(axis=1)
        chances = logistic(estimates / np.exp(spreads))
        return np.where(leaves.is_over, shares_of(leaves.positions), chances)


def spread_features(leaves: Leaves) -> Values:
    """What the variance of a lead depends on: the turns and the points that are left."""
    positions = leaves.positions
    turns = np.log(np.clip(positions["last_turn"] - positions["turn"] + 1, 1, 2 * FAR))
    sheets = leaves.inputs[:, SEATS:].reshape(len(positions), -1, SEAT_INPUTS)
    points = np.log1p((sheets[:, :, OPEN_CIRCLES:NEEDS] * CIRCLE_POINTS).sum(axis=(1, 2)))
    return np.stack(
        [turns**0, turns, turns**2, points, turns * points, positions["super_packed"]], 1
    )


def shares_of(positions: Any) -> Values:
    """The first seat's share of a win, by the set of winners."""
    shares: Values = np.array([0.5, 1.0, 0.0, 0.5])[positions["winners"]]
    return shares


def design_for(players: int, is_race: bool) -> Design:
    constants = {"spread": FIRST_SPREAD} if players > 1 and not is_race else {}
    return Design(f"{NAMES[players, is_race]} 1", (width_for(players), *HIDDEN, 1), constants)


def objective_for(players: int, is_race: bool, model: Model | None = None) -> Objective:
    """With our own model, unless another is given."""
    own = Path(__file__).with_name(f"{NAMES[players, is_race]}.npz")
    return Objective(players, is_race, model or shipped_model(own))
