"""Positions of Snowman Meltdown for tests."""

import icetable
from icetable.games.snowman.notation import SQUARE_NAMES
from tests.support import moves, play, rigged

TILES = "; ".join(
    f"tile {s} {v}" for s in ("suns", "moons", "crowns", "arms") for v in (0, 1, 2, 5)
)


def start(steps="", **options):
    return play(icetable.new_state("snowman", **options), f"{TILES}; {steps}")


def scene(*snowmen, coins=(), **options):
    """Each seat's snowmen, as in "b2/3 c1/1", with no coins unless they are given."""

    def place(table):
        table.coins = [*coins, 0, 0, 0, 0][:4]
        for seat, figures in enumerate(snowmen):
            table.heights[seat] = [0] * 4
            for index, figure in enumerate(figures.split()):
                table.squares[seat][index] = SQUARE_NAMES.index(figure[:2])
                table.heights[seat][index] = int(figure[3])

    return rigged(start(players=len(snowmen), **options), place)


def reach(state):
    return " ".join(sorted({move[-2:] for move in moves(state, "move")}))


def each(state, key):
    return [player[key] for player in state.view()["board"]["players"]]
