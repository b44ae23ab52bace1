"""Other codes for a game of Black ICE, which fit all that one seat has seen.

Each code that the seat saw come out of the bag makes it less likely that an unseen one has that
colour. So the odds follow from every draw in the game, and not from the present bag alone.
The opponent's tells then weigh on those odds.
"""

from collections.abc import Iterator
from functools import cache
from itertools import combinations
from math import prod
from random import Random
from typing import TypeAlias

from icetable.compiled.bitset import has
from icetable.compiled.moves import move_of, parts
from icetable.core.game import Played
from icetable.games.blackice.rules import COPIES, NONE, PLAYERS, Position, Step, swap
from icetable.games.blackice.tells import likelihood_ratio, note_tells

Draws: TypeAlias = frozenset[int]  # a draw is known by its step in the history


def resample(past: list[Played[Position]], seat: int, random: Random) -> list[int]:
    moves = [played.move for played in past]
    if unseen := unseen_draws(past, seat):
        for colour, draws in enumerate(Odds(past, unseen).pick(random)):
            for step in draws:
                moves[step] = move_of(Step.HID, colour)
    return moves


def unseen_draws(past: list[Played[Position]], seat: int) -> dict[int, int]:
    """Each draw that the seat has not seen, with the opponent's tell about it, or NONE.

    A reset shows the old code to everyone, so the unseen ones all still lie under locks.
    """
    if not past:
        return {}
    now = past[-1].after
    draws, tells = [NONE] * now.locks, [[NONE] * now.locks for _ in range(PLAYERS)]
    for step, (before, move, _) in enumerate(past):
        note_tells(before, tells, move)
        kind, lock, other, _ = parts(move)
        if kind == Step.HID:
            draws[before.open_lock] = step
        elif kind == Step.RESET:
            draws[lock] = NONE
        elif kind == Step.SWAP_LOCKS:
            swap(draws, lock, other)
    return {
        draw: tells[1 - seat][lock]
        for lock, draw in enumerate(draws)
        if draw != NONE and not has(now.peeked[seat], lock)
    }


class Odds:
    """Counts the ways in which the bag could have given what was seen, a colour at a time."""

    def __init__(self, past: list[Played[Position]], unseen: dict[int, int]) -> None:
        self.unseen, self.colours = unseen, past[0].before.colours
        self.seen: list[list[int]] = [[] for _ in range(self.colours)]
        self.left: dict[int, list[int]] = {}  # at each draw, the bag with the unseen codes put back
        taken = [0] * self.colours
        for step, (before, move, _) in enumerate(past):
            kind, colour, _, _ = parts(move)
            if kind == Step.HID:
                self.left[step] = [before.bag[each] + taken[each] for each in range(self.colours)]
                if step in unseen:
                    taken[colour] += 1
                else:
                    self.seen[colour].append(step)
        self.shares, self.ways_for = cache(self._shares), cache(self._ways_for)

    def pick(self, random: Random) -> Iterator[Draws]:
        """For each colour, the unseen draws that get it."""
        open_draws = frozenset(self.unseen)
        for colour in range(self.colours):
            shares = self.shares(colour, open_draws)
            total = sum(shares.values())
            [share] = random.choices(list(shares), [ways / total for ways in shares.values()])
            open_draws -= share
            yield share

    def _shares(self, colour: int, open_draws: Draws) -> dict[Draws, float]:
        """Each share of the draws that a colour may get, with the ways for it and later colours."""
        return {
            share: self.ways_for(colour, share) * self.ways_from(colour + 1, open_draws - share)
            for size in range(COPIES + 1)
            for share in map(frozenset, combinations(sorted(open_draws), size))
        }

    def ways_from(self, colour: int, open_draws: Draws) -> float:
        if colour == self.colours:
            return 0 if open_draws else 1
        return sum(self.shares(colour, open_draws).values())

    def _ways_for(self, colour: int, share: Draws) -> float:
        """The ways to draw this colour at its seen draws and at these, weighted by the tells."""
        ways = likelihood_ratio(self.colours) ** sum(self.unseen[draw] == colour for draw in share)
        for step in self.seen[colour]:
            # Against the same draw with no unseen code gone, so that no long game overflows.
            ways *= self._in_bag(colour, share, step) / self.left[step][colour]
        return ways * prod(self._in_bag(colour, share, step) for step in share)

    def _in_bag(self, colour: int, share: Draws, step: int) -> int:
        return max(self.left[step][colour] - sum(draw < step for draw in share), 0)
