"""The promises of a game's observations and actions, if it has them."""

from typing import Final

import numpy as np

from icetable.compiled.position import CHANCE
from icetable.contract.samples import Samples, expect
from icetable.contract.showing import GAMES_SHOWN, twins
from icetable.envs.encoders import encoder_for


def observations_stay_within_their_bounds(samples: Samples) -> None:
    if samples.game.rules.encoding is None:
        return
    encoder = encoder_for(samples.game)
    for state in samples.states(GAMES_SHOWN):
        for seat in range(state.players):
            seen = encoder.observation(state, seat)
            is_within = np.all((encoder.fields.low <= seen) & (seen <= encoder.fields.high))
            expect(is_within, f"seat {seat + 1} observes a number below 0, or above its UpTo")


def the_mask_is_the_legal_moves(samples: Samples) -> None:
    if samples.game.rules.encoding is None:
        return
    encoder = encoder_for(samples.game)
    for state in samples.states(GAMES_SHOWN):
        if state.to_move != CHANCE:
            mask, actions = (
                encoder.mask(state),
                [encoder.action(state, move) for move in state.legal],
            )
            meant = [encoder.legal_move(state, action, mask) for action in actions]
            expect(meant == state.legal, "a move's action stands for another move")
            expect(mask.sum() == len(actions) + state.is_open, "it allows a move that is not legal")


def no_observation_or_mask_depends_on_an_unseen_secret(samples: Samples) -> None:
    if samples.game.rules.encoding is None:
        return
    encoder = encoder_for(samples.game)
    for state, twin, seat in twins(samples):
        is_alike = np.array_equal(encoder.observation(state, seat), encoder.observation(twin, seat))
        expect(is_alike, f"the observation of seat {seat + 1} does")
        if seat == state.to_move:
            expect(np.array_equal(encoder.mask(state), encoder.mask(twin)), "the mask does")


CHECKS: Final = (
    observations_stay_within_their_bounds,
    the_mask_is_the_legal_moves,
    no_observation_or_mask_depends_on_an_unseen_secret,
)
