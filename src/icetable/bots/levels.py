"""The bots that can be asked for by name."""

from functools import cache
from importlib.metadata import entry_points
from typing import cast

from icetable.bots.agents.agent import Agent
from icetable.bots.agents.factories import find_factory
from icetable.bots.agents.names import (
    AGENT_FORMS,
    LONGEST_NAME,
    SEARCH,
    call_in,
    names_a_program,
    names_a_search,
    names_an_agent,
)
from icetable.bots.agents.programs import MOVE_SECONDS, checked_seconds, program_for
from icetable.bots.search.mcts import Mcts
from icetable.bots.search.tree_search import MOST_SIMULATIONS
from icetable.bots.strategy import Strategy
from icetable.compiled.position import CHANCE, Position
from icetable.core.errors import Error, SetupError
from icetable.core.game import AnyGame
from icetable.core.line_process import LineProcess
from icetable.core.options import whole_number
from icetable.core.registry import load_game
from icetable.core.rules.compiled_rules import Rules
from icetable.core.seeds import new_rng
from icetable.core.state import CompiledState, State
from icetable.core.text.words import kind_of, listed, normalized, quoted

ENTRY_POINT_GROUP = "icetable.strategies"
LEVELS = ("random", "easy", "medium", "hard")
OTHER_NAMES = f"{SEARCH}:N for a search, or an agent as {AGENT_FORMS}"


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

    def __init__(self, name: str, seed: int | None, program: LineProcess | None = None) -> None:
        self._name = name
        self._rng = new_rng(seed, purpose="bot")
        self._agent = Agent(name, seed, program) if names_an_agent(name) else None

    def choose(self, state: State) -> str:
        """A legal move for the seat to move, from what that seat knows. The state is unchanged."""
        if not isinstance(state, State):
            raise Error(f"a bot chooses for a state, such as match.state, not {kind_of(state)}")
        if state.to_move is None:
            raise Error("a bot has nothing to choose: the game is over")
        if state.to_move == CHANCE:
            raise Error("a bot cannot choose at a chance step: play an outcome, or use a Match")
        if self._agent:
            return self._agent.choose(state, state.to_move)
        check_can_play(self._name, state.game)
        if self._name == "random" or state.is_forced:
            return state.write(state.sample(self._rng))
        if self._name in LEVELS:
            return state.write(strategy_for(state.game.name).choose(state, self._name, self._rng))
        own = cast(CompiledState[Position], state)
        search = Mcts(cast(Rules[Position], state.game.rules))
        return own.write(search.best(own, simulations_in(self._name), self._rng))

    def close(self) -> None:
        """End its program, if it has one. Dropping the bot, or leaving Python, does so too."""
        if self._agent:
            self._agent.close()


def new_bot(level: str, seed: int | None = None, *, move_seconds: float = MOVE_SECONDS) -> Bot:
    """A bot of the level "random", "easy", "medium" or "hard". With a seed, it repeats.

    "mcts:1000" is the generic search with so many simulations. "module:factory(depth=3)" imports
    an agent of your own, and "exec:COMMAND" runs a program, which has `move_seconds` for a move.
    """
    name, seconds = bot_name(level), checked_seconds(move_seconds)
    return Bot(name, seed, program_for(name, seconds) if names_a_program(name) else None)


def bot_name(typed: str, imports: bool = True) -> str:
    """A bot's name, checked and in its usual spelling."""
    if not isinstance(typed, str):
        raise SetupError(f'a bot is given by its name, such as "easy", and not as {kind_of(typed)}')
    name = typed.strip()
    if len(name) > LONGEST_NAME:
        raise SetupError(f"a bot's name has at most {LONGEST_NAME:,} characters")
    if names_a_program(name):
        program_for(name)
    elif names_an_agent(name):
        (find_factory if imports else call_in)(name)
    elif names_a_search(name):
        return f"{SEARCH}:{simulations_in(name)}"
    elif (name := normalized(name)) not in LEVELS:
        choices = f"{listed(LEVELS, 'or')}, or name {OTHER_NAMES}"
        raise SetupError(f"unknown bot level {quoted(typed)}: choose {choices}")
    return name


def simulations_in(name: str) -> int:
    count = name.partition(":")[2].strip()
    return whole_number(
        f"N in {SEARCH}:N", int(count) if count.isdecimal() else count, MOST_SIMULATIONS
    )


def check_can_play(name: str, game: AnyGame) -> None:
    if names_a_search(name) and game.compiled_rules is None:
        raise SetupError(
            f"{name} needs moves that can all be listed, and so cannot play {game.name}"
        )
