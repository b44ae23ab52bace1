"""A user's own agent, named as `module:factory` wherever a bot's level can be."""

import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import reduce
from importlib import import_module, invalidate_caches
from inspect import signature
from pathlib import Path
from random import Random
from traceback import extract_tb
from typing import Protocol

from icetable.core.errors import Error, IllegalMove, SetupError
from icetable.core.resampling import resampled
from icetable.core.state import State
from icetable.core.text.words import one_line, quoted

AGENT_FORM = "module:factory"
FAULTS = (Exception, SystemExit)  # a script that calls sys.exit must not end our process
LONGEST_CAUSE = 300  # characters
UNTIMED = nullcontext()


class AgentError(Error):
    """A user's agent raised, or chose a move that it may not play. `__cause__` has the details."""


class Chooser(Protocol):
    """What a user's factory makes."""

    def choose(self, state: State) -> str: ...


class Agent:
    """Stands between a user's agent and the game: it hides the secrets, and checks the moves."""

    def __init__(self, name: str, seed: int | None) -> None:
        self._name = name
        self._random = Random(None if seed is None else f"secrets {seed}")
        factory = find_factory(name)
        try:
            self._agent = factory(seed=seed) if takes_a_seed(factory) else factory()
        except FAULTS as error:
            cause = describe_error(error)
            raise SetupError(f"agent {quoted(name)}: the factory raised {cause}") from error
        if not callable(getattr(self._agent, "choose", None)):
            raise SetupError(
                f"agent {quoted(name)}: the factory must give an object with choose(state), "
                f"not a {type(self._agent).__name__}"
            )

    def choose(self, state: State, seat: int, clock: AbstractContextManager[None] = UNTIMED) -> str:
        """The clock is entered round the user's code, and none of ours."""
        # A generator for each move: how many numbers one move uses never shifts the next.
        shown = resampled(state, seat, Random(self._random.getrandbits(128)))
        with clock:
            try:
                answer = self._agent.choose(shown)
            except FAULTS as error:
                cause = describe_error(error)
                raise AgentError(f"agent {quoted(self._name)} raised {cause}") from error
        try:
            return state.write(state.read_choice(answer))
        except IllegalMove as error:
            raise AgentError(f"agent {quoted(self._name)} chose a bad move: {error}") from error


def names_an_agent(name: str) -> bool:
    return ":" in name


def split_agent_name(name: str) -> tuple[str, str]:
    """The module, and the path to the factory within it."""
    module_name, _, path = name.partition(":")
    if not all(word.isidentifier() for word in [*module_name.split("."), *path.split(".")]):
        raise SetupError(
            f"an agent is named {AGENT_FORM}, as in my_agent:make for the function make "
            f"in my_agent.py, and not {quoted(name)}"
        )
    return module_name, path


def find_factory(name: str) -> Callable[..., Chooser]:
    module_name, path = split_agent_name(name)
    module = import_agent(module_name, name)
    try:
        factory = reduce(getattr, path.split("."), module)
    except AttributeError:
        raise SetupError(f"agent {quoted(name)}: {module_name} has no {quoted(path)}") from None
    if not callable(factory):
        raise SetupError(f"agent {quoted(name)}: {path} must be a function or a class")
    return factory


def import_agent(module: str, agent: str) -> object:
    # As under `python -m`. It stays, for whatever the agent imports later.
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.insert(0, here)
    if module not in sys.modules:
        invalidate_caches()  # the file may be newer than Python's list of the folder
    try:
        return import_module(module)
    except FAULTS as error:
        if isinstance(error, ModuleNotFoundError) and f"{module}.".startswith(f"{error.name}."):
            advice = (
                "leave out '.py'" if module.endswith(".py") else f"none is installed or in {here}"
            )
            cause = f"there is no module {quoted(module)}: {advice}"
        else:
            cause = f"importing {module} raised {describe_error(error)}"
        raise SetupError(f"agent {quoted(agent)}: {cause}") from error


def takes_a_seed(factory: Callable[..., object]) -> bool:
    try:
        signature(factory).bind_partial(seed=None)
    except (TypeError, ValueError):
        return False
    return True


def describe_error(error: BaseException) -> str:
    """An exception on one line, with the last place outside this package that it came through."""
    ours = str(Path(__file__).parents[1]), "<frozen"
    frames = [
        frame for frame in extract_tb(error.__traceback__) if not frame.filename.startswith(ours)
    ]
    place = f" at {Path(frames[-1].filename).name}:{frames[-1].lineno}" if frames else ""
    message = one_line(str(error))[:LONGEST_CAUSE]
    return f"{type(error).__name__}{place}{message and ': '}{message}"
