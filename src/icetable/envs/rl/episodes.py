"""One game after another, with chance resolved: what PettingZoo and Gymnasium have in common."""

from collections.abc import Mapping

from icetable.compiled.encoding import Mask, Observation
from icetable.compiled.position import CHANCE
from icetable.compiled.rng import Stream
from icetable.core.rules.referee import Move
from icetable.core.seeds import new_rng
from icetable.core.state import State, new_state
from icetable.envs.encoders import Action, encoder_for


def is_cut_off(state: State, cutoff: int | None) -> bool:
    return cutoff is not None and state.position().turn > cutoff


class Episodes:
    seat: int | None
    """Who is to move, or None once the episode is over."""
    mask: Mask
    """That seat's."""

    def __init__(self, game: str, options: Mapping[str, object]) -> None:
        start = new_state(game, **options)
        self.encoder = encoder_for(start.game)  # first, because unpickling it registers the game
        self._start = start
        self._cutoff = start.game.cutoff(start.options)
        self._rng: Stream | None = None  # until the first reset, so that copies roll their own dice
        self.restart()

    def seed(self, seed: int | None) -> None:
        """The next game has the dice of a `Match` with this seed."""
        self._rng = new_rng(seed)

    def restart(self) -> None:
        self.state = self._start.copy()
        self._resolve_chance()

    def act(self, action: Action) -> None:
        """Play an action, or raise IllegalMove and change nothing."""
        self.play(self.encoder.legal_move(self.state, action, self.mask))

    def play(self, move: Move) -> None:
        self.state.apply(move)
        self._resolve_chance()

    def observation(self, seat: int) -> Observation:
        return self.encoder.observation(self.state, seat)

    @property
    def is_truncated(self) -> bool:
        """Of an episode that is over: whether a cap on its length ended it, and not the rules."""
        state = self.state
        return state.to_move is not None or state.game.rules.is_cut_short(state.stored)

    def _resolve_chance(self) -> None:
        state = self.state
        while not is_cut_off(state, self._cutoff):
            if (seat := state.to_move) != CHANCE:
                self.seat, self.mask = seat, self.encoder.mask(state)
                return
            state.apply(state.sample(new_rng() if self._rng is None else self._rng))
        self.seat, self.mask = None, 0 * self.encoder.mask(state)
