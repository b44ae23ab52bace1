"""Which games there are: those that are installed, named in the environment, or registered.

A game's name never leads to an import, because names also come from records and browsers.
"""

import copyreg
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib import import_module
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import Final, cast

from icetable.compiled.position import P
from icetable.core.errors import SetupError
from icetable.core.game import AnyGame, Game
from icetable.core.mistakes import mistake_in
from icetable.core.rules.referee import K, M
from icetable.core.text.words import alphanumeric, kind_of, quoted, unknown

ENTRY_POINT_GROUP: Final = "icetable.games"
VARIABLE: Final = "ICETABLE_GAMES"
USUAL_ATTRIBUTE: Final = "GAME"
LONGEST_NAME: Final = 200  # characters of a typed name or title
NAME: Final = re.compile(r"[a-z][a-z0-9_]*")
SOURCE: Final = re.compile(r"\w+(\.\w+)*(:\w+)?")

_registered: dict[str, AnyGame] = {}


def erased(game: Game[P, M, K]) -> AnyGame:
    """Forget a game's own types. That is safe while its positions and moves go back only to it."""
    return cast(AnyGame, game)


def register(game: Game[P, M, K]) -> None:
    """Make a game known to this process by its name. Registering a name again replaces it."""
    _check(game, "register")
    if game.name in _installed() and _from_entry_point(game.name) is not erased(game):
        raise SetupError(f"{game.name} is the name of an installed game: choose another")
    _registered[game.name] = erased(game)


def unregister(name: str) -> None:
    """Forget a game that `register` was given."""
    if _registered.pop(name, None) is None:
        raise SetupError(f"no game was registered as {quoted(name)}")


@contextmanager
def registered(game: AnyGame) -> Iterator[None]:
    """Register a game for the time being."""
    _check(game, "a game to check")
    earlier = _registered.get(game.name)
    register(game)
    try:
        yield
    finally:
        unregister(game.name)
        if earlier:
            register(earlier)


def is_installed(name: str) -> bool:
    return name in _installed()


def game_names() -> list[str]:
    return sorted({*_installed(), *_named_in_environment(), *_registered})


def load_game(typed: str) -> AnyGame:
    """A game by its name or its title, in any case. Its rules compile later, on first use."""
    if not isinstance(typed, str):
        raise SetupError(
            f'a game is given by its name, such as "icedice", and not as {kind_of(typed)}'
        )
    if game := find(typed):
        return game
    wanted = alphanumeric(typed[:LONGEST_NAME])
    for name in game_names():
        if alphanumeric(name) == wanted:
            return load_game(name)
    for name in game_names():
        with suppress(SetupError):  # a game that fails to load must not hide the others
            if alphanumeric(load_game(name).about.title) == wanted:
                return load_game(name)
    raise SetupError(unknown("game", typed, game_names()))


def find(name: str) -> AnyGame | None:
    """The game of exactly this name."""
    if name in _installed():
        return _from_entry_point(name)
    return _registered.get(name) or _named_in_environment().get(name)


def source_of(game: AnyGame) -> str | None:
    """Where another process can import a registered game from, as "module:NAME"."""
    if game.name in _installed():
        return None
    # The main module last: a worker has it only if it is a script, and not a notebook.
    for module in sorted(sys.modules.copy(), key="__main__".__eq__):
        for attribute, value in getattr(sys.modules.get(module), "__dict__", {}).copy().items():
            if value is game and SOURCE.fullmatch(source := f"{module}:{attribute}"):
                return source
    return None


def unpickled(name: str, source: str | None) -> AnyGame:
    """Find a pickled game, or import and register it. Pickles name this function: keep it here."""
    if game := find(name):
        return game
    try:
        register(game := _imported(source or name, f"the game {name}"))
    except SetupError as error:
        advice = "define it at the top level of a module, and not in a notebook or a function"
        raise SetupError(f"another process cannot load the game {name}: {advice}") from error
    return game


copyreg.pickle(Game, lambda game: (unpickled, (game.name, source_of(game))))


@cache
def _installed() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group=ENTRY_POINT_GROUP)}


@cache
def _from_entry_point(name: str) -> AnyGame:
    game = _imported(_installed()[name].value, f"the entry point {name}")
    if game.name != name:
        raise SetupError(f"the entry point {name} must have its game's name, {game.name}")
    return game


def _named_in_environment() -> dict[str, AnyGame]:
    return _games_in(os.environ.get(VARIABLE, ""))


@cache
def _games_in(sources: str) -> dict[str, AnyGame]:
    games: dict[str, AnyGame] = {}
    for source in sources.replace(",", " ").split():
        if not SOURCE.fullmatch(source) or source.endswith(".py"):
            raise SetupError(f"{VARIABLE} lists modules, as in examples.pig, not {quoted(source)}")
        if (here := str(Path.cwd())) not in sys.path:
            sys.path.insert(0, here)  # as under `python -m`
        game = _imported(source, VARIABLE)
        rival = _from_entry_point(game.name) if game.name in _installed() else games.get(game.name)
        if rival not in (None, game):
            raise SetupError(f"{VARIABLE}: another game than {source} is called {game.name}")
        games[game.name] = game
    return games


def _imported(source: str, origin: str) -> AnyGame:
    module, _, attribute = source.partition(":")
    try:
        game: AnyGame = getattr(import_module(module), attribute or USUAL_ATTRIBUTE)
    except Exception as error:
        raise SetupError(f"{origin}: cannot load {source}: {mistake_in(error)}") from error
    _check(game, origin)
    return game


def _check(game: object, origin: str) -> None:
    if not isinstance(game, Game):
        raise SetupError(f"{origin}: expected a Game, not {kind_of(game)}")
    if not NAME.fullmatch(game.name):
        wanted = "small letters, digits and _, as in connect_four"
        raise SetupError(f"{origin}: a game's name is {wanted}, not {quoted(game.name)}")
