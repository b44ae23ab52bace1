"""Snowman Meltdown: a target blends what the search found then and later, and the result."""

from typing import ClassVar, Final, cast

import numpy as np

from icetable.analysis.review import outcome
from icetable.bots.search.workspace import SearchSpec, Workspace
from icetable.bots.softmax_choice import CUTOFF
from icetable.bots.strategies.snowman import pick
from icetable.bots.strategies.snowman.features import SEARCH_SPEC
from icetable.bots.strategies.snowman.iterative_deepening import IterativeDeepening
from icetable.compiled.position import CHANCE, OVER, Position
from icetable.compiled.rng import Stream
from icetable.games.snowman.rules import RULES, Phase
from icetable.training.recipes.seat_features import SeatFeaturesRecipe, Turn

TD_LAMBDA: Final = 0.75  # for each turn
TEMPERATURE: Final = 0.08  # log-odds. A few mistakes show the network what it would not choose.
PHASE_AT: Final = SEARCH_SPEC.start_of("phase")


class SnowmanRecipe(SeatFeaturesRecipe):
    spec: ClassVar = cast(SearchSpec[Position], SEARCH_SPEC)
    turns: ClassVar[int] = 500
    rounds: ClassVar[int] = 250
    window: ClassVar[int] = 50
    passes: ClassVar[float] = 6

    def play_game(self, workspace: Workspace, rng: Stream) -> tuple[list[Turn], tuple[int, ...]]:
        state = self.new_game()
        packed, searched = state.stored, []
        while (mover := RULES.to_move_in(packed)) != OVER:
            if mover == CHANCE:
                packed = RULES.after(packed, RULES.sample_in(packed, rng))
                continue
            search = IterativeDeepening(packed, workspace)
            # Alpha-beta can afford to see the reply, and max-n cannot.
            result = search.to_depth(2 if self.players == 2 else 1, CUTOFF * TEMPERATURE)
            if packed[PHASE_AT] == Phase.MOVING:
                turn = self.evaluated(workspace, packed)
                searched.append(turn._replace(chances=np.array(result.chances)))
            packed = RULES.after(packed, pick(result, TEMPERATURE, rng))
        end = state.with_position(packed)
        turns, target = [], np.array(outcome(end))
        for turn in reversed(searched):
            target = turn.chances + TD_LAMBDA * (target - turn.chances)
            turns.append(turn._replace(chances=target))
        return turns, end.winners
