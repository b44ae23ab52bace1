"""Whether ratings find the true order of players: `python -m benchmarks.strength.ratings`.

Twelve players of known strength, 75 points apart, play among themselves, or each alone against the
level nearest to their rating. A finishing order is drawn by those strengths. With `--real GAME`,
the players are that game's levels instead, and the games are really played.
"""

from argparse import ArgumentParser
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from math import log
from random import Random
from statistics import fmean
from typing import NamedTuple

import icetable
from benchmarks.strength import matches
from icetable.bots.ladder import HARD, LADDER, ratings_for
from icetable.table.caller import Caller
from icetable.table.ratings import ELO_SCALE, bots_rating, first_rating, rated
from icetable.table.requests import Player, Setup
from icetable.table.results import places_of
from icetable.table.setup import config_for

STRENGTHS = [900 + 75 * step for step in range(12)]
CHECKPOINTS = [5, 10, 20, 50, 100]
FIRST_SEED = 7_000_000

Play = Callable[[Sequence[int], Random], Sequence[int]]


class Found(NamedTuple):
    pairs_in_order: float
    error: float
    """The mean distance from the true strength, in points."""


def drawn_places(strengths: Sequence[int], random: Random) -> list[int]:
    """With Gumbel noise, so that each pair follows the Elo formula."""
    shown = [each / ELO_SCALE - log(random.expovariate(1)) for each in strengths]
    return [sum(other > own for other in shown) for own in shown]


def really_played(game: str) -> Play:
    def play(strengths: Sequence[int], random: Random) -> Sequence[int]:
        names = [LADDER[ratings_for(game).index(each)] for each in strengths]
        order, seed = random.sample(range(len(names)), len(names)), random.randrange(FIRST_SEED)
        players = [Player(bot=names[place]) for place in order]
        config = config_for(Setup(game=game, players=players, first=0), Caller(""))
        match = icetable.Match(game, FIRST_SEED + seed, **config.options)
        bots = [icetable.new_bot(names[place], seed) for place in order]
        while (seat := match.state.to_move) is not None:
            match.play(bots[seat].choose(match.state))
        places = places_of(config, match.state)
        return [places[order.index(place)] for place in range(len(names))]

    return play


def simulate(
    game: str,
    seats: int,
    among_people: bool,
    checkpoints: Sequence[int],
    seed: int,
    strengths: Sequence[int] = STRENGTHS,
    play: Play = drawn_places,
) -> Iterator[Found]:
    """After each has played so many games."""
    random, ladder, everyone = Random(seed), ratings_for(game), range(len(strengths))
    ratings = [first_rating(game)] * len(strengths)
    for games in range(1, max(checkpoints) + 1):
        order, size = random.sample(everyone, len(everyone)), seats if among_people else 1
        for table in (
            order[start : start + size] for start in range(0, len(order) - size + 1, size)
        ):
            own = ratings[table[0]].mean
            levels = [1 + min(range(HARD), key=lambda n: abs(ladder[n] - own))] * (seats - size)
            true = [*(strengths[each] for each in table), *(ladder[n - 1] for n in levels)]
            before = [*(ratings[each] for each in table), *(bots_rating(game, n) for n in levels)]
            for each, rating in zip(table, rated(before, play(true, random)), strict=False):
                ratings[each] = rating
        if games in checkpoints:
            yield Found(
                fmean(low.mean < high.mean for low, high in combinations(ratings, 2)),
                fmean(abs(ratings[each].mean - strengths[each]) for each in everyone),
            )


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=100)
    parser.add_argument("--real", metavar="GAME")
    asked = parser.parse_args()
    game = asked.real or "blackice"
    strengths, play = (
        (ratings_for(game), really_played(game)) if asked.real else (STRENGTHS, drawn_places)
    )
    print("The share of pairs that are in the true order, and the mean error in points.\n")
    matches.print_headings("Opponents", "Seats", *(f"{games} games" for games in CHECKPOINTS))
    for among_people in (False, True):
        for seats in (
            n for n in (2, 4) if not asked.real or n in icetable.new_state(game).game.seats
        ):
            runs = [
                list(simulate(game, seats, among_people, CHECKPOINTS, seed, strengths, play))
                for seed in range(asked.runs)
            ]
            cells = (
                f"{fmean(f.pairs_in_order for f in found):.0%}, {fmean(f.error for f in found):.0f}"
                for found in zip(*runs, strict=True)
            )
            matches.print_row("Each other" if among_people else "Bots", str(seats), *cells)


if __name__ == "__main__":
    main()
