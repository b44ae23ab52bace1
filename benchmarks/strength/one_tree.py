"""IceDice to one tree, solved by value iteration, against a bot.

`python -m benchmarks.strength.one_tree [BOT...]`.

The solution makes one simplification. Between turns, it forgets which size is which within each
colour. That matters only when a wild roll lets the colours be compared, and it leaves 749,398
positions of some 170 million. Within a turn nothing is forgotten.
"""

from argparse import ArgumentParser
from itertools import combinations_with_replacement, product
from math import comb
from typing import NamedTuple, cast

import numpy as np

from benchmarks.strength import matches
from icetable.bots.arrays import Indexes, Inputs, Values
from icetable.compiled.jit import compiled, rule, unchecked
from icetable.compiled.position import CHANCE, OVER, Packed
from icetable.core.state import CompiledState, State
from icetable.games.icedice.rules import COLOURS, FACES, RULES, SIZES, Position

COPIES = 2
# A holding is the mover's copies of a piece and the other's, as one number.
OWN, OTHER = COPIES + 1, 1
HOLDINGS = [own * OWN + other for own in range(OWN) for other in range(OWN - own)]
CHOICES = SIZES + 1  # for a colour on the Counter: none, or a size
COUNTERS = CHOICES**COLOURS
KEPT, BUST, KEPT_AND_ROLLING = range(3)  # how a turn can end, the last with a rainbow
TREE, BLANK = -1, -1.0  # in place of a kind, and of a value
TOLERANCE = 2e-4
COLOUR_KINDS = [
    sizes
    for sizes in combinations_with_replacement(HOLDINGS, SIZES)
    if not all(each // OWN for each in sizes) and not all(each % OWN for each in sizes)
]


class Solver(NamedTuple):
    chances: Inputs  # the mover's as a turn begins, by `rank`
    kinds: Indexes  # of a colour, by its three holdings
    binomials: Indexes
    endings: Indexes  # by way to end, colour and choice: the colour's kind for whoever rolls next
    values: Values  # by Counter, when the mover may roll or stop
    rolling: Values  # by Counter, after choosing to roll
    sorted_kinds: Indexes


def new_solver() -> Solver:
    kinds = np.full((OWN * OWN,) * SIZES, TREE)
    for sizes in product(HOLDINGS, repeat=SIZES):
        if (key := tuple(sorted(sizes))) in COLOUR_KINDS:
            kinds[sizes] = COLOUR_KINDS.index(key)
    count = len(COLOUR_KINDS)
    return Solver(
        np.full(comb(count + COLOURS - 1, COLOURS), 0.6, np.float32),
        kinds,
        np.array([[comb(kind + n, n + 1) for kind in range(count)] for n in range(COLOURS)]),
        np.zeros((3, COLOURS, CHOICES), np.int64),
        np.zeros(COUNTERS),
        np.zeros(COUNTERS),
        np.zeros(COLOURS, np.int64),
    )


def solve(solver: Solver) -> None:
    """The fullest Vaults first, as most turns lead to fuller ones."""
    kinds = np.array(list(combinations_with_replacement(range(len(COLOUR_KINDS)), COLOURS)))
    holdings = np.array(COLOUR_KINDS, np.int8)[kinds]
    order = np.argsort(-(holdings // OWN + holdings % OWN).sum(axis=(1, 2)), kind="stable")
    holdings = holdings[order].astype(np.int64)
    while (change := sweep(solver, holdings)) > TOLERANCE:
        print(f"The mean change in that sweep: {change:.4f}", flush=True)


@compiled
def sweep(solver: Solver, positions: Indexes) -> float:
    change = 0.0
    for index in range(len(positions)):
        solve_turn(solver, positions[index])
        place = rank(solver, KEPT_AND_ROLLING, 0)
        change += abs(solver.rolling[0] - solver.chances[place])
        solver.chances[place] = solver.rolling[0]
    return change / len(positions)


@compiled
def solve_turn(solver: Solver, holdings: Indexes) -> None:
    note_endings(solver, holdings)
    for counter in range(COUNTERS - 1, -1, -1):
        if is_rainbow(counter):
            solver.values[counter] = chance_after(solver, KEPT_AND_ROLLING, counter, 1.0)
        else:
            stop = 1 - chance_after(solver, KEPT, counter, 0.0)
            total, blanks = roll(solver, holdings, counter)
            solver.values[counter] = best = max(stop, total / max(FACES * FACES - blanks, 1))
            solver.rolling[counter] = (total + blanks * best) / (FACES * FACES)


@rule
def note_endings(solver: Solver, holdings: Indexes) -> None:
    for colour in range(COLOURS):
        for choice in range(CHOICES):
            for way in range(3):
                small = holding_after(holdings[colour, 0], choice == 1, way)
                medium = holding_after(holdings[colour, 1], choice == 2, way)
                large = holding_after(holdings[colour, 2], choice == 3, way)
                solver.endings[way, colour, choice] = solver.kinds[small, medium, large]


@rule
def holding_after(holding: int, is_taken: bool, way: int) -> int:
    own, other = divmod(holding, OWN)
    if is_taken and own < COPIES:
        other -= own + other == COPIES
        own += way != BUST
    return own * OWN + other if way == KEPT_AND_ROLLING else other * OWN + own


@rule
def choice_in(counter: int, colour: int) -> int:
    return counter >> 2 * colour & CHOICES - 1


@rule
def is_rainbow(counter: int) -> bool:
    return (counter | counter >> 1) & COUNTERS // 3 == COUNTERS // 3


@unchecked
def rank(solver: Solver, way: int, counter: int) -> int:
    """Of the colours' kinds in any order, or TREE."""
    kinds, total = solver.sorted_kinds, 0
    for colour in range(COLOURS):
        kind = solver.endings[way, colour, choice_in(counter, colour)]
        for place in range(colour):
            kinds[place], kind = min(kinds[place], kind), max(kinds[place], kind)
        kinds[colour] = kind
    if kinds[0] == TREE:
        return TREE
    for place in range(COLOURS):
        total += solver.binomials[place, kinds[place]]
    return total


@unchecked
def chance_after(solver: Solver, way: int, counter: int, if_won: float) -> float:
    place = rank(solver, way, counter)
    return if_won if place == TREE else float(solver.chances[place])


@unchecked
def roll(solver: Solver, holdings: Indexes, counter: int) -> tuple[float, int]:
    """The total value of the rolls that give something or bust, and how many others there are."""
    total, blanks, busts, wild = 0.0, 0, 0, (BLANK, BLANK, BLANK)
    for colour in range(COLOURS + 1):
        if colour == COLOURS:
            small, medium, large = wild
        elif choice_in(counter, colour):
            busts += FACES
            continue
        else:
            small = taking(solver, holdings, counter, colour, 0)
            medium = taking(solver, holdings, counter, colour, 1)
            large = taking(solver, holdings, counter, colour, 2)
            wild = max(wild[0], small), max(wild[1], medium), max(wild[2], large)
        for best in (
            small,
            medium,
            large,
            max(small, medium),
            max(small, large),
            max(medium, large),
        ):
            total += max(best, 0.0)
            blanks += best == BLANK
    return total + busts * (1 - chance_after(solver, BUST, counter, 0.0)), blanks


@unchecked
def taking(solver: Solver, holdings: Indexes, counter: int, colour: int, size: int) -> float:
    value = solver.values[counter | size + 1 << 2 * colour]
    return BLANK if holdings[colour, size] == COPIES * OWN else float(value)


def value_of(solver: Solver, packed: Packed, seat: int, move: int) -> float:
    position = RULES.position_in(RULES.after(packed, move))
    if position.to_move == OVER:
        return 1.0
    own, other = (np.array(position.vaults[s]) for s in (position.player, 1 - position.player))
    solve_turn(solver, (own * OWN + other * OTHER).reshape(COLOURS, SIZES))
    counter = sum(size + 1 << 2 * colour for colour, size in enumerate(position.counter))
    value = (solver.rolling if position.to_move == CHANCE else solver.values)[counter]
    return float(value if position.player == seat else 1 - value)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("bots", nargs="*", default=["hard"], metavar="BOT")
    parser.add_argument("--seeds", type=int, default=1000, help="each is played from both seats")
    asked, solver = parser.parse_args(), new_solver()
    solve(solver)
    solve_turn(solver, np.zeros((COLOURS, SIZES), np.int64))
    print(f"The first player wins {solver.rolling[0]:.2%}.\n")

    def choose(state: State) -> str:
        own, seat = cast(CompiledState[Position], state), cast(int, state.to_move)
        return own.write(max(own.legal, key=lambda move: value_of(solver, own.stored, seat, move)))

    fixture = matches.Fixture("icedice", {"trees": 1}, 2, range(asked.seeds))
    matches.print_headings("Match", *matches.RESULT_HEADINGS)
    for name in asked.bots:
        players = matches.bot(name), matches.Player(lambda _: choose)
        result = matches.Result([fixture.play(seed, *players) for seed in fixture.seeds])
        matches.print_row(f"{name} v the solution", *result.cells)


if __name__ == "__main__":
    main()
