"""The games as research environments. `docs/research.md` describes the names in `__all__`.

Importing this package registers the games with Gymnasium, if that is installed.
"""

from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from icetable.core.extras import require
from icetable.core.game import load_game
from icetable.envs.batch import Batch
from icetable.envs.flicks import simulate_flicks
from icetable.envs.translate import (
    action_mask,
    action_to_move,
    encoding_version,
    move_to_action,
    observation,
)

if TYPE_CHECKING:
    from icetable.envs.aec import PettingZooEnv
    from icetable.envs.single_seat import GymnasiumEnv
    from icetable.envs.spiel_game import OpenSpielGame

__all__ = [
    "Batch",
    "action_mask",
    "action_to_move",
    "encoding_version",
    "gymnasium_env",
    "move_to_action",
    "observation",
    "openspiel_game",
    "pettingzoo_env",
    "simulate_flicks",
]


def pettingzoo_env(
    game: str, /, *, render_mode: str | None = None, **options: object
) -> "PettingZooEnv":
    """An AEC environment, whose observations are dicts of "observation" and "action_mask"."""
    require("pettingzoo", "rl")
    from icetable.envs.aec import PettingZooEnv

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
    from icetable.envs import single_seat

    given: dict[str, Any] = {"opponent": opponent, "seat": seat, "render_mode": render_mode}
    return single_seat.unwrapped(load_game(game), given | options)


def openspiel_game(game: str, /, **options: object) -> "OpenSpielGame":
    """A `pyspiel.Game`, with chance as a player. Its moves must not be continuous."""
    require("pyspiel", "openspiel")
    from icetable.envs import spiel_game

    return spiel_game.load(load_game(game), options)


if find_spec("gymnasium"):
    from icetable.envs.single_seat import register_all

    register_all()
