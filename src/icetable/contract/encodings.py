"""The promises of a game's observations and actions, if it has them."""

from typing import Final

import numpy as np

from icetable.compiled.encoding import Encoding
from icetable.compiled.position import CHANCE
from icetable.contract.samples import GAMES_SHOWN, Samples, expect
from icetable.envs.boards import plane_sources, transforms_of
from icetable.envs.encoders import encoder_for, encoding_of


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


def symmetries_keep_the_rules(samples: Samples) -> None:
    """Each game is played again under each symmetry. That stops at its first chance step."""
    game = samples.game
    encoding = encoding_of(game) if game.rules.encoding else None
    if not (isinstance(encoding, Encoding) and encoding.squares):
        return
    encoder = encoder_for(game)
    plane_sources(game)
    pairs = (
        (state, each) for state in samples.states(GAMES_SHOWN) for each in transforms_of(game)[1:]
    )
    for state, transform in pairs:
        twin, broken = state.rewound(0), f"the symmetry {transform.name} changes"
        for _, link in state.steps_since(0) if twin.to_move != CHANCE else ():
            twin.apply(encoder.move(twin, transform.actions[encoder.action(twin, link.move)]))
            if twin.to_move == CHANCE:
                break
        if twin.to_move != CHANCE:
            masks = transform.policies(encoder.mask(state)), encoder.mask(twin)
            seen = transform.observations(encoder.observation(state, 0))
            is_alike = np.array_equal(seen, encoder.observation(twin, 0))
            expect(np.array_equal(*masks), f"{broken} the legal moves")
            expect(is_alike, f"{broken} the observation in another way than it says")
            expect(state.returns == twin.returns, f"{broken} the result")


CHECKS: Final = (
    observations_stay_within_their_bounds,
    the_mask_is_the_legal_moves,
    symmetries_keep_the_rules,
)
