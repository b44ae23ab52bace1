"""Each seat's chance of winning: the points in hand, those to come, and how sure they are."""

from collections.abc import Sequence
from pathlib import Path
from typing import Final, NamedTuple

import numpy as np

from icetable.bots.model import Design, Model, shipped_model
from icetable.bots.network import Network
from icetable.bots.strategies.icecool.round_network import WIDTH, Array, round_forecast
from icetable.compiled.bitset import has, size_of
from icetable.compiled.position import CHANCE, OVER
from icetable.games.icecool import GAME
from icetable.games.icecool.referee.legal_moves import skates
from icetable.games.icecool.referee.position import Phase, Position
from icetable.games.icecool.referee.rules import apply
from icetable.games.icecool.referee.steps import Card, Drew, Step

MODEL: Final = Path(__file__).with_name("model.npz")
UNSEEN: Final = Card(0)  # stands for a card whose face is not known
MEAN_POINTS: Final = 2.0  # of a card
TASKS_PER_CARD: Final = 1 / 3
# A card's points have a variance of 2/3. A normal curve is close to a logistic one at 1.7 times.
SPREAD_OF_A_CARD: Final = 2 / 3 / 1.7**2
TIE_BREAK: Final = 0.1  # points for each card
TABLE_SIZES: Final = (2, 3, 4)
GAINS: Final = "gains"  # in points, for each kind of asset. The first is a card of this round.
SPREADS: Final = {size: f"spreads for {size}" for size in TABLE_SIZES}  # for each variance term
DESIGN: Final = Design(
    "runners 1",
    (WIDTH, 64, 32, 2),
    {GAINS: (2, 1, 0, 0, 0, 0, 0), **dict.fromkeys(SPREADS.values(), (0.1, 2.5, 2.5, 6))},
)


class Features(NamedTuple):
    """A row for each position."""

    points: Array  # by seat
    assets: Array  # by seat and kind
    variance_terms: Array  # by kind
    unseen: Array  # cards, for each seat on average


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


class Forecaster(NamedTuple):
    model: Model | None = None  # in place of our own
    is_steady: bool = False
    """Whether everyone is taken to flick as well as the hard bot, and not as a person does."""

    def chances(self, positions: Sequence[Position]) -> Array:
        """For each position and seat. A player who may skate is taken to do so if it helps."""
        rows = self._without_skates(positions)
        skated = {
            n: after(position, step)
            for n, position in enumerate(positions)
            if (step := skate_in(position))
        }
        if skated:
            for n, row in zip(skated, self._without_skates([*skated.values()]), strict=True):
                if row[positions[n].player] > rows[n, positions[n].player]:
                    rows[n] = row
        return rows

    def _without_skates(self, positions: Sequence[Position]) -> Array:
        model, seats = self.model or shipped_model(MODEL), range(positions[0].players)
        gains, spreads = model.constants[GAINS], model.constants[SPREADS[len(seats)]]
        # In a tournament a card is one point, so all that is to come is smaller.
        scale = 1 / MEAN_POINTS if positions[0].tournament else 1.0
        features = features_of(positions, model.network, self.is_steady)
        rows = chances_from(features, scale * gains, scale**2 * spreads)
        for row, position in zip(rows, positions, strict=True):
            if position.to_move == OVER and not any(UNSEEN in hand for hand in position.face_down):
                row[:] = [has(position.winners, seat) / size_of(position.winners) for seat in seats]
        return rows


def skate_in(position: Position) -> Step | None:
    may_skate = position.phase == Phase.USING_CARDS and position.to_move != OVER
    return next(iter(skates(position)), None) if may_skate else None


def chances_from(features: Features, gains: Array, spreads: Array) -> Array:
    spread = np.sqrt(features.variance_terms @ spreads + 2 * SPREAD_OF_A_CARD * features.unseen)
    logits = (features.points + features.assets @ gains) / spread[:, None]
    odds = np.exp(logits - logits.max(1, keepdims=True))
    return np.asarray(odds / odds.sum(1, keepdims=True))


def features_of(positions: Sequence[Position], network: Network, is_steady: bool) -> Features:
    cards, variance = round_forecast(positions, network, is_steady)
    hands = np.array([[hand_summary(t, seat) for seat in range(t.players)] for t in positions])
    points, unseen, tasks, catchings, rounds_after = np.moveaxis(hands, 2, 0)
    later = np.array([position.rounds - position.round for position in positions])
    has_abilities = not positions[0].tournament
    # A task is worth something only while there is time to do it.
    tasks = tasks * (1 - np.exp(-later - variance))[:, None]
    assets = [cards, tasks, *(catchings * (positions[0].players == size) for size in TABLE_SIZES)]
    # Cards that come early can still be used.
    assets += [cards * later[:, None] * has_abilities, rounds_after * has_abilities]
    variance_terms = [np.ones_like(variance), variance, tasks.mean(1), later]
    return Features(points, np.stack(assets, 2), np.stack(variance_terms, 1), unseen.mean(1))


def hand_summary(position: Position, seat: int) -> tuple[float, int, float, int, int]:
    """Points, unseen cards, tasks in hand, later rounds as Catcher, and those after them."""
    hand, cards = position.face_down[seat], position.cards(seat)
    unseen = hand.count(UNSEEN)
    points = sum(card.value + TIE_BREAK for card in cards) + MEAN_POINTS * unseen
    tasks = sum(card.task is not None for card in hand) + TASKS_PER_CARD * unseen
    own = [n for n in range(position.round, position.rounds) if n % position.players == seat]
    return points, unseen, tasks, len(own), sum(position.rounds - 1 - n for n in own)
