"""The bots that can be asked for by name."""

from functools import cache
from importlib.metadata import entry_points
from typing import cast

from icetable.bots.agents import AGENT_FORM, Agent, find_factory, names_an_agent
from icetable.bots.search.mcts import Mcts
from icetable.bots.strategy import Strategy
from icetable.compiled.position import CHANCE
from icetable.core.errors import Error, SetupError
from icetable.core.game import AnyGame
from icetable.core.registry import load_game
from icetable.core.seeds import new_rng
from icetable.core.state import State
from icetable.core.text.words import listed, normalized, quoted

ENTRY_POINT_GROUP = "icetable.strategies"
LEVELS = ("random", "easy", "medium", "hard")


def strategy_for(game: str) -> Strategy:
    """What is registered for the game, or else the plain search."""
    return _strategy_for(load_game(game))


@cache  # by the game and not by its name, which a notebook may give to new rules
def _strategy_for(game: AnyGame) -> Strategy:
    for entry in entry_points(group=ENTRY_POINT_GROUP, name=game.name):
        found: Strategy = entry.load()
        return found
    if game.compiled_rules is None:
        raise Error(f"the search needs compiled rules, and {game.name} has no bot of its own")
    return cast(Strategy, Mcts(game.compiled_rules))


class Bot:
    """A computer player with a random stream of its own. Make one with `new_bot`."""

    def __init__(self, name: str, seed: int | None) -> None:
        self._name = name
        self._rng = new_rng(seed, purpose="bot")
        self._agent = Agent(name, seed) if names_an_agent(name) else None

    def choose(self, state: State) -> str:
        """A legal move for the seat to move, from what that seat knows. The state is unchanged."""
        if not isinstance(state, State):
            raise Error(
                f"a bot chooses for a state, such as match.state, not a {type(state).__name__}"
            )
        if state.to_move is None:
            raise Error("a bot has nothing to choose: the game is over")
        if state.to_move == CHANCE:
            raise Error("a bot cannot choose at a chance step: play an outcome, or use a Match")
        if self._agent:
            return self._agent.choose(state, state.to_move)
        if self._name == "random" or state.is_forced:
            return state.write(state.sample(self._rng))
        return state.write(strategy_for(state.game.name).choose(state, self._name, self._rng))


def new_bot(level: str, seed: int | None = None) -> Bot:
    """A bot of the level "random", "easy", "medium" or "hard". With a seed, it repeats.

    "module:factory" imports and seats an agent of your own instead.
    """
    return Bot(bot_name(level), seed)


def bot_name(typed: str) -> str:
    """A level or an agent's name, checked and in its usual spelling. An agent gets imported."""
    name = str(typed).strip()
    if names_an_agent(name):
        find_factory(name)
        return name
    if normalized(name) not in LEVELS:
        choices = f"{listed(LEVELS, 'or')}, or name an agent as {AGENT_FORM}"
        raise SetupError(f"unknown bot level {quoted(typed)}: choose {choices}")
    return normalized(name)
