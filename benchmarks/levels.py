"""Each level against the one below: `python -m benchmarks.levels [GAME [STRONGER WEAKER]]`."""

import sys
import time
from itertools import pairwise
from statistics import median

import icetable
from icetable.bots.levels import LEVELS, warm_up
from icetable.core.game import game_names, load_game

GAMES = 20


def duel(game: str, stronger: str, weaker: str) -> tuple[list[int], list[float]]:
    """Wins, draws and losses of the stronger bot, and its CPU seconds for each real choice."""
    results, seconds = [0, 0, 0], []
    for number in range(GAMES):
        seed, seat = divmod(number, 2)
        match = icetable.Match(game, seed=seed, players=2)
        bots = [icetable.new_bot(stronger if s == seat else weaker, number) for s in range(2)]
        while (mover := match.state.to_move) is not None:
            began = time.process_time()
            move = bots[mover].choose(match.state)
            if mover == seat and not match.state.is_forced:
                seconds.append(time.process_time() - began)
            match.play(move)
        results[1 - round(match.state.returns[seat])] += 1
    return results, seconds


def main() -> None:
    print("| Game | Match | Won–drawn–lost | CPU ms a move: median, most |\n|---|---|---|---|")
    for game in map(load_game, sys.argv[1:2] or game_names()):
        for stronger, weaker in [sys.argv[2:4]] if sys.argv[2:] else pairwise(reversed(LEVELS)):
            warm_up(game.name)
            results, seconds = duel(game.name, stronger, weaker)
            times = f"{1000 * median(seconds):.0f}, {1000 * max(seconds):.0f}"
            cells = [game.about.title, f"{stronger} v {weaker}", "–".join(map(str, results)), times]
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
