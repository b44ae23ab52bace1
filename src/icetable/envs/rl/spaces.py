"""The Gymnasium spaces of a game's actions, observations and masks."""

from typing import Any

import numpy as np
from gymnasium import spaces

from icetable.envs.encoders import StateEncoder


class IdAndControls(spaces.Tuple[Any]):
    """A discrete choice with continuous controls. A lone mask is for the choice."""

    def sample(self, mask: Any = None, probability: Any = None) -> tuple[Any, ...]:
        mask, probability = (
            (given, None) if isinstance(given, np.ndarray) else given
            for given in (mask, probability)
        )
        return super().sample(mask, probability)


def action_space(encoder: StateEncoder) -> spaces.Space[Any]:
    choice: spaces.Space[Any] = spaces.Discrete(encoder.ids)
    if not encoder.controls:
        return choice
    return IdAndControls((choice, spaces.Box(-1, 1, (encoder.controls,), np.float32)))


def observation_space(encoder: StateEncoder) -> spaces.Space[Any]:
    return spaces.Box(encoder.fields.low, encoder.fields.high, dtype=encoder.fields.dtype.type)


def mask_space(encoder: StateEncoder) -> spaces.Space[Any]:
    return spaces.Box(0, 1, (encoder.ids,), np.int8)


def state_space(encoder: StateEncoder, players: int) -> spaces.Space[Any]:
    high = np.tile(encoder.fields.high.ravel(), players)
    return spaces.Box(0, high, dtype=high.dtype.type)
