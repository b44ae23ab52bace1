"""IceDice: a target is the turn's exact value, plus what later turns found the network off by.

So the luck of the dice is no part of it, and few games are needed.
"""

from typing import ClassVar, Final, cast

import numpy as np

from icetable.bots.search.workspace import ROOT, SearchSpec, Workspace
from icetable.bots.strategies.icedice import pick
from icetable.bots.strategies.icedice.expectimax import WHOLE_TURN, expectimax
from icetable.bots.strategies.icedice.features import SEARCH_SPEC
from icetable.compiled.position import CHANCE, OVER, Position
from icetable.compiled.rng import Stream, below
from icetable.games.icedice.rules import MOST_TREES, RULES, colours_on_counter
from icetable.training.recipes.seat_features import SeatFeaturesRecipe, Turn

TD_LAMBDA: Final = 0.8  # for each turn
TEMPERATURE: Final = 0.07  # log-odds. A few mistakes show the network what it would not choose.


class IceDiceRecipe(SeatFeaturesRecipe):
    spec: ClassVar = cast(SearchSpec[Position], SEARCH_SPEC)
    turns: ClassVar[int] = 150
    rounds: ClassVar[int] = 150
    window: ClassVar[int] = 40
    passes: ClassVar[float] = 24
    batch: ClassVar[int] = 256
    trial_level: ClassVar[int] = 7

    def play_game(self, workspace: Workspace, rng: Stream) -> tuple[list[Turn], tuple[int, ...]]:
        """Half of the games are played to a random number of trees."""
        trees = self.options["trees"] if below(rng, 2) else 1 + below(rng, MOST_TREES)
        state = self.new_game(trees=trees)
        packed, solved = state.stored, []
        while (mover := RULES.to_move_in(packed)) != OVER:
            workspace.line[ROOT] = packed
            if mover == CHANCE and not colours_on_counter(RULES.position_in(packed)):
                guess = self.evaluated(workspace, packed)
                expectimax(workspace, ROOT, WHOLE_TURN)
                solved.append((guess, workspace.chances[ROOT, : self.players].copy()))
            if mover == CHANCE:
                packed = RULES.after(packed, RULES.sample_in(packed, rng))
            else:
                expectimax(workspace, ROOT, WHOLE_TURN)
                packed = RULES.after(packed, pick(workspace, TEMPERATURE, rng))
        turns, error = [], np.zeros(self.players)
        for guess, exact in reversed(solved):
            turns.append(guess._replace(chances=exact + TD_LAMBDA * error))
            error = turns[-1].chances - guess.chances
        return turns, state.with_position(packed).winners
