"""Moves as text. A game lists the forms of its steps, for both reading and writing."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain, product
from typing import Final, Generic, TypeAlias, cast

from icetable.compiled.moves import move_of, parts
from icetable.core.errors import SetupError
from icetable.core.rules.referee import M
from icetable.core.text.words import normalized

# The word for each value of one of a move's details.
Words: TypeAlias = Sequence[str] | Mapping[int, str]

LONGEST_STEP: Final = 8_000  # characters


def kind_of_step(text: str) -> str:
    return text.partition(" ")[0]


def numbers(count: int) -> list[str]:
    """For things that code counts from 0, and people from 1."""
    return [str(number + 1) for number in range(count)]


def form(step: int, pattern: str, *details: Words) -> Iterator[tuple[int, str]]:
    """Every move of one form, as in `form(Step.TAKE, "take {} {}", COLOURS, SIZES)`."""
    choices = [d.items() if isinstance(d, Mapping) else enumerate(d) for d in details]
    for chosen in product(*choices):
        yield (
            move_of(step, *(value for value, _ in chosen)),
            pattern.format(*(word for _, word in chosen)),
        )


class Notation(Generic[M]):
    """A game's vocabulary. A move's first spelling is written, and any later one is also read."""

    def __init__(self, *forms: Iterable[tuple[M, str]]) -> None:
        self._spellings = list(chain(*forms))

    @cached_property
    def _moves(self) -> dict[str, M]:
        exact = {text: move for move, text in self._spellings}
        return {normalized(text): exact[text] for text in exact if not text.isascii()} | exact

    @cached_property
    def first_words(self) -> set[str]:
        return {text.partition(" ")[0] for text in self._moves}

    @cached_property
    def _texts(self) -> dict[M, str]:
        return dict(reversed(self._spellings))

    def __contains__(self, text: str) -> bool:
        """Whether it is in the vocabulary, exactly as it stands."""
        return text in self._moves

    def read(self, text: str) -> M | None:
        return self._moves.get(text)

    def write(self, move: M) -> str:
        try:
            return self._texts[move]
        except KeyError:
            step, *details = parts(cast(int, move))
            cure = "add a form() for it, or more words to its form"
            raise SetupError(
                f"the Notation cannot spell step {step} with {details}: {cure}"
            ) from None

    def moves(self, *steps: int) -> list[M]:
        """Every move of these steps, or else of all, in the order of their forms."""
        moves = dict.fromkeys(move for move, _ in self._spellings)
        return [move for move in moves if not steps or parts(cast(int, move))[0] in steps]

    def kinds(self) -> set[str]:
        return set(map(kind_of_step, self._texts.values()))

    def vocabulary(self) -> list[str]:
        return list(self._texts.values())[::-1]
