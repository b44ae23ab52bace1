"""Which fields of a position are hidden and how they are dealt, and the `redraw` that follows."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import reduce
from typing import Any, Final, TypeAlias

from icetable.compiled.jit import F, rule
from icetable.compiled.position import Ints, P, Position
from icetable.compiled.rng import Stream, below
from icetable.core.errors import SetupError
from icetable.core.rules.compiled_rules import Rules
from icetable.core.text.words import unknown

Redraw: TypeAlias = Callable[[Position, int, Stream], None]
Change: TypeAlias = Callable[[Position, int, Stream], int]  # of one hidden number

EMPTY: Final = 0


@dataclass(frozen=True)
class Hidden:
    """A field with a number, or a list of them, for each seat. Only that seat sees them.

    Each is a card or a face from 1 up, or 0 for none. One arrives in an empty place by a chance
    step of the kind `dealt_by`, as its first detail. One that leaves is taken to have been shown.
    """

    field: str
    _: KW_ONLY
    dealt_by: int
    stock: str = ""
    """For cards or a bag: the field with how many of each number are left. Nobody sees it."""
    sides: int | str = 0
    """For dice: how many they have, or the field that says so."""
    is_owned: bool = True
    """If not, the field is one list that nobody sees, such as cards that are set aside."""


def check_hidden(hidden: Sequence[Hidden], rules: Rules[P]) -> None:
    shapes = {field.name: field.shape for field in rules.layout.fields}
    for each in hidden:
        if not isinstance(each, Hidden):
            raise SetupError("`hidden` must be a list of Hidden")
        if bool(each.stock) == bool(each.sides):
            raise SetupError(
                f"give Hidden({each.field!r}) a `stock` for cards, or `sides` for dice"
            )
        wanted = {
            each.field: ((1, 2), "Ints or Grid") if each.is_owned else ((1,), "Ints"),
            each.stock or each.sides: ((1,), "Ints") if each.stock else ((0,), "int"),
        }
        for name, (dimensions, kind) in wanted.items():
            if isinstance(name, str) and name not in shapes:
                raise SetupError(
                    f"in Hidden({each.field!r}): {unknown('field', name, list(shapes))}"
                )
            if isinstance(name, str) and len(shapes[name]) not in dimensions:
                raise SetupError(f"for Hidden({each.field!r}), declare {name} as {kind}")


def redraw_for(hidden: Sequence[Hidden], rules: Rules[P]) -> Redraw:
    """Every unseen card goes back into its stock before any is dealt again."""
    shapes = {field.name: field.shape for field in rules.layout.fields}
    returns = [for_each_unseen(each, shapes, put_back(each.stock)) for each in hidden if each.stock]
    deals = [for_each_unseen(each, shapes, dealer_for(each)) for each in hidden]
    hands = [each.field for each in hidden if each.stock and len(shapes[each.field]) == 2]
    return reduce(one_then_other, [*returns, *map(gaps_closed, hands), *deals])


def one_then_other(first: Redraw, second: Redraw) -> Redraw:
    @rule
    def both(position: Position, seat: int, rng: Stream) -> None:
        first(position, seat, rng)
        second(position, seat, rng)

    return both


def rule_on(field: str) -> Callable[[F], F]:
    """A rule whose `position.FIELD` is that field. Numba cannot compile `getattr`."""

    def renamed(function: F) -> F:
        code = function.__code__
        names = tuple(field if name == "FIELD" else name for name in code.co_names)
        function.__code__ = code.replace(co_names=names)
        return rule(function)

    return renamed


def for_each_unseen(hidden: Hidden, shapes: dict[str, tuple[int, ...]], change: Change) -> Redraw:
    is_owned = hidden.is_owned

    @rule_on(hidden.field)
    def in_a_list(position: Any, seat: int, rng: Stream) -> None:
        values = position.FIELD
        for place in range(len(values)):
            if values[place] != EMPTY and not (is_owned and place == seat):
                values[place] = change(position, values[place], rng)

    @rule_on(hidden.field)
    def in_a_grid(position: Any, seat: int, rng: Stream) -> None:
        hands = position.FIELD
        for owner in range(len(hands)):
            for place in range(len(hands[owner])):
                if hands[owner][place] != EMPTY and owner != seat:
                    hands[owner][place] = change(position, hands[owner][place], rng)

    return in_a_list if len(shapes[hidden.field]) == 1 else in_a_grid


def gaps_closed(field: str) -> Redraw:
    """Where a hand has its gaps would tell in what order its cards were dealt."""

    @rule_on(field)
    def close(position: Any, seat: int, rng: Stream) -> None:
        for owner in range(len(position.FIELD)):
            hand, count = position.FIELD[owner], 0
            for place in range(len(hand) * (owner != seat)):
                value, hand[place] = hand[place], EMPTY
                hand[count] = value
                count += value != EMPTY

    return close


def put_back(stock: str) -> Change:
    @rule_on(stock)
    def change(position: Any, value: int, rng: Stream) -> int:
        position.FIELD[value] += 1
        return value

    return change


def dealer_for(hidden: Hidden) -> Change:
    name, count = (hidden.sides, 0) if isinstance(hidden.sides, str) else ("", hidden.sides)

    @rule_on(hidden.stock)
    def from_the_stock(position: Any, value: int, rng: Stream) -> int:
        return draw_from(position.FIELD, rng)

    @rule_on(name)
    def by_a_field(position: Any, value: int, rng: Stream) -> int:
        return 1 + below(rng, position.FIELD)

    @rule
    def by_a_number(position: Position, value: int, rng: Stream) -> int:
        return 1 + below(rng, count)

    return from_the_stock if hidden.stock else by_a_field if name else by_a_number


@rule
def draw_from(stock: Ints, rng: Stream) -> int:
    total = 0
    for value in range(len(stock)):
        total += stock[value]
    drawn, value = below(rng, total), 0
    while drawn >= stock[value]:
        drawn -= stock[value]
        value += 1
    stock[value] -= 1
    return value
