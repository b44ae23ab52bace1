"""Each seat's chance of winning: the points in hand, those to come, and how sure they are.

`scripts/train_icecool.py` fits the weights.
"""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Final, NamedTuple

import numpy as np

from icetable.bots.strategies.icecool.round_network import Array, Network, round_forecast
from icetable.compiled.bitset import has, size_of
from icetable.compiled.position import CHANCE, OVER
from icetable.games.icecool import GAME
from icetable.games.icecool.referee.legal_moves import skates
from icetable.games.icecool.referee.position import Phase, Position
from icetable.games.icecool.referee.rules import apply
from icetable.games.icecool.referee.steps import Card, Drew, Step

WEIGHTS: Final = Path(__file__).with_name("weights.json")
UNSEEN: Final = Card(0)  # stands for a card whose face is not known
MEAN_POINTS: Final = 2.0  # of a card
TASKS_PER_CARD: Final = 1 / 3
# A card's points have a variance of 2/3. A normal curve is close to a logistic one at 1.7 times.
SPREAD_OF_A_CARD: Final = 2 / 3 / 1.7**2
TIE_BREAK: Final = 0.1  # points for each card
TABLE_SIZES: Final = (2, 3, 4)


class Model(NamedTuple):
    network: Network
    gains: Array
    """In points, for each kind of asset. The first is a card that this round will bring."""
    spreads: Array
    """For each of its variance terms."""


class Features(NamedTuple):
    """A row for each position."""

    points: Array  # by seat
    assets: Array  # by seat and kind
    variance_terms: Array  # by kind
    unseen: Array  # cards, for each seat on average


@cache
def model() -> Model:
    weights = {key: np.array(value) for key, value in json.loads(WEIGHTS.read_text()).items()}
    return Model(
        Network(weights["hidden"], weights["output"]), weights["gains"], weights["spreads"]
    )


def as_known(position: Position, seat: int | None) -> Position:
    """With the deck unseen, and the other seats' face-down cards too. None sees every hand."""

    def hide(position: Position) -> None:
        position.deck = {UNSEEN: sum(position.deck.values())}
        for other, hand in enumerate(position.face_down):
            if seat not in (other, None):
                position.face_down[other] = (UNSEEN,) * len(hand)
        draw_unseen(position)

    hidden: Position = GAME.rules.changed(position, hide)
    return hidden


def after(position: Position, *steps: Step) -> Position:
    """For a position from `as_known`: these steps, and the draws that they bring."""

    def play(position: Position) -> None:
        for step in steps:
            apply(position, step)
        draw_unseen(position)

    played: Position = GAME.rules.changed(position, play)
    return played


def draw_unseen(position: Position) -> None:
    while position.to_move == CHANCE and position.phase == Phase.DRAWING:
        apply(position, Drew(UNSEEN))


def chances(positions: Sequence[Position]) -> Array:
    """For each position and seat. A player who may skate is taken to do so if it helps."""
    rows = plain_chances(positions)
    skated = {
        n: after(position, step)
        for n, position in enumerate(positions)
        if (step := skate_in(position))
    }
    if skated:
        for n, row in zip(skated, plain_chances([*skated.values()]), strict=True):
            if row[positions[n].player] > rows[n, positions[n].player]:
                rows[n] = row
    return rows


def skate_in(position: Position) -> Step | None:
    may_skate = position.phase == Phase.USING_CARDS and position.to_move != OVER
    return next(iter(skates(position)), None) if may_skate else None


def plain_chances(positions: Sequence[Position]) -> Array:
    network, gains, spreads = model()
    # In a tournament a card is one point, so all that is to come is smaller.
    scale = 1 / gains[0] if positions[0].tournament else 1.0
    rows = chances_from(features_of(positions, network), scale * gains, scale**2 * spreads)
    for row, position in zip(rows, positions, strict=True):
        if position.to_move == OVER and not any(UNSEEN in hand for hand in position.face_down):
            row[:] = [
                has(position.winners, seat) / size_of(position.winners) for seat in range(len(row))
            ]
    return rows


def chances_from(features: Features, gains: Array, spreads: Array) -> Array:
    spread = np.sqrt(features.variance_terms @ spreads + 2 * SPREAD_OF_A_CARD * features.unseen)
    logits = (features.points + features.assets @ gains) / spread[:, None]
    odds = np.exp(logits - logits.max(1, keepdims=True))
    return np.asarray(odds / odds.sum(1, keepdims=True))


def features_of(positions: Sequence[Position], network: Network) -> Features:
    cards, variance = round_forecast(positions, network)
    hands = np.array([[hand_summary(t, seat) for seat in range(t.players)] for t in positions])
    points, unseen, tasks, catchings = np.moveaxis(hands, 2, 0)
    later = np.array([position.rounds - position.round for position in positions])
    # A task is worth something only while there is time to do it.
    tasks = tasks * (1 - np.exp(-later - variance))[:, None]
    assets = [cards, tasks, *(catchings * (positions[0].players == size) for size in TABLE_SIZES)]
    variance_terms = [np.ones_like(variance), variance, tasks.mean(1), later]
    return Features(points, np.stack(assets, 2), np.stack(variance_terms, 1), unseen.mean(1))


def hand_summary(position: Position, seat: int) -> tuple[float, int, float, int]:
    """A seat's points, unseen cards, tasks in hand, and later rounds as the Catcher."""
    hand, cards = position.face_down[seat], position.cards(seat)
    unseen = hand.count(UNSEEN)
    points = sum(card.value + TIE_BREAK for card in cards) + MEAN_POINTS * unseen
    tasks = sum(card.task is not None for card in hand) + TASKS_PER_CARD * unseen
    catchings = sum(n % position.players == seat for n in range(position.round, position.rounds))
    return points, unseen, tasks, catchings
