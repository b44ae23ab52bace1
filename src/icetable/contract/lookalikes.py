"""Pairs of games that a seat cannot tell apart, found without the game's `redraw` or `resample`."""

from collections.abc import Callable, Iterator
from typing import Final, NamedTuple

from icetable.compiled.position import CHANCE
from icetable.contract.samples import GAMES_SHOWN, Samples
from icetable.core.errors import IllegalMove
from icetable.core.seeds import new_rng
from icetable.core.state import State

STEPS_CHANGED: Final = 4  # in each game, of each kind: first outcomes, other outcomes, and moves
STEPS_FOLLOWED: Final = 40  # after the one that was changed
PLAYOUTS: Final = 8  # to see whether a difference matters
PLAYOUT_STEPS: Final = 150


class Pair(NamedTuple):
    state: State
    twin: State
    seat: int


def perception(state: State, seat: int) -> object:
    """All that a seat is shown at the latest step."""
    [(before, link)] = state.steps_since(state.steps - 1)
    mover = state.game.rules.to_move_in(before)
    knows_move = mover == seat or (state.game.moves_are_public and mover != CHANCE)
    choices = state.legal if state.to_move == seat else None
    return state.view(seat), state.events(seat, state.steps - 1), choices, knows_move and link.move


def lookalikes(
    samples: Samples, perceive: Callable[[State, int], object] = perception
) -> Iterator[Pair]:
    """Games that differ in one step that matters, and look alike to the seat that is to move."""
    for states in samples.games[:GAMES_SHOWN]:
        forks = [n for n, state in enumerate(states) if len(state.legal) > 1 and not state.is_open]
        outcomes = [n for n in forks if states[n].to_move == CHANCE]
        moves = [n for n in forks if states[n].to_move != CHANCE]
        for steps in (outcomes[:STEPS_CHANGED], outcomes[STEPS_CHANGED:], moves):
            for step in samples.random.sample(steps, min(len(steps), STEPS_CHANGED)):
                twin, real = states[step].copy(), states[step + 1].last_move
                twin.apply(samples.random.choice([move for move in twin.legal if move != real]))
                pairs = list(follow(states[step + 1 :][:STEPS_FOLLOWED], twin, perceive))
                for pair in pairs[:1] + pairs[1:][-1:]:
                    if play_differently(next(samples.watch([pair.state])), pair.twin):
                        yield pair


def follow(
    states: list[State], twin: State, perceive: Callable[[State, int], object]
) -> Iterator[Pair]:
    """Play the real game's later steps on the twin, for as long as some seat sees no difference."""
    seats = list(range(twin.players))
    for state in states:
        try:
            if state.steps > twin.steps:
                twin.play(state.write(state.last_move))
        except IllegalMove:
            return
        seats = [seat for seat in seats if perceive(state, seat) == perceive(twin, seat)]
        if not seats:
            return
        if state.to_move in seats and twin.to_move == state.to_move:
            yield Pair(state, twin.copy(), state.to_move)


def play_differently(first: State, second: State) -> bool:
    """Whether the same steps can lead to other moves, odds, scores or winners."""

    def facts(state: State) -> object:
        return state.to_move, set(state.legal), state.chances(), state.scores, state.winners

    rng = new_rng(0)
    for _ in range(0 if vars(first.position()) == vars(second.position()) else PLAYOUTS):
        one, other = first.copy(), second.copy()
        for _ in range(PLAYOUT_STEPS):
            if facts(one) != facts(other):
                return True
            if one.to_move is None:
                break
            one.apply(move := one.sample(rng))
            other.apply(move)
    return False
