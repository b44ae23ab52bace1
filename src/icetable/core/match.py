"""A state that rolls its own dice."""

from icetable.compiled.position import CHANCE
from icetable.core.record import write_record
from icetable.core.seeds import new_rng
from icetable.core.state import new_state


class Match:
    """A game that resolves chance until a player must act.

    The same seed gives the same game in any process. With no seed, each outcome is drawn from
    the operating system.
    """

    def __init__(self, game: str, /, seed: int | None = None, **options: object) -> None:
        self._rng = None if seed is None else new_rng(seed)
        self.state = new_state(game, **options)
        self._resolve_chance()

    def play(self, move: str) -> None:
        """Play a move and the chance steps that follow, or raise IllegalMove."""
        self.state.play(move)
        self._resolve_chance()

    def record(self) -> str:
        """The game so far, as text that `replay` reads."""
        return write_record(self.state)

    def _resolve_chance(self) -> None:
        while self.state.to_move == CHANCE:
            rng = new_rng() if self._rng is None else self._rng
            self.state.apply(self.state.sample(rng))
