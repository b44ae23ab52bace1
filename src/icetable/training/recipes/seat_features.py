"""What the recipes share whose networks serve a depth-first search: see `value_network.py`."""

from abc import abstractmethod
from typing import ClassVar, NamedTuple, cast

import numpy as np
from scipy.optimize import minimize

from icetable.bots.arrays import Values
from icetable.bots.model import Model
from icetable.bots.search.value_network import BIAS_UNIT, NEAR_CAP, OUT, evaluate
from icetable.bots.search.workspace import ROOT, SEATS, Numbers, SearchSpec, Workspace
from icetable.compiled.position import Packed, Position
from icetable.compiled.rng import Stream
from icetable.core.seeds import new_rng
from icetable.core.state import CompiledState
from icetable.training.recipe import Loss, Recipe, Samples


class Turn(NamedTuple):
    """As it begins."""

    packed: Packed
    features: Numbers  # by seat
    chances: Values


class SeatFeaturesRecipe(Recipe):
    spec: ClassVar[SearchSpec[Position]]
    turns: ClassVar[int]  # at least, in one part of a round
    loss: ClassVar[Loss] = Loss.STRENGTHS

    @abstractmethod
    def play_game(self, workspace: Workspace, rng: Stream) -> tuple[list[Turn], tuple[int, ...]]:
        """Its turns, each with the chances that the network should give, and its winners."""

    def play(self, model: Model, seed: int, progress: float) -> Samples:
        workspace = self.spec.workspace(self.new_game().stored, model)
        rng = new_rng(seed, "self-play")
        turns: list[Turn] = []
        notes: list[tuple[int, int]] = []
        while len(turns) < self.turns:
            played, winners = self.play_game(workspace, rng)
            turns += played
            notes = notes or self._turns_needed(played, winners)
        _, features, chances = map(np.array, zip(*turns, strict=True))
        # A seat that is out gets no share, not even of a draw.
        shares = chances.clip(min=0) * (features[..., 0] != OUT)
        targets = [features[..., 0] * BIAS_UNIT, shares / shares.sum(axis=1, keepdims=True)]
        return Samples(
            features[..., 1:].astype(np.int16),
            np.stack(targets, axis=1).astype(np.float32),
            np.array(notes, np.float32).reshape(-1, 2),
        )

    def new_game(self, **changed: object) -> CompiledState[Position]:
        """With the usual cap on turns, which the network does not see."""
        return cast(CompiledState[Position], self.start(max_turns=None, **changed))

    def evaluated(self, workspace: Workspace, packed: Packed) -> Turn:
        """With the network's present estimate."""
        workspace.line[ROOT] = packed
        evaluate(workspace, ROOT)
        features = workspace.features.reshape(SEATS, -1)[: self.players].copy()
        return Turn(packed, features, workspace.chances[ROOT, : self.players].copy())

    def _turns_needed(self, turns: list[Turn], winners: tuple[int, ...]) -> list[tuple[int, int]]:
        """At each of the winner's turns: their distance from a win, and the turns it took."""
        positions = (self.spec.rules.position_in(turn.packed) for turn in turns)
        own = {position.turn: position for position in positions if position.player in winners}
        notes = []
        for needed, turn in enumerate(sorted(own, reverse=True), 1):
            distances = [0] * SEATS
            self.spec.measure_distances(own[turn], distances)
            notes.append((distances[own[turn].player], needed))
        return notes

    def constants(self, model: Model, notes: Values) -> dict[str, Values]:
        """The logistic regression that `heed_turn_cap` uses."""
        distances, needed = notes.T[:, :, None]
        allowed = np.arange(1, NEAR_CAP // self.players + 1)

        def cross_entropy(weights: Values) -> float:
            lead = weights[0] + weights[1] * np.log(allowed) + weights[2] * np.log(distances)
            return float(np.mean(np.logaddexp(0, lead) - (needed <= allowed) * lead))

        return {"length": minimize(cross_entropy, model.constants["length"]).x}
