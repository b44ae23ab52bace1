"""How ICECOOL2's rounds go between equal bots: `python -m benchmarks.rounds [LEVEL] [ROUNDS]`."""

import sys
from collections.abc import Iterator
from itertools import count, islice
from statistics import median, quantiles
from typing import NamedTuple

import icetable
from icetable.core.stream import new_stream
from icetable.games.icecool.rules import all_caught
from icetable.games.icecool.table import Next, Table

DOOR_TRIES = 50
# Seat 2 stands 15 cm from the door with their last fish.
BEFORE_A_DOOR = """game: icecool
tournament: true
place 230 500
flick 90 30; landed 2 door 3-5, 2 door 2-4, 2 at 445 200
flick 0 1; landed"""


class Round(NamedTuple):
    flicks_each: float
    ended_by_catcher: bool


def rounds(level: str, players: int) -> Iterator[Round]:
    for seed in count():
        state = icetable.new_state("icecool", players=players)
        bot, stream = icetable.new_bot(level, seed), new_stream(seed)
        while state.to_move is not None:
            before: Table = state.position()
            if state.to_move == icetable.CHANCE:
                state.apply(state.sample(stream))
            else:
                state.play(bot.choose(state))
            after: Table = state.position()
            if after.flicks > before.flicks and after.then == Next.NEXT_ROUND:
                yield Round(after.flicks / players, all_caught(after))


def door_passes(level: str) -> int:
    passes = 0
    for seed in range(DOOR_TRIES):
        state = icetable.replay(BEFORE_A_DOOR)
        state.play(icetable.new_bot(level, seed).choose(state))
        state.apply(state.sample(new_stream(seed)))
        passes += "2 door 2-3" in state.history[-1]
    return passes


def main() -> None:
    level = sys.argv[1] if len(sys.argv) > 1 else "medium"
    wanted = int(sys.argv[2]) if len(sys.argv) > 2 else 200
    print("| Players | Ended by the Catcher | Flicks each: median (quartiles) |\n|---|---|---|")
    for players in (2, 3, 4):
        played = list(islice(rounds(level, players), wanted))
        share = sum(each.ended_by_catcher for each in played) / wanted
        lengths = [each.flicks_each for each in played]
        low, _, high = quantiles(lengths)
        print(
            f"| {players} | {share:.0%} | {median(lengths):.1f} ({low:.1f}–{high:.1f}) |",
            flush=True,
        )
    if "--door" in sys.argv:
        print(
            f"The hard bot passed a door 15 cm ahead {door_passes('hard')} times in {DOOR_TRIES}."
        )


if __name__ == "__main__":
    main()
