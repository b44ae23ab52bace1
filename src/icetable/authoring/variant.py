"""A game derived from another, with some of its rules replaced."""

from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass, replace
from pkgutil import resolve_name
from types import CellType, FunctionType, ModuleType
from typing import TypeVar, cast

from icetable.compiled.jit import rule
from icetable.compiled.position import P
from icetable.compiled.snapshot import references
from icetable.core.errors import SetupError
from icetable.core.game import Game
from icetable.core.options import key_of, resolve
from icetable.core.registry import erased
from icetable.core.rules.referee import K, M
from icetable.core.text.words import kind_of

T = TypeVar("T")


def variant(
    base: Game[P, M, K],
    name: str,
    title: str,
    changes: str,
    *,
    rules: Mapping[Callable[..., object], Callable[..., object]] | None = None,
    defaults: Mapping[str, object] | None = None,
) -> Game[P, M, K]:
    """`changes` says what is different, for the lobby and the guide.

    `rules` maps functions of the base game to their replacements, which then stand wherever those
    were called: in the rules, the refusals and the board. `defaults` are other ones for options.
    """
    if not isinstance(base, Game):
        raise SetupError(f"a variant starts from a Game, such as icedice.GAME, not {kind_of(base)}")
    rebinder = Rebinder(
        rules or {}, packages={"icetable", package_of(getattr(base.rules, "apply", base))}
    )
    game = rebinder.rebound(with_encoding_found(base))
    for original in (rules or {}).keys() - rebinder.replaced:
        called = getattr(original, "__name__", repr(original))
        raise SetupError(f"{base.name} never calls {called}: replace a function of its rules.py")
    values, given = resolve(base.options, defaults or {}), set(map(key_of, defaults or {}))
    about = replace(
        base.about,
        title=title,
        pitch=changes,
        guide=f"### In {title}\n\n{changes}\n\n### {base.about.title}\n\n{base.about.how_to_play}",
        lesson=None,
        shelf=base.about.shelf + 100,
    )
    options = tuple(
        replace(o, default=values[o.key]) if o.key in given else o for o in base.options
    )
    return replace(
        game, name=name, about=about, options=options, daily=None, base=base.base or erased(base)
    )


def package_of(function: object) -> str:
    return function.__module__.partition(".")[0]


def with_encoding_found(game: Game[P, M, K]) -> Game[P, M, K]:
    if not isinstance(name := game.rules.encoding, str):
        return game
    return replace(game, rules=replace(game.rules, encoding=resolve_name(name)))  # type: ignore[type-var]


class Rebinder:
    """It copies each function that reaches a replaced one, so that the copy calls the new one."""

    def __init__(
        self,
        replacements: Mapping[Callable[..., object], Callable[..., object]],
        packages: set[str],
    ) -> None:
        self._replacements = {old: rule(new) for old, new in replacements.items()}
        self._packages = packages
        self._copies: dict[object, object] = {}
        self.replaced: set[object] = set()

    def rebound(self, value: T) -> T:
        """The value itself, if nothing in it changes."""
        if isinstance(value, FunctionType):
            return cast(T, self._function(value))
        if isinstance(value, tuple):
            items = list(map(self.rebound, value))
            is_same = all(new is old for new, old in zip(items, value, strict=True))
            return value if is_same else cast(T, tuple.__new__(type(value), items))
        if is_dataclass(value) and not isinstance(value, type):
            parts = {each.name: getattr(value, each.name) for each in fields(value) if each.init}
            news = {k: new for k, old in parts.items() if (new := self.rebound(old)) is not old}
            return cast(T, replace(value, **news)) if news else value
        return value

    def _function(self, original: FunctionType) -> object:
        if original in self._replacements:
            self.replaced.add(original)
            return self._replacements[original]
        if original not in self._copies and package_of(original) in self._packages:
            self._copies[original] = original  # for one that calls itself
            self._copies[original] = self._copy(original)
        return self._copies.get(original, original)

    def _copy(self, original: FunctionType) -> FunctionType:
        names = original.__globals__
        for path, _ in references(original.__code__):
            names = self._with_rebound(names, path)
        cells = original.__closure__ or ()
        closure = tuple(map(self._cell, cells))
        if names is original.__globals__ and list(map(id, closure)) == list(map(id, cells)):
            return original
        copy = FunctionType(original.__code__, names, None, original.__defaults__, closure)
        copy.__kwdefaults__, copy.__qualname__ = original.__kwdefaults__, original.__qualname__
        return rule(copy)

    def _cell(self, cell: CellType) -> CellType:
        new = self.rebound(cell.cell_contents)
        return cell if new is cell.cell_contents else CellType(new)

    def _with_rebound(self, names: dict[str, object], path: tuple[str, ...]) -> dict[str, object]:
        """A path leads through modules, as in `rules.busts`."""
        old = new = names.get(path[0])
        if isinstance(old, ModuleType) and path[1:]:
            if (inner := self._with_rebound(vars(old), path[1:])) is not vars(old):
                new = ModuleType(old.__name__)
                vars(new).update(inner)
        else:
            new = self.rebound(old)
        return names if new is old else names | {path[0]: new}
