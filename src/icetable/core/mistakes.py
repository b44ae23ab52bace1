"""A mistake in a game's own Python, in one line that names the place and the cure."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from sysconfig import get_paths
from traceback import extract_tb
from typing import Final, ParamSpec, TypeVar

from icetable.compiled.jit import PLAIN
from icetable.core.errors import Error, SetupError
from icetable.core.text.words import one_line

A = ParamSpec("A")
R = TypeVar("R")

LIBRARIES: Final = (
    "<",
    str(Path(__file__).parents[1]),
    get_paths()["stdlib"],
    get_paths()["purelib"],
)
CURES: Final = {
    SyntaxError: "Mend the Python there.",
    NameError: "Define it, or import it from icetable.authoring.",
    ImportError: "Check its spelling. docs/your-game.md has the names in icetable.authoring.",
    AttributeError: "If that is a field, declare it in the position's class, or mend its name.",
    IndexError: "Check the list's size. A spectator's seat is None, and chance is CHANCE.",
    TypeError: "Check the arguments there. A spectator's seat is None.",
}


class RulesError(Error, IndexError):
    """A game's compiled rules went past the end of a list."""


def place_of(function: Callable[..., object]) -> str:
    code = getattr(function, "__code__", None)
    return f"{code.co_filename}, line {code.co_firstlineno}" if code else repr(function)


def mistake_in(error: Exception, otherwise: str = "") -> str:
    """Its place is the innermost that is in neither a library nor this package."""
    frames = (each for each in extract_tb(error.__traceback__) if each.filename)
    places = [
        f"{f.filename}, line {f.lineno}" for f in frames if not f.filename.startswith(LIBRARIES)
    ]
    cause = str(error) if isinstance(error, Error) else f"{type(error).__name__}: {error}"
    if isinstance(error, SyntaxError):
        places, cause = [f"{error.filename}, line {error.lineno}"], error.msg
    place = places[-1] if places else otherwise
    cures = [f". {cure}" for kind, cure in CURES.items() if isinstance(error, kind) and place]
    return one_line(f"{place}{': ' if place else ''}{cause}{''.join(cures[:1])}")


def explained(function: Callable[A, R]) -> Callable[A, R]:
    """A function of a game's author, whose exceptions become one line."""

    @wraps(function)
    def call(*arguments: A.args, **keywords: A.kwargs) -> R:
        try:
            return function(*arguments, **keywords)
        except Exception as error:
            raise SetupError(mistake_in(error, place_of(function))) from error

    return call


def out_of_bounds(function: Callable[..., object], error: Exception, more: str = "") -> RulesError:
    """Compiled code leaves no trace of the line."""
    cure = f"Check the sizes in the position's class{more}"
    if PLAIN:
        return RulesError(f"{mistake_in(error, place_of(function)).partition('. ')[0]}. {cure}")
    return RulesError(
        f"{place_of(function)}: {function.__name__}, or a rule that it calls, went past the end of "
        f"a list. {cure}, or set NUMBA_DISABLE_JIT=1 to find the line"
    )
