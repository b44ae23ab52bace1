"""An agent that plays by a model file: `model:FILE`."""

from functools import lru_cache

from icetable.bots.agents.names import model_file_in
from icetable.bots.ladder import HARD
from icetable.bots.model import Model, ModelError, load_model
from icetable.bots.search.guided_mcts import GuidedMcts
from icetable.bots.strategies.registry import learner_for
from icetable.bots.strategy import Player
from icetable.core.game import AnyGame
from icetable.core.options import Option, Values, uncapped, written
from icetable.core.seeds import new_rng
from icetable.core.state import State
from icetable.core.text.words import quoted


class ModelChooser:
    """It searches as hard as the top level does."""

    def __init__(self, name: str, seed: int | None) -> None:
        self._name, self._rng = name, new_rng(seed, purpose="bot")
        self._model = model_in(name)
        self._player: Player | None = None
        self._checked: object = None  # the game and options that the player is for

    def choose(self, state: State) -> str:
        player = self.player_for(state)
        move = state.sample(self._rng) if state.is_forced else player.choose(state, HARD, self._rng)
        return state.write(move)

    def player_for(self, state: State) -> Player:
        """Raises ModelError if the model is for something else."""
        if self._player is None or self._checked != (state.game, state.options):
            if cause := (
                wrong_table(self._model, state.game, state.options)
                or wrong_design(self._model, state)
            ):
                raise ModelError(f"{quoted(self._name)} {cause}")
            self._player = learner_for(state.game).with_model(self._model)
            self._checked = state.game, state.options
        return self._player


def model_in(name: str) -> Model:
    """A tournament asks for each game, so it is read again only when the file has changed."""
    try:
        found = model_file_in(name).stat()
    except OSError:
        return load_model(model_file_in(name), name)  # which says what is wrong
    return _cached_model(name, (found.st_ino, found.st_size, found.st_mtime_ns))


@lru_cache(maxsize=16)
def _cached_model(name: str, stamp: tuple[int, ...]) -> Model:
    return load_model(model_file_in(name), name)


def wrong_table(model: Model, game: AnyGame, options: Values) -> str | None:
    """Why the model is for other games than this. It compiles nothing."""
    if model.game != game.name:
        return f"is for {quoted(model.game)}, and not for {game.name}"
    learner, texts = learner_for(game), written(game.options, options)
    others = [
        f"{option.key}={model.options.get(option.key, left_out(option))}"
        for option in game.options
        if model.options.get(option.key) != texts.get(option.key)
        and option.key not in uncapped(game.options)
    ]
    # A game's own features are made to carry over to other options. Observations are not.
    is_general = not isinstance(learner, GuidedMcts)
    if not others or (is_general and learner.design(options).encoding == model.encoding):
        return None
    return f"was trained for {quoted(' '.join(others))}: set the options so, or train another"


def left_out(option: Option) -> str:
    return option.write(option.default) if option.is_house_rule else "none"


def wrong_design(model: Model, state: State) -> str | None:
    design = learner_for(state.game).design(state.options)
    if model.encoding == design.encoding and model.has_shape_of(design):
        return None
    found = f"the encoding {quoted(model.encoding)}"
    return f"has {found}, and does not fit this version of {state.game.name}: train it again"
