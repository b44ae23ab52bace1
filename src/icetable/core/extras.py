"""Optional dependencies. Playing needs none of them, so each is imported where it is used."""

from importlib import import_module
from types import ModuleType
from typing import Literal, TypeAlias

from icetable.core.errors import Error

Extra: TypeAlias = Literal["rl", "openspiel", "lab", "cluster", "train"]


class MissingExtra(Error, ImportError):
    """A part of the package was used without the extra that it needs."""


def require(module: str, extra: Extra) -> ModuleType:
    """Import a module that comes with an extra, or say in one line how to install it."""
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise MissingExtra(
            f"this needs the extra '{extra}', as {error.name or module} is not installed: "
            f'run pip install ".[{extra}]" in a clone of icetable',
            name=error.name,
        ) from None
