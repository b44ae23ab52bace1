"""A bot against perfect play in Pig: `python -m benchmarks.strength.perfect_pig BOT...`.

Value iteration solves the game. A bot's share of the wins is then a half, less what its decisions
gave away in an average game, which leaves the dice out of the estimate.
"""

from argparse import ArgumentParser
from statistics import fmean
from typing import cast

import numpy as np

import icetable
from benchmarks.strength import matches
from examples import pig
from icetable.bots.arrays import Values
from icetable.compiled.jit import compiled, rule
from icetable.core.registry import register

TOLERANCE = 1e-12


def solved(target: int) -> Values:
    """The mover's chance, by their points, the other's, and the points at stake."""
    chances = np.ones((target, target, target + pig.FACES))
    for total in reversed(range(2 * target - 1)):  # points are never lost, so it only rises
        while improve(chances, total) > TOLERANCE:
            pass
    return chances


@compiled
def improve(chances: Values, total: int) -> float:
    """One sweep over the positions with so many points in all. Returns the largest change."""
    target, change = len(chances), 0.0
    for own in range(max(total - target + 1, 0), min(total + 1, target)):
        for stake in range(target - own - 1, -1, -1):
            best = max(options(chances, own, total - own, stake))
            change = max(change, abs(best - chances[own, total - own, stake]))
            chances[own, total - own, stake] = best
    return change


@rule
def options(chances: Values, own: int, other: int, stake: int) -> tuple[float, float]:
    """The chance after choosing to roll, and after stopping."""
    rolling = 1 - chances[other, own, 0]
    for pips in range(2, pig.FACES + 1):
        rolling += chances[own, other, stake + pips]
    return rolling / pig.FACES, 1 - chances[other, own + stake, 0]


def given_away(chances: Values, name: str, seed: int, seat: int) -> float:
    match, bot, lost = (
        icetable.Match("pig", seed, target=len(chances)),
        icetable.new_bot(name, seed),
        0.0,
    )
    while (mover := match.state.to_move) is not None:
        table = cast(pig.Table, match.state.position())
        if match.state.is_forced:
            match.play("stop")
            continue
        roll, stop = options(chances, table.points[mover], table.points[1 - mover], table.at_stake)
        move = bot.choose(match.state) if mover == seat else "roll" if roll >= stop else "stop"
        lost += max(roll, stop) - (roll if move == "roll" else stop)
        match.play(move)
    return lost


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("bots", nargs="+", metavar="BOT")
    parser.add_argument("--seeds", type=int, default=100, help="each is played from both seats")
    parser.add_argument("--seed", type=int, default=1000, help="the first")
    asked = parser.parse_args()
    register(pig.GAME)
    chances = solved(pig.HIGHEST_TARGET)
    print(f"With perfect play the first player wins {chances[0, 0, 0]:.2%}.\n")
    matches.print_headings("Bot", matches.RESULT_HEADINGS[1])
    for name in asked.bots:
        shares = [
            0.5 - fmean(given_away(chances, name, seed, seat) for seat in range(2))
            for seed in range(asked.seed, asked.seed + asked.seeds)
        ]
        low, high = matches.interval(shares)
        matches.print_row(name, f"{fmean(shares):.1%} ({low:.1%}–{high:.1%})")


if __name__ == "__main__":
    main()
