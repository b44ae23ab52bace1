"""The games as research environments. `docs/research.md` describes the names in `__all__`.

Importing this package registers the games with Gymnasium, if that is installed.
"""

from importlib.util import find_spec
from typing import TYPE_CHECKING

from icetable.core.extras import require
from icetable.core.registry import load_game
from icetable.envs.boards import planes, symmetries
from icetable.envs.policy_adapter import (
    action_mask,
    action_to_move,
    encoding_version,
    move_to_action,
    observation,
)
from icetable.envs.vectorized.batch import Batch
from icetable.envs.vectorized.flicks import simulate_flicks
from icetable.envs.vectorized.search import search

if TYPE_CHECKING:
    from icetable.envs.openspiel.game import OpenSpielGame
    from icetable.envs.rl.gymnasium_env import GymnasiumEnv
    from icetable.envs.rl.pettingzoo_env import PettingZooEnv
    from icetable.envs.rl.vector_env import AnyVectorEnv, Policy

__all__ = [
    "Batch",
    "action_mask",
    "action_to_move",
    "encoding_version",
    "gymnasium_env",
    "gymnasium_vector_env",
    "move_to_action",
    "observation",
    "openspiel_game",
    "pettingzoo_env",
    "planes",
    "search",
    "simulate_flicks",
    "symmetries",
]


def pettingzoo_env(
    game: str, /, *, render_mode: str | None = None, **options: object
) -> "PettingZooEnv":
    """An AEC environment, whose observations are dicts of "observation" and "action_mask"."""
    require("pettingzoo", "rl")
    from icetable.envs.rl.pettingzoo_env import PettingZooEnv

    return PettingZooEnv(game, render_mode, options)


def gymnasium_env(
    game: str,
    /,
    opponent: str = "medium",
    *,
    seat: int | None = 0,
    render_mode: str | None = None,
    **options: object,
) -> "GymnasiumEnv":
    """One seat, or with None a new one for each episode. The others are bots of that level."""
    require("gymnasium", "rl")
    from icetable.envs.rl.gymnasium_env import unwrapped

    given: dict[str, object] = {"opponent": opponent, "seat": seat, "render_mode": render_mode}
    return unwrapped(load_game(game), given | options)


def gymnasium_vector_env(
    game: str,
    /,
    num_envs: int,
    opponent: "str | Policy" = "random",
    *,
    seat: int | None = 0,
    **options: object,
) -> "AnyVectorEnv":
    """Many of `gymnasium_env`. The opponent may also be `policy(observations, masks)`."""
    require("gymnasium", "rl")
    from icetable.envs.rl.gymnasium_env import make_vector

    return make_vector(game, num_envs=num_envs, opponent=opponent, seat=seat, **options)


def openspiel_game(game: str, /, **options: object) -> "OpenSpielGame":
    """A `pyspiel.Game`, with chance as a player. Its moves must not be continuous."""
    require("pyspiel", "openspiel")
    from icetable.envs.openspiel.game import load

    return load(load_game(game), options)


if find_spec("gymnasium"):
    from icetable.envs.rl.gymnasium_env import register_all

    register_all()
