"""The promises of a game's observations and actions, if it has them."""

from typing import Final

import numpy as np

from icetable.compiled.position import CHANCE
from icetable.contract.samples import GAMES_SHOWN, Samples, expect
from icetable.envs.encoders import encoder_for


def observations_stay_within_their_bounds(samples: Samples) -> None:
    for state in samples.states(GAMES_SHOWN if samples.game.rules.encoding else 0):
        encoder = encoder_for(samples.game)
        for seat in range(state.players):
            seen = encoder.observation(state, seat)
            is_within = np.all((encoder.fields.low <= seen) & (seen <= encoder.fields.high))
            expect(is_within, f"seat {seat + 1} observes a number below 0, or above its UpTo")


def the_mask_is_the_legal_moves(samples: Samples) -> None:
    for state in samples.states(GAMES_SHOWN if samples.game.rules.encoding else 0):
        if state.to_move != CHANCE:
            encoder = encoder_for(samples.game)
            mask, actions = encoder.mask(state), [encoder.action(state, m) for m in state.legal]
            meant = [encoder.legal_move(state, action, mask) for action in actions]
            expect(meant == state.legal, "a move's action stands for another move")
            expect(mask.sum() == len(actions) + state.is_open, "it allows a move that is not legal")


CHECKS: Final = (observations_stay_within_their_bounds, the_mask_is_the_legal_moves)
