"""A game as OpenSpiel describes one, with our options as its parameters."""

from collections.abc import Mapping
from functools import cache
from typing import Any, Final

import pyspiel

from icetable.core.errors import SetupError
from icetable.core.game import AnyGame
from icetable.core.options import Values, resolve, text_of, written
from icetable.core.state import State
from icetable.core.text.words import quoted
from icetable.envs.encoders import encoder_for, outcomes
from icetable.envs.openspiel.observer import Observer, is_supported
from icetable.envs.openspiel.state import MOST_STEPS, OpenSpielState

ANY_SCORE: Final = -(2**31), 2**31 - 1
UNSET: Final[dict[type, int | str]] = {int: -1, str: "[]"}  # a parameter cannot be None


def load(game: AnyGame, options: Values) -> "OpenSpielGame":
    return registered(game)(parameters_of(game, resolve(game.options, options)))


@cache
def registered(game: AnyGame) -> type["OpenSpielGame"]:
    """The game's own class, which `pyspiel.load_game` now knows as "icetable_<name>"."""
    if encoder_for(game).controls:
        raise SetupError(
            f"{game.about.title} has continuous moves, which OpenSpiel cannot list: "
            "use pettingzoo_env or gymnasium_env"
        )
    kind = type(f"OpenSpiel_{game.name}", (OpenSpielGame,), {"played": game})
    pyspiel.register_game(type_of(game, resolve(game.options, {})), kind)
    return kind


def parameters_of(game: AnyGame, options: Values) -> dict[str, int | str]:
    """In a game's name OpenSpiel splits parameters at commas, and takes "1-1-1" for a number."""
    texts = written(game.options, options)
    return {
        key: value if isinstance(value, int) else f"[{texts.get(key, '').replace(',', ' ')}]"
        for key, value in options.items()
    }


def default_parameters(game: AnyGame) -> dict[str, int | str]:
    """OpenSpiel fills these in, so a default that depends on other options is left unset."""
    dependent = {option.key for option in game.options if callable(option.default)}
    return {
        key: UNSET.get(type(value), value) if key in dependent else value
        for key, value in parameters_of(game, resolve(game.options, {})).items()
    }


def options_of(game: AnyGame, parameters: Mapping[str, object]) -> dict[str, Any]:
    given = {key: value for key, value in parameters.items() if value not in UNSET.values()}
    return resolve(game.options, {key: text_of(value).strip("[]") for key, value in given.items()})


def type_of(game: AnyGame, options: Values) -> Any:
    kinds = pyspiel.GameType
    chance, information = kinds.ChanceMode, kinds.Information
    return pyspiel.GameType(
        short_name=f"icetable_{game.name}",
        long_name=game.about.title,
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=chance.EXPLICIT_STOCHASTIC if outcomes(game) else chance.DETERMINISTIC,
        information=information.IMPERFECT_INFORMATION
        if game.rules.has_secrets
        else information.PERFECT_INFORMATION,
        utility=kinds.Utility.GENERAL_SUM if options["players"] == 1 else kinds.Utility.ZERO_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=game.seats[-1],
        min_num_players=game.seats[0],
        provides_information_state_string=True,
        provides_information_state_tensor=game.information_state is not None,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=default_parameters(game),
    )


def info_of(game: AnyGame, options: Values) -> Any:
    is_solo = options["players"] == 1
    least, most = (game.solo_range(options) or ANY_SCORE) if is_solo else (-1, 1)
    return pyspiel.GameInfo(
        num_distinct_actions=encoder_for(game).ids,
        max_chance_outcomes=len(outcomes(game)),
        num_players=options["players"],
        min_utility=min(least, 0),  # a game that is cut off pays 0
        max_utility=max(most, 0),
        utility_sum=None if is_solo else 0.0,
        max_game_length=MOST_STEPS,
    )


class OpenSpielGame(pyspiel.Game):  # type: ignore[misc]
    played: AnyGame

    def __init__(self, parameters: Mapping[str, object] | None = None) -> None:
        game = self.played
        options = options_of(game, parameters or {})
        self._start = State(game, written(game.options, options))
        super().__init__(
            type_of(game, options), info_of(game, options), parameters_of(game, options)
        )

    def __reduce__(self) -> tuple[object, ...]:
        return load, (self.played, written(self.played.options, self._start.options))

    def new_initial_state(self) -> OpenSpielState:
        return OpenSpielState(self, self._start.copy())

    def make_py_observer(self, kind: Any = None, params: Any = None) -> Observer | None:
        if isinstance(kind, dict):  # from C++, with no kind
            kind, params = None, kind
        if params:
            raise SetupError(f"an observer takes no parameters, and was given {quoted(params)}")
        kind = kind or pyspiel.IIGObservationType(perfect_recall=False)
        return Observer(self._start, kind) if is_supported(self.played, kind) else None
