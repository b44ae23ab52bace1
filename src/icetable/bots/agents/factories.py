"""An agent in Python: `module:factory`, perhaps with arguments."""

import sys
from collections.abc import Callable
from functools import reduce
from importlib import import_module, invalidate_caches
from inspect import signature
from pathlib import Path
from traceback import extract_tb
from typing import Protocol

from icetable.bots.agents.names import FactoryCall, call_in
from icetable.core.errors import SetupError
from icetable.core.state import State
from icetable.core.text.words import kind_of, one_line, quoted

FAULTS = (Exception, SystemExit)  # a script that calls sys.exit must not end our process
LONGEST_CAUSE = 300  # characters


class Chooser(Protocol):
    """What a user's factory makes."""

    def choose(self, state: State) -> str: ...


def make_chooser(name: str, seed: int | None) -> Chooser:
    factory, call = find_factory(name), call_in(name)
    seeded = {"seed": seed} if takes_a_seed(factory, call) else {}
    try:
        chooser = factory(*call.arguments, **(seeded | call.keywords))
    except FAULTS as error:
        cause = describe_error(error)
        raise SetupError(f"agent {quoted(name)}: the factory raised {cause}") from error
    if not callable(getattr(chooser, "choose", None)):
        raise SetupError(
            f"agent {quoted(name)}: the factory must give an object with choose(state), "
            f"not {kind_of(chooser)}"
        )
    return chooser


def find_factory(name: str) -> Callable[..., Chooser]:
    module_name, path, _, _ = call_in(name)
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


def takes_a_seed(factory: Callable[..., object], call: FactoryCall) -> bool:
    try:
        signature(factory).bind_partial(*call.arguments, seed=None)
    except (TypeError, ValueError):
        return False
    return True


def describe_error(error: BaseException) -> str:
    """An exception on one line, with the last place outside this package that it came through."""
    ours = str(Path(__file__).parents[2]), "<frozen"
    frames = [
        frame for frame in extract_tb(error.__traceback__) if not frame.filename.startswith(ours)
    ]
    place = f" at {Path(frames[-1].filename).name}:{frames[-1].lineno}" if frames else ""
    message = one_line(str(error))[:LONGEST_CAUSE]
    return f"{type(error).__name__}{place}{message and ': '}{message}"
