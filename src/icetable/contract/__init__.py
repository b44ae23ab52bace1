"""What holds for every game, ours and yours. It needs no test framework.

Like `icetable.authoring`, this is provisional.
"""

from collections.abc import Sequence
from typing import Final, cast

from icetable.compiled.position import P, Position
from icetable.contract import encodings, rules, secrets, views, winners
from icetable.contract.samples import Check, ContractError, Invariant, Samples
from icetable.core import registry
from icetable.core.game import Game
from icetable.core.registry import load_game
from icetable.core.rules.referee import K, M

__all__ = ["ContractError", "check_game"]

CHECKS: Final[tuple[Check, ...]] = (
    *rules.CHECKS,
    *winners.CHECKS,
    *views.CHECKS,
    *encodings.CHECKS,
    *secrets.CHECKS,
)


def check_game(
    game: Game[P, M, K] | str,
    invariant: Invariant[P] | None = None,
    *,
    games: int = 20,
    seed: int = 0,
    continuous: Sequence[str] = (),
) -> None:
    """Play random games under random options, and raise ContractError at a broken promise.

    `invariant(before, after)` is your own check of each step, on the two positions.
    `continuous` has the first words of any steps that the game accepts and cannot list.
    """
    found = load_game(game) if isinstance(game, str) else registry.erased(game)
    with registry.registered(found):  # since records and pickles find a game by its name
        samples = Samples(
            found, cast(Invariant[Position] | None, invariant), games, seed, tuple(continuous)
        )
        for check in CHECKS:
            samples.run(check)
