"""The bots that can be asked for by name."""

from typing import cast

from icetable.bots.agents.agent import Agent
from icetable.bots.agents.factories import find_factory
from icetable.bots.agents.models import ModelChooser, model_in
from icetable.bots.agents.names import (
    AGENT_FORMS,
    LONGEST_NAME,
    SEARCH,
    call_in,
    names_a_model,
    names_a_program,
    names_a_search,
    names_an_agent,
)
from icetable.bots.agents.programs import MOVE_SECONDS, checked_seconds, program_for
from icetable.bots.ladder import LEVEL_NAMES, LEVELS, RANDOM
from icetable.bots.search.mcts import Mcts
from icetable.bots.search.tree_search import MOST_SIMULATIONS
from icetable.bots.strategies.registry import strategy_for
from icetable.compiled.position import CHANCE, Position
from icetable.core.errors import Error, SetupError
from icetable.core.game import AnyGame
from icetable.core.line_process import LineProcess
from icetable.core.options import whole_number
from icetable.core.rules.compiled_rules import Rules
from icetable.core.seeds import new_rng
from icetable.core.state import CompiledState, State
from icetable.core.text.words import kind_of, normalized, quoted

OTHER_NAMES = f"{SEARCH}:N for a search, or an agent as {AGENT_FORMS}"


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
        check_can_play(self._name, state)
        if self._name == RANDOM or state.is_forced:
            return state.write(state.sample(self._rng))
        if self._name in LEVELS:
            strategy = strategy_for(state.game.name)
            return state.write(strategy.choose(state, LEVELS[self._name], self._rng))
        own = cast(CompiledState[Position], state)
        search = Mcts(cast(Rules[Position], state.game.rules))
        return own.write(search.best(own, simulations_in(self._name), self._rng))

    def close(self) -> None:
        """End its program, if it has one. Dropping the bot, or leaving Python, does so too."""
        if self._agent:
            self._agent.close()


def new_bot(level: str, seed: int | None = None, *, move_seconds: float = MOVE_SECONDS) -> Bot:
    """A bot from "level1" to "level8", or "random", "easy", "medium" or "hard".

    With a seed, it repeats. "mcts:1000" is the generic search with so many simulations, and
    "model:FILE" plays by what `icetable train` wrote. "module:factory(depth=3)" imports an agent
    of your own, and "exec:COMMAND" runs a program, which has `move_seconds` for a move.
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
    elif names_a_model(name):
        model_in(name)
    elif names_an_agent(name):
        (find_factory if imports else call_in)(name)
    elif names_a_search(name):
        return f"{SEARCH}:{simulations_in(name)}"
    elif (name := normalized(name)) not in LEVELS:
        choices = f"{LEVEL_NAMES}, or name {OTHER_NAMES}"
        raise SetupError(f"unknown bot level {quoted(typed)}: choose {choices}")
    return name


def simulations_in(name: str) -> int:
    count = name.partition(":")[2].strip()
    return whole_number(
        f"N in {SEARCH}:N", int(count) if count.isdecimal() else count, MOST_SIMULATIONS
    )


def check_can_play(name: str, state: State) -> None:
    if names_a_model(name):
        ModelChooser(name, None).player_for(state)
    else:
        check_search(name, state.game)


def check_search(name: str, game: AnyGame) -> None:
    if names_a_search(name) and game.compiled_rules is None:
        raise SetupError(
            f"{name} needs moves that can all be listed, and so cannot play {game.name}"
        )
