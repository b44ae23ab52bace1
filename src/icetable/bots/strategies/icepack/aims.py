"""What the players are after in each kind of game, and how far a position has got them."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Final, NamedTuple

import numpy as np

from icetable.bots.perceptron import Perceptron, Rows, Signals, Worths, logistic, records
from icetable.bots.strategies.icepack.features import (
    FAR,
    NEEDS,
    OPEN_CIRCLES,
    SEAT_SIGNALS,
    SEATS,
    describe,
    width_for,
)
from icetable.bots.strategies.icepack.prospects import PROSPECTS
from icetable.bots.strategies.icepack.turn import turns_from
from icetable.compiled.position import OVER
from icetable.games.icepack.patterns import CIRCLES
from icetable.games.icepack.rules import RULES

POINTS_A_UNIT: Final = 10.0  # of a network's output
TURN_PRICE: Final = 10.0  # points, in a solo race. More than any circle, so the goal comes first.
NAMES: Final = {(1, False): "solo", (2, False): "duel", (1, True): "solo_race", (2, True): "race"}
CIRCLE_POINTS: Final = np.array([p for circles in CIRCLES for p in reversed(circles) if p])


class Survey(NamedTuple):
    """Some positions between turns."""

    tables: Any
    signals: Signals
    banked: Worths
    """The first seat's score or lead. In a solo race, less the price of its turns."""
    signs: Worths
    """1 where the first seat rolls next, and else -1."""
    is_over: Any


@dataclass(frozen=True)
class Aim:
    """A merit is the first seat's final score or lead, or in a race for two its chance to win."""

    players: int
    is_race: bool
    network: Perceptron
    """It gives what the player who rolls next has still to gain, or in that race the log-odds."""
    spread: Worths
    """Weights for `doubts`, which give the log of the lead that is worth odds of e to 1."""

    @property
    def is_in_points(self) -> bool:
        return self.players == 1 or not self.is_race

    def survey(self, rows: Rows) -> Survey:
        tables = records(RULES.layout, rows)
        signals = np.zeros((len(rows), width_for(self.players)), np.float32)
        scores = np.zeros((len(rows), 2), np.int64)
        describe(tables, signals, scores, np.empty(PROSPECTS, np.float32))
        banked = scores[:, 0] - scores[:, 1] - TURN_PRICE * self.is_race * tables["turn"]
        return Survey(
            tables, signals, banked, 1.0 - 2 * tables["player"], tables["to_move"] == OVER
        )

    def merits(self, survey: Survey) -> Worths:
        outputs = survey.signs * self.network(survey.signals)
        if self.is_in_points:
            return survey.banked + np.where(survey.is_over, 0, POINTS_A_UNIT * outputs)
        return np.where(survey.is_over, shares_of(survey.tables), logistic(outputs))

    def worths(self, rows: Rows, depth: int = 0) -> Worths:
        """The first seat's chance to win, or its solo merit, with so many turns worked out."""
        if depth == 0:
            return self._at_a_glance(self.survey(rows))
        is_over = records(RULES.layout, rows)["to_move"] == OVER
        worths = np.empty(len(rows))
        if is_over.any():
            worths[is_over] = self.worths(rows[is_over])
        if not is_over.all():
            turns = turns_from(rows[~is_over])
            later = self.worths(turns.endings, depth - 1)
            worths[~is_over] = later[turns.picks(later)].mean(axis=1)
        return worths

    def _at_a_glance(self, survey: Survey) -> Worths:
        merits = self.merits(survey)
        if self.players == 1 or self.is_race:
            return merits
        chances = logistic(merits / np.exp((doubts(survey) * self.spread).sum(axis=1)))
        return np.where(survey.is_over, shares_of(survey.tables), chances)


def doubts(survey: Survey) -> Worths:
    """What makes a lead unsafe: the turns and the points that are left."""
    tables = survey.tables
    turns = np.log(np.clip(tables["last_turn"] - tables["turn"] + 1, 1, 2 * FAR))
    sheets = survey.signals[:, SEATS:].reshape(len(tables), -1, SEAT_SIGNALS)
    points = np.log1p((sheets[:, :, OPEN_CIRCLES:NEEDS] * CIRCLE_POINTS).sum(axis=(1, 2)))
    return np.stack([turns**0, turns, turns**2, points, turns * points, tables["super_packed"]], 1)


def shares_of(tables: Any) -> Worths:
    """The first seat's share of a win, by the set of winners."""
    shares: Worths = np.array([0.5, 1.0, 0.0, 0.5])[tables["winners"]]
    return shares


def file_for(players: int, is_race: bool) -> Path:
    return Path(__file__).with_name(f"{NAMES[players, is_race]}.npz")


@cache
def aim_for(players: int, is_race: bool) -> Aim:
    file = file_for(players, is_race)
    with np.load(file) as stored:
        return Aim(players, is_race, Perceptron.load(file), stored["spread"])
